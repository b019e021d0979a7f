// The Chromium of the benchmark of the print page. A `site` is `{ baseURL, short, long }`: a server and two admins.
// Playwright would watch every request and hold each new worker, so this speaks the bare protocol and subscribes to nothing.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { openAs } from "../support/browser.ts";
import { LAUNCH_OPTIONS } from "../support/chromium.ts";

const EMPTY_PAGE = "/404";
const PRINT_PAGE = "/asset/print?all=true";
const PRINT_BUTTON = ".print-buttons button:enabled";
const FLAGS = ["--headless", "--no-sandbox", "--window-size=1280,860", "--remote-debugging-pipe"];

export const megabytesOf = (pid) => Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024);

/** Gives the function that sends a command. Each message is JSON, and ends with a zero. */
function connect({ stdio: [, , , commands, answers] }) {
  const waiting = new Map();
  let lastId = 0;
  let unread = "";
  answers.setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const message of messages.map((each) => JSON.parse(each))) waiting.get(message.id)?.(message);
  });
  return async (method, params, sessionId) => {
    const id = ++lastId;
    commands.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await new Promise((resolve) => waiting.set(id, resolve));
    if (error || result.exceptionDetails) throw new Error(`${method}: ${JSON.stringify(error ?? result)}`);
    return result;
  };
}

export function startBrowser() {
  const profile = mkdtempSync(join(tmpdir(), "tagstock-browser-"));
  const flags = [...LAUNCH_OPTIONS.args, ...FLAGS, `--user-data-dir=${profile}`, "about:blank"];
  const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
  const program = spawn(LAUNCH_OPTIONS.executablePath ?? chromium.executablePath(), flags, { stdio });
  const send = connect(program);

  return {
    async newTab({ baseURL }) {
      const { targetId } = await send("Target.createTarget", { url: "about:blank" });
      const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
      return {
        goto: (path) => send("Page.navigate", { url: baseURL + path }, sessionId),
        async evaluate(work, argument) {
          const call = {
            expression: `(${work})(${JSON.stringify(argument)})`,
            awaitPromise: true,
            returnByValue: true,
          };
          return (await send("Runtime.evaluate", call, sessionId)).result.value;
        },
        bringToFront: () => send("Target.activateTarget", { targetId }),
        close: () => send("Target.closeTarget", { targetId }),
      };
    },

    /** The largest of the browser's page processes is that of the one tab that shows something. */
    async processOfTab() {
      const { processInfo } = await send("SystemInfo.getProcessInfo");
      const pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
      return pids.sort((a, b) => megabytesOf(b) - megabytesOf(a))[0];
    },

    async stop() {
      program.kill();
      await once(program, "exit");
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Runs in the page. Gives the milliseconds from its address until it has all of `selectors`, with one of `texts` if given. */
function timeUntil({ selectors, texts }) {
  const fits = ({ textContent }) => !texts || texts.includes(textContent);
  const isThere = () => selectors.every((each) => [...document.querySelectorAll(each)].some(fits));
  return new Promise((resolve) => {
    const observer = new MutationObserver(look);
    function look() {
      if (!isThere()) return;
      observer.disconnect();
      resolve(performance.now());
    }
    observer.observe(document, { childList: true, subtree: true, attributes: true, characterData: true });
    look();
  });
}

async function open(page, admin, path, selectors) {
  await openAs(page, admin, path, "en");
  return page.evaluate(timeUntil, { selectors });
}

export const openEmptyPage = (page, admin) => open(page, admin, EMPTY_PAGE, ["main .page-title"]);
export const openPrintPage = (page, admin) => open(page, admin, PRINT_PAGE, [PRINT_BUTTON, ".preview-cell canvas"]);
export const endOfJob = (page) => page.evaluate(timeUntil, { selectors: ["main *"], texts: ["Cancelled", "Finished"] });

/** Gives the moment of the click. */
export const clickPrint = (page) =>
  page.evaluate((selector) => {
    const now = Date.now();
    document.querySelector(selector).click();
    return now;
  }, PRINT_BUTTON);
