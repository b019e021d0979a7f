import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { feedJob, PRINTER_LANGUAGES } from "../../web/common/plugin/index.ts";
import { asking, done, dots, jobFor, labels, numbered, range, SETTINGS, setUp, stoppedBy } from "./labels.ts";

const refusedAs = (call, code) => expect(call).rejects.toMatchObject({ code });

/** A job that has learnt from its first label that the printer has status, while the plugin was still patient. */
async function knownToHaveStatus({ plugin, client, printerId }, total, statusTimeoutMs) {
  const { id } = await client.openJob(jobFor(printerId, total));
  await client.sendLabels(id, 0, labels(0, 1));
  await plugin.until(id, (state) => state.confirmed === 1);
  await plugin.restart({ statusTimeoutMs });
  return id;
}

describe.each(PRINTER_LANGUAGES)("%s with status", (language) => {
  test("waits out an empty roll, and confirms only what is on paper", async () => {
    const { printer, print } = await setUp({ printer: { language, paper: 9 } });
    const job = await print(16);
    const stopped = await job.until(stoppedBy("paper-out"));
    expect(stopped).toMatchObject({ status: "fault", reportsStatus: true });
    expect(stopped.confirmed).toBeLessThanOrEqual(9);
    expect(stopped.sent - stopped.confirmed).toBeLessThanOrEqual(8);
    printer.loadPaper();
    expect(await job.ended).toMatchObject({ status: "done", sent: 16, confirmed: 16, fault: null });
    expect(printer.labels.map(dots)).toEqual(labels(0, 16).map(dots));
  });

  test("recovers from a connection that breaks in the middle of a label", async () => {
    const { client, printer, print, out } = await setUp({ printer: { language, breakAfterBytes: 4000 } });
    const job = await print(6);
    const { question, ...asked } = await job.until(asking);
    expect(question.reason).toBe("connection-lost");
    expect(printer.printed).toBeLessThan(question.to);
    await client.settle(asked, printer.printed);
    await job.ended;
    expect(out()).toEqual(range(0, 6));
  });
});

test("a repeated, overlapping or early chunk prints nothing twice, also after a restart", async () => {
  const { plugin, client, printerId, out } = await setUp();
  const request = jobFor(printerId, 6);
  await client.openJob(request);
  expect((await client.sendLabels(request.id, 2, labels(2, 4))).next).toBe(0);
  await Promise.all([0, 1].map(() => client.sendLabels(request.id, 0, labels(0, 3))));
  expect((await client.sendLabels(request.id, 1, labels(1, 6))).next).toBe(6);
  await plugin.until(request.id, done);
  await plugin.restart();
  expect(await client.openJob(request)).toMatchObject({ status: "done", confirmed: 6 });
  expect(await client.sendLabels(request.id, 0, labels(0, 6))).toMatchObject({ status: "done", room: 0 });
  expect(out()).toEqual(range(0, 6));
  await refusedAs(client.openJob({ ...request, total: 7 }), "job-mismatch");
});

test("copies count as labels, also more of them than the plugin has room for", async () => {
  const { client, printerId, out } = await setUp();
  const source = () => [{ ...numbered(7), copies: 300 }, numbered(8)];
  expect((await feedJob(client, jobFor(printerId, 301), source)).confirmed).toBe(301);
  expect(out()).toEqual([...Array(300).fill(7), 8]);
});

test("a job that was begun elsewhere starts at its first label", async () => {
  const { print, out } = await setUp();
  await (await print(8, { first: 5 })).ended;
  expect(out()).toEqual([5, 6, 7]);
});

test("a stopped printer holds the page back, and says why", async () => {
  const { client, printer, printerId, print } = await setUp({ printer: { coverOpen: true } });
  expect(await client.printerStatus(printerId)).toMatchObject({ reportsStatus: true, fault: { code: "cover-open" } });
  const job = await print(5000);
  const heldBack = await job.until((state) => state.room === 0 && state.fault);
  expect([heldBack.sent, heldBack.next <= 256]).toEqual([0, true]);
  printer.set({ coverOpen: false, paused: true });
  await job.until(stoppedBy("printer-paused"));
  expect((await client.printerStatus(printerId)).fault.code).toBe("printer-paused");
  await refusedAs(client.removePrinter(printerId), "printer-busy");
  expect(await client.cancel(job.id)).toMatchObject({ status: "cancelled", confirmed: 0 });
});

test("a paused job keeps its printer, also through a restart", async () => {
  const { plugin, client, printer, print, out } = await setUp({ printer: { paper: 3 } });
  const first = await print(30);
  await first.until(stoppedBy("paper-out"));
  const second = await print(102, { first: 100 });
  await second.until((job) => job.status === "waiting");
  const { sent } = await client.pause(first.id);
  printer.loadPaper();
  await first.until((job) => job.confirmed === sent);
  await plugin.restart();
  expect((await second.until((job) => job.status === "waiting")).waitingFor).toBe(first.id);
  expect(await client.job(first.id)).toMatchObject({ status: "paused", confirmed: sent, question: null });
  await client.resume(first.id);
  await second.ended;
  expect(out()).toEqual([...range(0, 30), 100, 101]);
});

test("cancelling at a fault empties the printer's buffer", async () => {
  const { client, printer, print, out } = await setUp({ printer: { paper: 3 } });
  const job = await print(30);
  await job.until(stoppedBy("paper-out"));
  await client.cancel(job.id);
  const asked = await job.until(asking);
  expect(asked.question.reason).toBe("cancelled");
  expect(printer.held).toBe(0);
  expect(await client.settle(asked, 3)).toMatchObject({ status: "cancelled", confirmed: 3 });
  printer.loadPaper();
  await (await print(101, { first: 100 })).ended;
  expect(out()).toEqual([0, 1, 2, 100]);
});

test("a printer that holds its labels and names no fault cannot keep a job from being cancelled", async () => {
  const { plugin, client, printer, printerId, print, out } = await setUp();
  const id = await knownToHaveStatus({ plugin, client, printerId }, 12, 300);
  printer.set({ holding: true });
  const job = await print(12, { id });
  await printer.until(() => printer.held === 8);
  await client.cancel(id);
  const asked = await job.until(asking);
  expect([asked.question, printer.held]).toEqual([{ reason: "cancelled", from: 1, to: 9 }, 0]);
  expect([(await client.settle(asked, 1)).status, out()]).toEqual(["cancelled", [0]]);
});

test("after a crash it asks only when the printer has printed what it holds", async () => {
  const { plugin, client, printer, print, out } = await setUp({ printer: { paper: 3 } });
  const job = await print(30);
  await job.until(stoppedBy("paper-out"));
  await plugin.kill();
  const journal = join(plugin.dataDir, "jobs", readdirSync(join(plugin.dataDir, "jobs"))[0]);
  appendFileSync(journal, '\n{"sent":29,"confirm');
  await plugin.restart();
  expect((await job.until(stoppedBy("paper-out"))).question).toBeNull();
  printer.loadPaper();
  const asked = await job.until(asking);
  expect(asked.question).toMatchObject({ reason: "restart", to: printer.printed });
  await refusedAs(client.settle(asked, asked.sent + 1), "bad-request");
  await client.settle(asked, printer.printed);
  await refusedAs(client.settle(asked, asked.confirmed), "wrong-state");
  await job.ended;
  expect(out()).toEqual(range(0, 30));
  writeFileSync(journal, readFileSync(journal, "utf8").replace('"version":1', '"version":2'));
  await expect(plugin.restart()).rejects.toThrow("written by a newer plugin");
});

test("a printer that falls silent without paper is waited for", async () => {
  const { plugin, client, printer, printerId, print, out } = await setUp({
    printer: { paper: 3, silentWhenStopped: true },
  });
  const id = await knownToHaveStatus({ plugin, client, printerId }, 12, 500);
  const job = await print(12, { id });
  await printer.until(() => printer.paperOut);
  await job.until(stoppedBy("stalled"));
  printer.loadPaper();
  await job.ended;
  expect(out()).toEqual(range(0, 12));
});

test("a Zebra that is silent for lack of paper from the start is sent nothing, and says why", async () => {
  const { printer, print, out } = await setUp({
    printer: { paperOut: true, silentWhenStopped: true, namesFaults: true },
    plugin: { statusTimeoutMs: 1000 },
  });
  const job = await print(3);
  expect(await job.until(stoppedBy("paper-out"))).toMatchObject({ reportsStatus: true, sent: 0 });
  printer.loadPaper();
  await job.ended;
  expect(out()).toEqual([0, 1, 2]);
});

test.each([
  ["zpl", "tspl"],
  ["tspl", "zpl"],
])("a %s printer that is set up as %s is found out", async (language, wrong) => {
  const { client, printer, printerId } = await setUp({
    printer: { language },
    profile: { language: wrong },
    plugin: { statusTimeoutMs: 700 },
  });
  expect(await client.printerStatus(printerId)).toEqual({ reportsStatus: false, fault: null, answersIn: language });
  // The strict decoder has refused the other language's query.
  expect(printer.errors.splice(0).length).toBeGreaterThan(0);
});

test.each([true, false])("the first label is printed alone until it is found good (status: %s)", async (status) => {
  const { client, printer, print, out } = await setUp({ printer: { status } });
  const job = await print(5, { firstAlone: true });
  const second = await printer.waitForLabels(1).then(() => print(101, { first: 100 }));
  for (const printed of [0, 1]) {
    const asked = await job.until(asking);
    await printer.atRest();
    expect([asked.question, asked.confirmed]).toEqual([{ reason: "first", from: 0, to: 1 }, 0]);
    await second.until((state) => state.waitingFor === job.id);
    await client.settle(asked, printed);
  }
  if (!status) await client.settle(await job.until(asking), 5);
  await printer.waitForLabels(7);
  expect(out()).toEqual([0, 0, 1, 2, 3, 4, 100]);
});

test("a job waits for a printer that is off", async () => {
  const { client, printer, printerId, print, out } = await setUp();
  await printer.stop();
  expect((await client.printerStatus(printerId)).fault).toEqual({
    code: "offline",
    detail: expect.not.stringContaining("os error"),
  });
  const job = await print(3);
  expect((await job.until(stoppedBy("offline"))).sent).toBe(0);
  await printer.switchOn();
  await job.ended;
  expect(out()).toEqual([0, 1, 2]);
});

describe("without status", () => {
  test("it notices, asks after each portion, and reprints what is missing", async () => {
    const { client, print, out } = await setUp({
      printer: { status: false },
      profile: { readStatus: true, portion: 10 },
      plugin: { statusTimeoutMs: 100 },
    });
    const job = await print(25);
    for (const [from, to, printed] of [
      [0, 10, 10],
      [10, 20, 18],
      [18, 25, 25],
    ]) {
      const asked = await job.until(asking);
      expect(asked).toMatchObject({ reportsStatus: false, confirmed: from, question: { reason: "end", from, to } });
      await expect.poll(() => out().at(-1)).toBe(to - 1);
      await client.settle(asked, printed);
    }
    expect((await job.ended).status).toBe("done");
    expect(out()).toEqual([...range(0, 20), ...range(18, 25)]);
  });

  test("an ESC/POS printer that names its faults but counts no labels is one, even if it starts at a fault", async () => {
    const { printer, print, out } = await setUp({
      printer: { language: "escpos", receipts: false, coverOpen: true },
      plugin: { statusTimeoutMs: 1500 },
    });
    const job = await print(12);
    await job.until(stoppedBy("cover-open"));
    printer.set({ coverOpen: false });
    expect((await job.until(asking)).question).toEqual({ reason: "end", from: 0, to: 12 });
    await printer.atRest();
    expect([out(), printer.cuts]).toEqual([range(0, 12), 1]);
  });

  test("a roll that ends at 37 of 200 gives 200 labels, also on a printer that never closes its side", async () => {
    const { client, printer, print, out } = await setUp({
      printer: { status: false, bufferLabels: 2, paper: 37, neverCloses: true },
      plugin: { statusTimeoutMs: 100 },
    });
    const job = await print(200);
    await printer.until(() => printer.paperOut);
    await client.pause(job.id);
    expect((await job.until(asking)).question).toEqual({ reason: "end", from: 0, to: 50 });
    printer.loadPaper();
    await printer.waitForLabels(50);
    expect((await client.settle(await job.until(asking), 50)).status).toBe("paused");
    await client.resume(job.id);
    for (const printed of [100, 150, 200]) {
      await printer.waitForLabels(printed);
      await client.settle(await job.until(asking), printed);
    }
    expect([(await job.ended).status, out()]).toEqual(["done", range(0, 200)]);
  });
});

describe("a profile", () => {
  const inked = ({ width, height, bits }) =>
    range(0, width * height)
      .map((at) => [at % width, Math.floor(at / width)])
      .filter(([x, y]) => bits[y * Math.ceil(width / 8) + (x >> 3)] & (0x80 >> (x & 7)));
  const withDot = (x, y) => {
    const bits = new Uint8Array(20 * 80);
    bits[y * 20 + (x >> 3)] = 0x80 >> (x & 7);
    return { width: 160, height: 80, bits };
  };

  test("moves the picture by its offset, and centres a wide label on the head", async () => {
    const { client, printer, printerId } = await setUp({ profile: { offsetXMm: 0.4, offsetYMm: -1, headWidthMm: 18 } });
    await feedJob(client, jobFor(printerId, 1), () => [withDot(50, 40)]);
    expect(printer.labels[0].width).toBe(144);
    expect(inked(printer.labels[0])).toEqual([[45, 32]]);
    await refusedAs(
      feedJob(client, jobFor(printerId, 1), () => [withDot(7, 40)]),
      "label-too-wide",
    );
    await refusedAs(client.openJob(jobFor(printerId, 1, { settings: { ...SETTINGS, dpi: 300 } })), "wrong-resolution");
  });

  test.each([true, false])("prints a calibration label without a question (status: %s)", async (status) => {
    const { plugin, client, printer, printerId } = await setUp({
      printer: { language: "tspl", status, invert: true },
      profile: { invert: true },
    });
    const job = await client.printTestLabel(printerId, { widthMm: 40, heightMm: 30, gapType: "gap" }, true);
    await plugin.until(job.id, done);
    await printer.waitForLabels(1);
    const black = inked(printer.labels[0]);
    expect([printer.calibrations, black[0], black.at(-1)]).toEqual([1, [8, 8], [311, 231]]);
    expect(black).toContainEqual([160, 120]);
  });
});
