// The print page in Chromium: opening it, the wait for the first label of a short job and a long one, and its memory.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import * as engine from "../../web/common/labels/node.ts";
import { PluginClient } from "../../web/common/plugin/client.ts";
import { freezeBatch, PART_ROWS, readBatchPart } from "../../web/common/printing/api.ts";
import { defaultBindings, rowMaker } from "../../web/common/printing/bindings.ts";
import { listTemplates, readTemplate } from "../../web/common/templates/api.ts";
import { openAs } from "../support/browser.ts";
import { LAUNCH_OPTIONS, OFFICE_HOST } from "../support/chromium.ts";
import { startPlugin, startPrinter } from "../support/plugin.ts";
import { freePort } from "../support/ports.ts";
import { fillRegister } from "../support/register.ts";
import { startTestServer } from "../support/server.ts";
import { percentile, printTable, target, timed } from "./measure.ts";

const SIZES = [10, 10_000];
const ROUNDS = 5;
const SAMPLES = 20;
const MAX_RATIO = 2;
const MAX_MS = 1000;
const MAX_GROWTH = 1.1;
/** Against a page with only the menu and the bars: a third and a half of what two workers with whole fonts took. */
const MAX_OPENING = 2.1;
const MAX_MEMORY = 1.2;
/** Against drawing the same labels. */
const MAX_LONG_OPENING = 5;
const EMPTY_PAGE = "/404";
const PRINT_PAGE = "/asset/print?all=true";
const PRINT_BUTTON = ".print-buttons button:enabled";

const port = await freePort();
const baseURL = `http://${OFFICE_HOST}:${port}`;
const plugin = await startPlugin({ allow: [baseURL] });
// The plugin shows a job only to the site that began it.
const asSite = new PluginClient({ address: plugin.address, origin: baseURL });
const server = await startTestServer("sqlite", { port, pluginAddress: plugin.address });
const printer = await startPrinter({ keep: false });
const profile = mkdtempSync(join(tmpdir(), "tagstock-browser-"));
const flags = [
  "--headless",
  "--no-sandbox",
  "--window-size=1280,860",
  "--remote-debugging-port=0",
  `--user-data-dir=${profile}`,
];
// Started here, so that it can be left to itself: while Playwright is attached, it keeps the body of every request.
const program = spawn(LAUNCH_OPTIONS.executablePath ?? chromium.executablePath(), [
  ...LAUNCH_OPTIONS.args,
  ...flags,
  "about:blank",
]);
const endpoint = await new Promise((resolve) =>
  program.stderr.on("data", (text) => /ws:\S+/.test(text) && resolve(/ws:\S+/.exec(text)[0])),
);
const browser = await chromium.connectOverCDP(endpoint);

const median = (values) => percentile(values, 0.5);

async function newTab() {
  const page = await browser.contexts()[0].newPage();
  // The page keeps the time itself: Playwright looks only twice a second, and takes the page's thread to do so.
  await page.addInitScript(() => {
    window.timeOf = (selectors) =>
      new Promise((resolve) => {
        const look = () => selectors.every((each) => document.querySelector(each)) && resolve(performance.now());
        new MutationObserver(look).observe(document, { childList: true, subtree: true, attributes: true });
        look();
      });
  });
  const goto = page.goto.bind(page);
  page.goto = (path, options) => goto(baseURL + path, options);
  return page;
}

/** The milliseconds from the address until all of these are there. */
async function open(page, admin, path, selectors) {
  await openAs(page, admin, "/icon.svg", "en");
  await page.goto(path, { waitUntil: "commit" });
  return page.evaluate((all) => window.timeOf(all), selectors);
}

const openEmptyPage = (page, admin) => open(page, admin, EMPTY_PAGE, ["main .page-title"]);
const openPrintPage = (page, admin) => open(page, admin, PRINT_PAGE, [PRINT_BUTTON, ".preview-cell canvas"]);

const clickPrint = (page) =>
  page.evaluate((selector) => {
    const now = Date.now();
    document.querySelector(selector).click();
    return now;
  }, PRINT_BUTTON);

async function timeFirstLabel(page) {
  const arrived = once(printer, "label").then(() => Date.now());
  const clicked = await clickPrint(page);
  const wait = (await arrived) - clicked;
  for (const { id } of await asSite.jobs()) await asSite.cancel(id);
  await page.getByText(/^(Cancelled|Finished)$/).waitFor();
  return wait;
}

/** Gives the function that draws the print page's labels with the library, from rows that are ready in memory. */
async function drawerOf(admin) {
  const [{ templateID, templateVersion }] = (await admin.call(listTemplates, {})).items;
  const label = await engine.openLabel(
    (await admin.call(readTemplate, { templateID, templateVersion })).templateContent,
  );
  const batch = await admin.call(freezeBatch, { selection: { filter: {} } });
  const toRow = rowMaker(defaultBindings(label.columns), { ...batch, language: "en" });
  const rows = [];
  for (let part = 0; part * PART_ROWS < batch.count; part++) {
    rows.push(...(await admin.call(readBatchPart, { id: batch.id, part })).assets.map(toRow));
  }
  return async () => {
    for await (const { failed } of label.render(rows)) if (failed) throw new Error("A label has an error.");
  };
}

async function timeOpenings([short, long]) {
  const page = await newTab();
  const draw = await drawerOf(long.admin);
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push({
      empty: await openEmptyPage(page, short.admin),
      openShort: await openPrintPage(page, short.admin),
      firstShort: await timeFirstLabel(page),
      openLong: await openPrintPage(page, long.admin),
      firstLong: await timeFirstLabel(page),
      drawing: await timed(draw),
    });
  }
  await page.close();
  // The first round fills the browser's cache.
  const ms = (key) => Math.round(median(rounds.slice(1).map((round) => round[key])));
  const ratio = (key, reference) => ms(key) / ms(reference);
  const row = (name, key, reference, words, most) => {
    target(ratio(key, reference) <= most, name);
    return [name, `${ms(key)} ms`, `${ratio(key, reference).toFixed(2)} × ${words} (${ms(reference)} ms)`, `${most} ×`];
  };
  printTable(
    ["Wait", "Time", "Ratio", "Target"],
    [
      row("Opening the page with 10 labels", "openShort", "empty", "an empty page", MAX_OPENING),
      row("Opening it with 10,000", "openLong", "drawing", "their drawing", MAX_LONG_OPENING),
      row("From the click to the first of 10,000", "firstLong", "firstShort", "the first of 10", MAX_RATIO),
    ],
  );
  target(ms("firstLong") < MAX_MS, `the first label of the long job within ${MAX_MS} ms`);
}

const megabytesOf = (pid) => Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024);

/** The largest of the browser's page processes is that of the one tab that shows something. */
async function processOfTab() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  return pids.sort((a, b) => megabytesOf(b) - megabytesOf(a))[0];
}

async function weighJob({ size, admin }) {
  const emptyTab = await newTab();
  await openEmptyPage(emptyTab, admin);
  const empty = megabytesOf(await processOfTab());
  await emptyTab.close();

  const page = await newTab();
  await openPrintPage(page, admin);
  const pid = await processOfTab();
  const before = printer.printed;
  await clickPrint(page);
  await browser.close();
  // Memory rises and falls with each collection of garbage, so a fifth's figure is the median of many.
  const fifths = [];
  for (let fifth = 0; fifth < 5; fifth++) {
    const samples = [];
    for (let sample = 1; sample <= SAMPLES; sample++) {
      await printer.waitForLabels(before + (size * (fifth * SAMPLES + sample)) / (5 * SAMPLES));
      samples.push(megabytesOf(pid));
    }
    fifths.push(median(samples));
  }
  const ratio = Math.max(...fifths) / empty;
  console.log(`The tab's memory in each fifth of a whole job: ${fifths.join(", ")} MB.`);
  console.log(`The most is ${ratio.toFixed(2)} × an empty page (${empty} MB). Target: ${MAX_MEMORY} ×.`);
  target(ratio <= MAX_MEMORY, "the memory of a printing tab");
  target(fifths[4] <= MAX_GROWTH * fifths[0], "a tab whose memory does not grow with the job");
}

try {
  await plugin.addPrinter(printer);
  const jobs = [];
  for (const size of SIZES) {
    const admin = await server.newCompany();
    await fillRegister(admin.scope, size);
    jobs.push({ size, admin });
  }
  await timeOpenings(jobs);
  await weighJob(jobs[1]);
} finally {
  program.kill();
  await once(program, "close");
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  await plugin.stop();
  await printer.stop();
  await server.close();
}
