// Stations die in the middle of jobs, with the real server, engine and plugin. The paper decides.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { memoryJournal } from "../../web/common/browser-jobs/journal.ts";
import * as engine from "../../web/common/labels/node.ts";
import { PluginError, SERVER_SITE } from "../../web/common/plugin/protocol.ts";
import * as api from "../../web/common/printing/api.ts";
import { Labels } from "../../web/common/printing/labels.ts";
import {
  listSharedPrinters,
  readSharedJob,
  sharePrinter,
  steerSharedJob,
} from "../../web/common/printing/sharing/api.ts";
import { asJobState } from "../../web/common/printing/sharing/plugin-shapes.ts";
import { Station } from "../../web/common/printing/sharing/station.ts";
import { saveTemplate } from "../../web/common/templates/api.ts";
import { VendorClient } from "../../web/common/vendor-plugin/client.ts";
import { keepSharedPrinters } from "../../web/server/features/printing/sharing/upkeep.ts";
import { startPlugin, startPrinter } from "../support/plugin.ts";
import { bound, jobRequest, startJob, suppliesOf, wdfx } from "../support/print-jobs.ts";
import { startTestServer } from "../support/server.ts";
import { destinationOf, expireLease, share, sharedPrinterAt, stationServerOf } from "../support/stations.ts";
import { startVendorPlugin } from "../support/vendor-plugin.ts";
import { Clerk, contentOf } from "./clerk.ts";
import { randomFrom } from "./dice.ts";
import { openTab } from "./direct-tab.ts";
import { dots, fromPng, partOf, range } from "./labels.ts";

const SEED = Number(process.env.FAULT_SEED ?? 7);
const SEQUENCES = Number(process.env.FAULT_RUNS ?? 12);
const PRINTER = "前台";
const IN_ORDER = { sortKey: "assetCoding", isASC: true };
const BINDINGS = { code: "field:code" };
const LOOK_MS = 60;
/** What follows a dead station: its own tab or another, its computer after a restart, or another computer. */
const HEIRS = ["reload", "tab", "restart", "computer"];

let server = null;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

/** Assets whose labels differ, a sender, and a way to tell which asset a printed label is of. */
async function office(admin, count, batchOptions) {
  await admin.addAssets(range(0, count).map((at) => ({ code: `A${at + 10}`, name: "椅子" })));
  const templateContent = wdfx(bound("Text", "code", 3));
  const template = await admin.call(saveTemplate, { templateName: "编码", templateContent });
  const sender = await admin.addSubUser({ permissions: [Permission.printLabels] });
  const batch = await sender.call(api.freezeBatch, { selection: { filter: {}, ...IN_ORDER }, ...batchOptions });
  const rows = new Map();
  return {
    sender,
    async send(destination, more) {
      const { id } = await startJob(sender, batch, {
        template,
        bindings: BINDINGS,
        destination,
        ...more,
      });
      const job = await sender.call(api.readJob, { id });
      const labels = await Labels.open(engine, { ...job, batch, rendering: job.plan.rendering }, suppliesOf(sender));
      for await (const page of labels.pages(0, count)) rows.set(dots(page).bits, page.index);
      labels.close();
      return id;
    },
    rowsOn: (printer) => printer.labels.map((label) => rows.get(dots(label).bits)),
    async marked() {
      const { assets } = await admin.call(listAssets, IN_ORDER);
      return assets.map(({ printTime, printUnknown }) => Boolean(printTime) && !printUnknown);
    },
  };
}

/**
 * A station that can be cut off. `onCall` hears of each call to the server or the plugin, before and after it.
 * `place` has the `via` and the `printer` of one that is not our plugin's.
 */
function startStation({ host, destination, plugin, runner = randomUUID(), leaseMs, onCall = () => {}, place }) {
  const life = { runner, plugin, isDead: false, reachesServer: true };
  const cutting = (target, isReached) =>
    new Proxy(target, {
      get:
        (_, name) =>
        async (...input) => {
          const passGate = () => {
            onCall(name);
            if (life.isDead || !isReached()) throw new PluginError("unreachable", "cut off");
          };
          passGate();
          const answer = await target[name](...input);
          // The call has had its effect, and its answer may be lost.
          passGate();
          return answer;
        },
    });
  const station = new Station({
    id: Number(destination.printerId),
    runner,
    via: "plugin",
    printer: { name: PRINTER },
    ...place,
    client: cutting(plugin.client, () => true),
    server: cutting(stationServerOf(host), () => life.reachesServer),
    engine,
    beatMs: LOOK_MS,
    leaseMs,
  });
  const ended = station.run();
  life.kill = () => {
    life.isDead = true;
    station.stop();
    return ended;
  };
  return life;
}

async function computerWith(printer, profile) {
  const plugin = await startPlugin();
  await plugin.addPrinter(printer, profile, PRINTER);
  return plugin;
}

async function untilStill(printer) {
  do {
    printer.loadPaper();
    await sleep(3 * LOOK_MS);
  } while (!printer.isStill || printer.showsFault);
}

/** Plays one sequence, and answers with what happened in it. */
async function play(seed) {
  const { random, between, oneOf } = randomFrom(SEED * 100_000 + seed);
  const happened = new Set();
  const admin = await server.newCompany();
  const count = between(10, 30);
  const { sender, send, rowsOn, marked } = await office(admin, count);
  const host = await admin.addSubUser({ permissions: [Permission.printLabels] });
  const destination = await share(host, PRINTER);
  const status = seed % 3 !== 0;
  const printer = await startPrinter({ language: oneOf(["zpl", "tspl"]), status, labelMs: oneOf([2, 15]) });
  const computers = await Promise.all([0, 1].map(() => computerWith(printer, { portion: 9 })));

  // A station dies at a label, or at one of the calls with which it takes, opens, feeds and reports a job.
  const deaths = range(0, between(1, 3)).map(() => ({
    at: oneOf(["label", "label", "job", "openJob", "sendLabels", "report"]),
    after: between(1, 4),
    heir: oneOf(HEIRS),
  }));
  // A call may never be made so often. These make sure that each heir is tried.
  if (seed < HEIRS.length) deaths.unshift({ at: "label", after: between(1, 4), heir: HEIRS[seed] });
  let station = null;
  let death = null;
  function onCall(name) {
    if (death || deaths[0]?.at !== name || --deaths[0].after > 0) return;
    death = deaths.shift();
    void station.kill();
    // Its computer is switched off.
    if (death.heir === "restart" || death.heir === "computer") death.isOff = station.plugin.kill();
  }
  const paperOutAt = random() < 0.5 ? between(1, count) : 0;
  printer.on("label", () => {
    if (printer.printed === paperOutAt) printer.runOutOfPaper();
    onCall("label");
  });
  const start = (plugin, runner) => startStation({ host, destination, plugin, runner, onCall });

  async function bringHeir() {
    const { heir, isOff } = death;
    await isOff;
    const plugin = heir === "computer" ? computers.find((each) => each !== station.plugin) : station.plugin;
    if (isOff) await plugin.restart();
    if (heir !== "reload") await expireLease(host, destination);
    station = start(plugin, heir === "reload" ? station.runner : undefined);
    happened.add(heir);
    death = null;
  }

  /** The sender follows a job that begins at this row, and answers with how many of its labels are on record. */
  async function follow(id, first) {
    const steer = (command) => sender.send(steerSharedJob, { id, command });
    const client = {
      resume: () => steer({ name: "resume" }),
      settle: ({ revision }, printed) => steer({ name: "settle", revision, printed }),
    };
    const clerk = new Clerk({ client, printer, random: () => random() / 4, stillMs: 3 * LOOK_MS });
    const content = contentOf(range(first, count).map((look) => ({ look, copies: 1 })));
    let confirmed = 0;
    // Without status she tears the strip off where an answer has counted it.
    const strip = { read: () => rowsOn(printer).slice(first + (status ? 0 : confirmed)), tearOff() {} };
    for (const deadline = Date.now() + 90_000; ; await sleep(LOOK_MS)) {
      if (death) await bringHeir();
      const { job, printer: shared } = await sender.call(readSharedJob, { id });
      if (Date.now() > deadline) throw new Error(`It is stuck at ${JSON.stringify(shared)}`);
      expect(first + job.confirmed).toBeLessThanOrEqual(printer.printed);
      if (!api.isCounting(job)) return job.confirmed;
      const { state, isLost, isSteered } = shared.queue.find((each) => each.id === id) ?? {};
      if (isLost) {
        happened.add("lost");
        await untilStill(printer);
        await sender.send(api.reportProgress, { id, confirmed: printer.printed - first, cancelled: true });
      } else if (state && !isSteered) {
        if (state.question) happened.add("question");
        confirmed = state.confirmed;
        await clerk.attend(asJobState(id, state), content, strip);
      }
    }
  }

  try {
    let id = await send(destination);
    station = start(computers[0]);
    for (let first = await follow(id, 0); first < count; first += await follow(id, first)) {
      const { range: rest } = await sender.call(api.readRest, { id });
      ({ id } = await sender.call(api.reprintJob, { id, key: randomUUID(), ...rest }));
    }
    // Each computer comes back with what its plugin has kept, and must let go of it without printing.
    deaths.length = 0;
    for (const plugin of computers) {
      await Promise.all([station.kill(), death?.isOff]);
      await plugin.restart();
      await expireLease(host, destination);
      station = start(plugin);
      await expect.poll(() => plugin.client.jobs()).toEqual([]);
    }
    await untilStill(printer);
    expect(rowsOn(printer)).toEqual(range(0, count));
    expect(await marked()).toEqual(Array(count).fill(true));
  } catch (error) {
    error.message = `Sequence ${seed} (${[...happened]}; ${rowsOn(printer)}): ${error.message}`;
    throw error;
  } finally {
    await station?.kill();
    await Promise.all([...computers.map((plugin) => plugin.stop()), printer.stop()]);
  }
  return happened;
}

test("stations that die at random leave each label on paper once", async () => {
  const limit = pLimit(6);
  const results = await Promise.allSettled(range(0, SEQUENCES).map((seed) => limit(play, seed)));
  expect(results.flatMap(({ reason }) => (reason ? [reason.message] : []))).toEqual([]);
  const happened = new Set(results.flatMap(({ value }) => [...value]));
  expect([...happened].sort()).toEqual(["computer", "lost", "question", "reload", "restart", "tab"]);
});

test("a station that loses the server holds its labels back, and a second one takes nothing", async () => {
  const host = await server.newCompany();
  const { sender, send, rowsOn } = await office(host, 20);
  const destination = await share(host, PRINTER);
  const printer = await startPrinter({ paper: 2 });
  const [plugin, otherPlugin] = await Promise.all([computerWith(printer), computerWith(printer)]);
  const id = await send(destination);
  const station = startStation({ host, destination, plugin, leaseMs: 1500 });
  await printer.waitForLabels(2);
  const rival = startStation({ host, destination, plugin: otherPlugin });
  onTestFinished(async () => {
    await Promise.all([station.kill(), rival.kill()]);
    await Promise.all([plugin.stop(), otherPlugin.stop(), printer.stop()]);
  });
  const { key } = await sender.call(api.readJob, { id });

  station.reachesServer = false;
  await plugin.until(key, ({ status }) => status === "paused");
  await untilStill(printer);
  expect(printer.printed).toBeLessThan(20);
  station.reachesServer = true;
  await expect.poll(async () => (await sender.call(api.readJob, { id })).status).toBe("done");
  expect(rowsOn(printer)).toEqual(range(0, 20));
  await expect(otherPlugin.client.job(key)).rejects.toMatchObject({ code: "unknown-job" });
});

/** A host's printer with its station, all stopped when the test ends. */
async function sharedDesk(host, printerOptions, profile) {
  const printer = await startPrinter(printerOptions);
  const plugin = await computerWith(printer, profile);
  const destination = await share(host, randomUUID());
  const desk = { printer, destination, station: startStation({ host, destination, plugin }) };
  onTestFinished(() => desk.station.kill().then(() => Promise.all([plugin.stop(), printer.stop()])));
  // The station's first beat brings the printer's set-up.
  await expect.poll(() => sharedPrinterAt(host, destination)).toMatchObject({ station: "ready" });
  return desk;
}

test("a station prints with its printer's model and stock", async () => {
  const host = await server.newCompany();
  const { sender, send } = await office(host, 5);
  const across = await sharedDesk(host, {}, { across: 2, gutterMm: 2, finishing: "cut" });
  const brother = await sharedDesk(host, { language: "brother-ql", model: "QL-820NWB", roll: "DK-22205" });
  expect((await sharedPrinterAt(sender, brother.destination)).profile).toMatchObject({ model: "QL-820NWB", dpi: 300 });
  const { rendering, settings } = jobRequest(null);
  await send(across.destination);
  await send(brother.destination, {
    rendering: { ...rendering, dpi: 300, bindings: BINDINGS },
    settings: { ...settings, dpi: 300 },
  });
  await expect.poll(async () => (await sender.call(api.listJobs, { status: "done" })).count).toBe(2);
  expect(across.printer.labels.map(({ width, source }) => [width, source.includes("^MMC")])).toEqual(
    Array(3).fill([(50 + 2 + 50) * 8, true]),
  );
  expect(brother.printer.printed).toBe(5);
});

/** Shares the one printer of a client that keeps its journal in the browser. */
async function shareFromBrowser(host, via, client) {
  const [{ id: printerId, profile }] = await client.printers();
  const { id } = await host.call(sharePrinter, { name: PRINTER, via, printerId, profile });
  return { destination: destinationOf(id), place: { via, printer: { id: printerId } } };
}

/** The sender says that the labels up to `printed` came out. A new station asks anew, and she then says it again. */
async function confirmUpTo(sender, id, printed) {
  async function look() {
    const { job, printer } = await sender.call(readSharedJob, { id });
    const { state, isSteered } = printer.queue[0] ?? {};
    if (state?.question?.to === printed && !isSteered) {
      await sender.send(steerSharedJob, { id, command: { name: "settle", revision: state.revision, printed } });
    }
    return job.confirmed;
  }
  await expect.poll(look).toBeGreaterThanOrEqual(printed);
}

test("a NIIMBOT that a browser drives is shared, and a reload of its station repeats no label", async () => {
  const host = await server.newCompany();
  const { sender, send, rowsOn, marked } = await office(host, 3);
  const printer = await startPrinter({ language: "niimbot", model: "B1" });
  const journal = memoryJournal();
  let tab = openTab(printer, journal);
  const shared = await shareFromBrowser(host, "browser", tab.client);
  let station = startStation({ host, ...shared, plugin: tab });
  onTestFinished(async () => {
    await station.kill();
    tab.close();
    await printer.stop();
  });

  // The page goes while the printer holds the first label, which then comes out unreported.
  printer.set({ holding: true });
  const id = await send(shared.destination);
  await printer.until(() => printer.held === 1);
  await station.kill();
  tab.close();
  printer.set({ holding: false });
  await printer.waitForLabels(1);
  tab = openTab(printer, journal);
  station = startStation({ host, ...shared, plugin: tab, runner: station.runner });
  await confirmUpTo(sender, id, 1);
  await expect.poll(marked).toEqual([true, true, true]);
  // The head is 1 mm short of each side.
  const labels = printer.labels.map((label) => partOf(label, -8, 0, 400, 240));
  expect(rowsOn({ labels })).toEqual([0, 1, 2]);
});

test("a printer of the vendor's plugin is shared, and a label whose answer was lost is not sent again", async () => {
  const host = await server.newCompany();
  const { sender, send, rowsOn, marked } = await office(host, 4);
  const vendor = await startVendorPlugin({ onPrint: (count) => count === 1 && "hang up" });
  const journal = memoryJournal();
  const newPage = () => ({ client: new VendorClient({ addresses: [vendor.address], journal }) });
  const shared = await shareFromBrowser(host, "vendor", newPage().client);
  let station = startStation({ host, ...shared, plugin: newPage() });
  onTestFinished(() => station.kill().then(vendor.stop));
  const count = () => vendor.printed.length;

  const id = await send(shared.destination);
  await expect.poll(count).toBe(2);
  await station.kill();
  station = startStation({ host, ...shared, plugin: newPage(), runner: station.runner });
  await confirmUpTo(sender, id, 2);
  // That plugin reports no status, so only the sender's word marks the rest.
  await expect.poll(count).toBe(4);
  expect(await marked()).toEqual([true, true, false, false]);
  await confirmUpTo(sender, id, 4);
  expect(await marked()).toEqual([true, true, true, true]);
  expect(rowsOn({ labels: vendor.printed.map(({ png }) => fromPng(png)) })).toEqual([0, 1, 2, 3]);
});

test("the tags that were written while no station was there are stored by the next", async () => {
  const host = await server.newCompany();
  const { send, marked } = await office(host, 5, { writesTags: true });
  await expect(send(await share(host))).rejects.toThrow("set up for RFID");
  const desk = await sharedDesk(host, { rfid: true, paper: 2 }, { rfid: true });
  const { printer, destination, station } = desk;
  printer.voidNext(1);
  await send(destination);
  await printer.until(() => printer.paperOut);
  await station.kill();
  printer.loadPaper();
  await printer.until(() => printer.isStill);
  desk.station = startStation({ host, destination, ...station });
  await expect.poll(marked).toEqual(Array(5).fill(true));
  const { assets } = await host.call(listAssets, IN_ORDER);
  expect(assets.map(({ EPC, TID }) => ({ epc: EPC, tid: TID }))).toEqual(printer.labels.map(({ tag }) => tag));
  expect(printer.voided).toBe(1);
});

test("the server serves the printers that the operator has given, to that company alone, through a restart", async () => {
  const plugin = await startPlugin({ allow: [SERVER_SITE] });
  const printer = await startPrinter({ paper: 3 });
  await plugin.addPrinter(printer, {}, PRINTER);
  const first = await startTestServer("sqlite", { pluginAddress: plugin.address });
  const [admin, stranger] = [await first.newCompany(), await first.newCompany()];
  const { sender, send, rowsOn, marked } = await office(admin, 12);
  await keepSharedPrinters(first);
  expect((await sender.call(listSharedPrinters)).printers).toEqual([]);

  // It shares the first one's database, as after a restart with the setting.
  const serverPrinters = `${PRINTER}=${admin.email},${PRINTER}=${sender.email}`;
  const restart = () =>
    startTestServer("sqlite", { ...first.storage.settings, pluginAddress: plugin.address, serverPrinters });
  let serving = await restart();
  onTestFinished(async () => {
    await serving.close();
    await Promise.all([first.close(), plugin.stop(), printer.stop()]);
  });
  const printers = async (user) => (await user.call(listSharedPrinters)).printers;
  await expect.poll(() => printers(sender)).toMatchObject([{ name: PRINTER, isOnServer: true, station: "ready" }]);
  expect(await printers(stranger)).toEqual([]);
  expect(serving.terminal.join()).toContain(`${sender.email} is no company's admin`);

  await send(destinationOf((await printers(sender))[0].id));
  await printer.waitForLabels(3);
  await serving.close();
  expect(await printers(sender)).toMatchObject([{ station: "away" }]);
  serving = await restart();
  printer.loadPaper();
  await expect.poll(marked).toEqual(Array(12).fill(true));
  expect(rowsOn(printer)).toEqual(range(0, 12));
});
