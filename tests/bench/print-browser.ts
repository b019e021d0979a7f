// The Chromium of the benchmark of the print page. A `site` is `{ baseURL, short, long }`: a server and two admins.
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
const FLAGS = ["--headless", "--no-sandbox", "--window-size=1280,860", "--remote-debugging-port=0"];

export const megabytesOf = (pid) => Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024);

/** The page keeps the time itself: Playwright looks only twice a second, and takes the page's thread to do so. */
function addStopwatch() {
  window.timeOf = (selectors) =>
    new Promise((resolve) => {
      const look = () => selectors.every((each) => document.querySelector(each)) && resolve(performance.now());
      new MutationObserver(look).observe(document, { childList: true, subtree: true, attributes: true });
      look();
    });
}

/** Playwright does not start it, so it can be left to itself. While attached, Playwright keeps every request's body. */
export async function startBrowser() {
  const profile = mkdtempSync(join(tmpdir(), "tagstock-browser-"));
  const flags = [...LAUNCH_OPTIONS.args, ...FLAGS, `--user-data-dir=${profile}`, "about:blank"];
  const program = spawn(LAUNCH_OPTIONS.executablePath ?? chromium.executablePath(), flags);
  const endpoint = await new Promise((resolve) =>
    program.stderr.on("data", (text) => /ws:\S+/.test(text) && resolve(/ws:\S+/.exec(text)[0])),
  );
  let browser = await chromium.connectOverCDP(endpoint);

  return {
    async newTab({ baseURL }) {
      const page = await browser.contexts()[0].newPage();
      await page.addInitScript(addStopwatch);
      const goto = page.goto.bind(page);
      page.goto = (path, options) => goto(baseURL + path, options);
      return page;
    },

    /** The largest of the browser's page processes is that of the one tab that shows something. */
    async processOfTab() {
      const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
      const pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
      return pids.sort((a, b) => megabytesOf(b) - megabytesOf(a))[0];
    },

    /** Does `work` with Playwright detached, and then closes the sites' tabs. */
    async detached(work) {
      await browser.close();
      const result = await work();
      browser = await chromium.connectOverCDP(endpoint);
      for (const page of browser.contexts()[0].pages()) if (page.url() !== "about:blank") await page.close();
      return result;
    },

    async stop() {
      program.kill();
      await once(program, "close");
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** The milliseconds from the address until all of these are there. */
async function open(page, admin, path, selectors) {
  await openAs(page, admin, "/icon.svg", "en");
  await page.goto(path, { waitUntil: "commit" });
  return page.evaluate((all) => window.timeOf(all), selectors);
}

export const openEmptyPage = (page, admin) => open(page, admin, EMPTY_PAGE, ["main .page-title"]);
export const openPrintPage = (page, admin) => open(page, admin, PRINT_PAGE, [PRINT_BUTTON, ".preview-cell canvas"]);

/** Gives the moment of the click. */
export const clickPrint = (page) =>
  page.evaluate((selector) => {
    const now = Date.now();
    document.querySelector(selector).click();
    return now;
  }, PRINT_BUTTON);
