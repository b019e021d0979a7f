// The print page in Chromium: opening it, the wait for the first label of a short job and a long one, and its memory.
// --against FOLDER also measures a built checkout of release 0.1.0.
import { once } from "node:events";
import { parseArgs } from "node:util";
import { madeUpCsv } from "../../scripts/lib/made-up.mjs";
import * as engine from "../../web/common/labels/node.ts";
import { PluginClient } from "../../web/common/plugin/client.ts";
import { freezeBatch, PART_ROWS, readBatchPart } from "../../web/common/printing/api.ts";
import { defaultBindings, rowMaker } from "../../web/common/printing/bindings.ts";
import { listTemplates, readTemplate } from "../../web/common/templates/api.ts";
import { OFFICE_HOST } from "../support/chromium.ts";
import { startPlugin, startPrinter } from "../support/plugin.ts";
import { freePort } from "../support/ports.ts";
import { fillRegister } from "../support/register.ts";
import { startTestServer } from "../support/server.ts";
import { percentile, printTable, target, timed } from "./measure.ts";
import { clickPrint, endOfJob, megabytesOf, openEmptyPage, openPrintPage, startBrowser } from "./print-browser.ts";
import { startRelease } from "./release.ts";

const SHORT = 10;
const LONG = 10_000;
const ROUNDS = 5;
const SAMPLES = 20;
const MAX_RATIO = 2;
const MAX_MS = 1000;
const MAX_GROWTH = 1.1;
const MAX_OPENING_OF_RELEASE = 1 / 3;
const MAX_MEMORY_OF_RELEASE = 1 / 2;
/** The same two for a run without the release, against a page with only the menu and the bars. */
const MAX_OPENING = 2.1;
const MAX_MEMORY = 1.2;
/** Against drawing the same labels. */
const MAX_LONG_OPENING = 5;

const { values: flags } = parseArgs({ options: { against: { type: "string" } } });

const addressAt = (port) => `http://${OFFICE_HOST}:${port}`;
const port = await freePort();
const releasePort = await freePort();
const plugin = await startPlugin({ allow: [addressAt(port), addressAt(releasePort)] });
const printer = await startPrinter({ keep: false });
const browser = startBrowser();
const servers = [];

const median = (values) => percentile(values, 0.5);

async function startOwnSite() {
  const server = await startTestServer("sqlite", { port, pluginAddress: plugin.address });
  servers.push(server);
  const short = await server.newCompany();
  const long = await server.newCompany();
  await fillRegister(short.scope, SHORT);
  await fillRegister(long.scope, LONG);
  return { baseURL: addressAt(port), short, long };
}

async function startReleasedSite(folder) {
  const registers = [madeUpCsv(SHORT), madeUpCsv(LONG)];
  const server = await startRelease(folder, registers, { port: releasePort, pluginAddress: plugin.address });
  servers.push(server);
  const [short, long] = server.admins;
  return { baseURL: addressAt(releasePort), short, long };
}

async function timeFirstLabel(page, { baseURL }) {
  const arrived = once(printer, "label").then(() => Date.now());
  const clicked = await clickPrint(page);
  const wait = (await arrived) - clicked;
  // The plugin shows a job only to the site that began it.
  const asSite = new PluginClient({ address: plugin.address, origin: baseURL });
  for (const { id } of await asSite.jobs()) await asSite.cancel(id);
  await endOfJob(page);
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

/** One round of a site's waits. */
async function timeWaits(page, site) {
  const waits = {
    empty: await openEmptyPage(page, site.short),
    openShort: await openPrintPage(page, site.short),
    firstShort: await timeFirstLabel(page, site),
    openLong: await openPrintPage(page, site.long),
    firstLong: await timeFirstLabel(page, site),
  };
  // An open page would take processor time from what is measured next.
  await page.goto("/icon.svg");
  return waits;
}

/** The median of each wait. The first round is left out, as it fills the browser's cache. */
function mediansOf([first, ...rounds]) {
  return Object.fromEntries(Object.keys(first).map((key) => [key, median(rounds.map((round) => round[key]))]));
}

/** A table's row for a figure and what it is compared with. Without `most`, it has no target. */
function compare(name, unit, figure, referenceName, reference, most) {
  const ratio = figure / reference;
  if (most) target(ratio <= most, `${name}, against ${referenceName}`);
  return [
    name,
    `${Math.round(figure)} ${unit}`,
    `${ratio.toFixed(2)} × ${referenceName} (${Math.round(reference)} ${unit})`,
    most ? `${Number(most.toFixed(2))} ×` : "",
  ];
}

async function timeOpenings(own, released) {
  const draw = await drawerOf(own.long);
  const ownRounds = [];
  const releasedRounds = [];
  const page = await browser.newTab(own);
  const releasedPage = released && (await browser.newTab(released));
  for (let round = 0; round <= ROUNDS; round++) {
    await page.bringToFront();
    ownRounds.push({ ...(await timeWaits(page, own)), drawing: await timed(draw) });
    if (!released) continue;
    await releasedPage.bringToFront();
    releasedRounds.push(await timeWaits(releasedPage, released));
  }
  await page.close();
  await releasedPage?.close();

  const { empty, openShort, openLong, firstShort, firstLong, drawing } = mediansOf(ownRounds);
  const rows = [
    compare("Opening the page with 10 labels", "ms", openShort, "an empty page", empty, MAX_OPENING),
    compare("Opening it with 10,000", "ms", openLong, "their drawing", drawing, MAX_LONG_OPENING),
    compare("From the click to the first of 10,000", "ms", firstLong, "the first of 10", firstShort, MAX_RATIO),
  ];
  if (released) {
    const then = mediansOf(releasedRounds);
    rows.push(
      compare("Opening the page with 10 labels", "ms", openShort, "0.1.0", then.openShort, MAX_OPENING_OF_RELEASE),
      compare("Opening it with 10,000", "ms", openLong, "0.1.0", then.openLong),
      compare("Opening an empty page", "ms", empty, "0.1.0", then.empty),
    );
  }
  printTable(["Wait", "Time", "Ratio", "Target"], rows);
  target(firstLong < MAX_MS, `the first label of the long job within ${MAX_MS} ms`);
}

async function weighEmptyPage(site) {
  const page = await browser.newTab(site);
  await openEmptyPage(page, site.long);
  const megabytes = megabytesOf(await browser.processOfTab());
  await page.close();
  return megabytes;
}

/** A new tab's memory in each fifth of the long job. */
async function weighJob(site) {
  const page = await browser.newTab(site);
  await openPrintPage(page, site.long);
  const pid = await browser.processOfTab();
  const before = printer.printed;
  await clickPrint(page);
  // Memory rises and falls with each collection of garbage, so a fifth's figure is the median of many.
  const fifths = [];
  for (let fifth = 0; fifth < 5; fifth++) {
    const samples = [];
    for (let sample = 1; sample <= SAMPLES; sample++) {
      await printer.waitForLabels(before + (LONG * (fifth * SAMPLES + sample)) / (5 * SAMPLES));
      samples.push(megabytesOf(pid));
    }
    fifths.push(median(samples));
  }
  await page.close();
  return fifths;
}

async function weighJobs(own, released) {
  const empty = await weighEmptyPage(own);
  const fifths = await weighJob(own);
  const most = Math.max(...fifths);
  console.log(`The tab's memory in each fifth of a whole job: ${fifths.join(", ")} MB.`);
  const rows = [
    compare("The last fifth", "MB", fifths[4], "the first", fifths[0], MAX_GROWTH),
    compare("The most", "MB", most, "an empty page", empty, MAX_MEMORY),
  ];
  if (released) {
    const mostThen = Math.max(...(await weighJob(released)));
    rows.push(compare("The most", "MB", most, "0.1.0", mostThen, MAX_MEMORY_OF_RELEASE));
  }
  printTable(["Memory of a printing tab", "Measured", "Ratio", "Target"], rows);
}

try {
  await plugin.addPrinter(printer);
  const own = await startOwnSite();
  const released = flags.against && (await startReleasedSite(flags.against));
  await timeOpenings(own, released);
  await weighJobs(own, released);
} finally {
  await browser.stop();
  await plugin.stop();
  await printer.stop();
  for (const server of servers) await server.close();
}
