// From the click on Print to the first label at the printer, for a short job and a long one, in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { PluginClient } from "../../web/common/plugin/client.ts";
import { openAs } from "../support/browser.ts";
import { LAUNCH_OPTIONS, OFFICE_HOST } from "../support/chromium.ts";
import { startPlugin, startPrinter } from "../support/plugin.ts";
import { freePort } from "../support/ports.ts";
import { fillRegister } from "../support/register.ts";
import { startTestServer } from "../support/server.ts";
import { percentile, target } from "./measure.ts";

const SIZES = [10, 10_000];
const ROUNDS = 5;
const MAX_RATIO = 2;
const MAX_MS = 1000;
const MAX_GROWTH = 1.1;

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

async function measure(page, size, admin) {
  await openAs(page, admin, "/icon.svg", "en");
  const opened = performance.now();
  await page.goto("/asset/print?all=true");
  const print = page.getByRole("button", { name: `Print ${size.toLocaleString("en")} labels` });
  await print.waitFor();
  const ready = performance.now() - opened;
  await page.getByRole("img", { name: "Label 1", exact: true }).waitFor();

  const arrived = once(printer, "label").then(() => Date.now());
  const clicked = await print.evaluate((button) => {
    const now = Date.now();
    button.click();
    return now;
  });
  const first = (await arrived) - clicked;
  for (const { id } of await asSite.jobs()) await asSite.cancel(id);
  await page.getByText(/^(Cancelled|Finished)$/).waitFor();
  return { ready, first };
}

async function wholeJob(page, { size, admin }) {
  await openAs(page, admin, "/asset/print?all=true", "en");
  const before = printer.printed;
  await page.getByRole("button", { name: `Print ${size.toLocaleString("en")} labels` }).click();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const [tab] = processInfo.filter(({ type }) => type === "renderer").sort((a, b) => b.cpuTime - a.cpuTime);
  await browser.close();
  const megabytes = [];
  for (let fifth = 1; fifth <= 5; fifth++) {
    await printer.waitForLabels(before + (size * fifth) / 5);
    megabytes.push(Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(tab.id)])) / 1024));
  }
  console.log(`The tab's memory after each fifth of a whole job: ${megabytes.join(", ")} MB.`);
  target(megabytes[4] <= MAX_GROWTH * megabytes[0], "a tab whose memory does not grow with the job");
}

try {
  await plugin.addPrinter(printer);
  const [page] = browser.contexts()[0].pages();
  const goto = page.goto.bind(page);
  page.goto = (path) => goto(baseURL + path);
  const jobs = [];
  for (const size of SIZES) {
    const admin = await server.newCompany();
    await fillRegister(admin.scope, size);
    jobs.push({ size, admin, runs: [] });
  }
  // The first round fills the browser's cache with the fonts.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { size, admin, runs } of jobs) {
      const run = await measure(page, size, admin);
      if (round > 0) runs.push(run);
    }
  }
  const ms = ({ runs }, key) =>
    Math.round(
      percentile(
        runs.map((run) => run[key]),
        0.5,
      ),
    );
  const [short, long] = jobs.map((job) => ms(job, "first"));
  console.log("| Labels | Opening the page, with preflight | Click to first label |\n| ---: | ---: | ---: |");
  for (const job of jobs)
    console.log(`| ${job.size.toLocaleString("en")} | ${ms(job, "ready")} ms | ${ms(job, "first")} ms |`);
  console.log(`\nRatio ${(long / short).toFixed(2)}. Targets: ${MAX_RATIO} at most, and under ${MAX_MS} ms.`);
  target(long <= MAX_RATIO * short && long < MAX_MS, "the first label of the long job");
  await wholeJob(page, jobs[1]);
} finally {
  program.kill();
  await once(program, "close");
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  await plugin.stop();
  await printer.stop();
  await server.close();
}
