// The plugin's own pages: its settings (/), allowing a site (/allow), and carrying a site's calls (/bridge).
const TEXTS = {
  zh: {
    title: "Tagstock 打印插件",
    running: "插件正在运行。关闭此页面后，仍可在 Tagstock 中打印。版本：",
    sites: "已允许的网站",
    noSites: "还没有。在 Tagstock 中第一次打印时会询问您。",
    thisRun: "仅本次运行",
    remove: "移除",
    atLogin: " 登录电脑时自动启动",
    quit: "退出插件",
    stopped: "插件已退出。未完成的打印任务可在下次启动后继续。",
    ask: "允许此网站使用您的打印机吗？",
    warning: "它将能够查看、设置这台电脑上的打印机并打印。请只允许贵单位的 Tagstock 地址。",
    allow: "允许",
    deny: "不允许",
    allowed: "已允许。请回到 Tagstock 继续打印。",
    denied: "未允许。可以关闭此窗口。",
    bridge: "此窗口负责把标签交给打印插件。打印期间请不要关闭。",
    failed: "操作未完成：",
  },
  en: {
    title: "Tagstock print plugin",
    running: "The plugin is running. You can close this page and print from Tagstock. Version: ",
    sites: "Allowed sites",
    noSites: "None yet. You are asked the first time that you print from Tagstock.",
    thisRun: "This run only",
    remove: "Remove",
    atLogin: " Start when I log in to this computer",
    quit: "Quit the plugin",
    stopped: "The plugin has stopped. Unfinished jobs can go on after its next start.",
    ask: "Allow this site to use your printers?",
    warning: "It will be able to see and set up this computer's printers, and to print. Allow only your own Tagstock.",
    allow: "Allow",
    deny: "Don't allow",
    allowed: "Allowed. Go back to Tagstock to print.",
    denied: "Not allowed. You can close this window.",
    bridge: "This window passes your labels to the print plugin. Keep it open while you print.",
    failed: "That did not work: ",
  },
};
/** A button that was there to be clicked from the first instant could catch half of a double-click. */
const ALLOW_DELAY_MS = 600;

const query = new URLSearchParams(location.search);
const chinese = (query.get("language") ?? navigator.language).startsWith("zh");
const text = chinese ? TEXTS.zh : TEXTS.en;
const main = document.querySelector("main");

/** @param {string} tag @param {object} properties @param {...(Node | string)} children */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {...Node} children */
function show(...children) {
  main.replaceChildren(element("h1", {}, text.title), ...children);
}

/** @param {string} name @param {unknown} [request] */
async function call(name, request = {}) {
  const answer = await (await fetch(`/own/${name}`, { method: "POST", body: JSON.stringify(request) })).json();
  if (answer.statusCode !== 0) throw new Error(answer.message);
  return answer.resultInfo;
}

/** @param {{version: string, sites: string[], sitesForThisRun: string[], startsAtLogin: boolean}} state */
function showSettings({ version, sites, sitesForThisRun, startsAtLogin }) {
  const remove = (origin) => () => call("site", { origin, allowed: false }).then(showSettings);
  const rows = [
    ...sites.map((site) => element("li", {}, site, element("button", { onclick: remove(site) }, text.remove))),
    ...sitesForThisRun.map((site) => element("li", {}, site, element("small", {}, text.thisRun))),
  ];
  const onchange = () => call("start-at-login", !startsAtLogin).then(showSettings);
  const quit = () => call("quit").then(() => show(element("p", {}, text.stopped)));
  show(
    element("p", {}, text.running, version),
    element("h2", {}, text.sites),
    rows.length > 0 ? element("ul", {}, ...rows) : element("p", {}, text.noSites),
    element("label", {}, element("input", { type: "checkbox", checked: startsAtLogin, onchange }), text.atLogin),
    element("p", {}, element("button", { onclick: quit }, text.quit)),
  );
}

/** @param {string} origin */
function showQuestion(origin) {
  const end = (message) => {
    show(element("p", {}, message));
    if (opener) close();
  };
  const onclick = () => call("site", { origin, allowed: true }).then(() => end(text.allowed));
  const allow = element("button", { className: "primary", onclick }, text.allow);
  let timer;
  const holdBack = () => {
    allow.disabled = true;
    clearTimeout(timer);
    timer = setTimeout(() => allow.removeAttribute("disabled"), ALLOW_DELAY_MS);
  };
  holdBack();
  addEventListener("focus", holdBack);
  show(
    element("h2", {}, text.ask),
    element("code", {}, origin),
    element("p", {}, text.warning),
    element("p", {}, allow, element("button", { onclick: () => end(text.denied) }, text.deny)),
  );
}

function showBridge() {
  show(element("p", {}, text.bridge));
  addEventListener("message", ({ data, origin, ports: [port] }) => {
    if (data !== "tagstock-connect" || !port) return;
    port.onmessage = async ({ data: { id, path, body } }) => {
      try {
        if (!/^\/(check$|v1\/[\w/?=&%-]+$)/.test(path)) throw new Error("The bridge does not carry this call");
        // The browser, not the site, says whose call this is; the plugin decides whether that site is allowed.
        const response = await fetch(path, { method: "POST", body, headers: { "x-tagstock-site": origin } });
        const answer = await response.arrayBuffer();
        port.postMessage({ id, status: response.status, body: answer }, [answer]);
      } catch (error) {
        port.postMessage({ id, error: String(error) });
      }
    };
  });
  opener?.postMessage("tagstock-bridge-ready", "*");
}

document.documentElement.lang = chinese ? "zh-CN" : "en";
document.title = text.title;
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  main.append(element("p", { role: "alert" }, text.failed, event.reason.message));
});
if (location.pathname === "/allow") showQuestion(query.get("origin") ?? "");
else if (location.pathname === "/bridge") showBridge();
else call("state").then(showSettings);
