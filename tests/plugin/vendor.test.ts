import { expect, onTestFinished, test } from "vitest";
import { memoryJournal } from "../../web/common/browser-jobs/journal.ts";
import { detectPlugin, feedJob } from "../../web/common/plugin/index.ts";
import { VendorClient } from "../../web/common/vendor-plugin/client.ts";
import { startVendorPlugin } from "../support/vendor-plugin.ts";
import { dots, fromPng, jobFor, labels, numbered, numberedFrom, numberOf, range, SETTINGS } from "./labels.ts";

const PRINTER_ID = "vendor:DP27 标签&1";

async function withVendor(options) {
  const vendor = await startVendorPlugin(options);
  onTestFinished(() => vendor.stop());
  const journal = memoryJournal();
  const newPage = () => new VendorClient({ addresses: [vendor.address], journal });
  const client = newPage();
  const questions = [];
  /** Feeds a job, and answers each question by counting what came out. */
  const print = (request, source = numberedFrom, page = client) =>
    feedJob(page, request, source, {
      onState(job) {
        if (!job.question) return;
        questions.push([job.question.reason, job.fault?.code]);
        page.settle(job, vendor.printed.length);
      },
    });
  return {
    vendor,
    client,
    newPage,
    print,
    questions,
    out: () => vendor.printed.map(({ png }) => numberOf(fromPng(png))),
  };
}

test.each([
  ["dtpweb/2.6.20250512", "Windows 11", "ready"],
  ["dtpweb/2.6.2025.0512", "Windows 11", "ready"],
  ["dtpweb/2.10.20240101", "Windows 11", "ready"],
  ["dtpweb/2.6.20250511", "Windows 11", "too-old"],
  ["dtpweb/2.5.20250122", "Windows 11", "too-old"],
  ["DTPWEB/2.5.20250122", "Linux aarch64", "ready"],
  ["DTPWEB/2.3.20230815", "Linux", "too-old"],
  ["", "Linux", "too-old"],
])("version %s on %s is %s", async (version, osName, state) => {
  const { client } = await withVendor({ version, system: { osName } });
  const requiredVersion = osName.startsWith("Windows") ? "2.6.20250512" : "2.5.20250122";
  expect(await detectPlugin(client)).toMatchObject({ state, info: { requiredVersion } });
});

test("a status above 90 is no plugin, and the second address is tried", async () => {
  const broken = await withVendor({ status: 91 });
  const working = await withVendor();
  expect((await detectPlugin(broken.client)).state).toBe("missing");
  const client = new VendorClient({ addresses: [broken.vendor.address, working.vendor.address] });
  expect(await client.printers()).toHaveLength(1);
});

test("each usable printer is listed once, with its resolution", async () => {
  const printer = { name: "DT60", type: 9, dpi: 300, head: 576 };
  const { client, vendor } = await withVendor({ printers: [printer, printer, { name: "HID", type: 7 }] });
  expect(await client.printers()).toMatchObject([{ id: "vendor:DT60", profile: { dpi: 300 } }]);
  expect(vendor.open).toBeNull();
});

test("labels arrive dot for dot, with their settings and copies", async () => {
  const { vendor, print, questions } = await withVendor();
  const settings = { ...SETTINGS, gapType: "hole", darkness: 0, speed: null };
  const source = () => [{ ...numbered(0), copies: 2 }, ...labels(1, 11)];
  const job = await print(jobFor(PRINTER_ID, 12, { settings, name: "#!#Prev 资产" }), source);
  expect(job).toMatchObject({ status: "done", confirmed: 12 });
  expect(vendor.printed.map(({ png }) => dots(fromPng(png)))).toEqual([numbered(0), ...labels(0, 11)].map(dots));
  expect(vendor.printed.at(-1).settings).toEqual({ 1: 1, 2: 0 });
  expect([questions, vendor.open]).toEqual([[["end", undefined]], null]);
});

test("a refused or unanswered label is put to the user, never sent again unasked", async () => {
  const mishaps = { 3: [32], 6: ["hang up"] };
  const { print, questions, out } = await withVendor({ onPrint: (count) => mishaps[count]?.pop() });
  await print(jobFor(PRINTER_ID, 10));
  expect(questions).toEqual([
    ["connection-lost", "paper-out"],
    ["connection-lost", "offline"],
    ["end", undefined],
  ]);
  expect(out()).toEqual(range(0, 10));
});

test("a repeated chunk is ignored, and after a reload the job goes on from the user's answer", async () => {
  const { client, newPage, print, questions, out } = await withVendor();
  const request = jobFor(PRINTER_ID, 6);
  await client.openJob(request);
  await Promise.all([0, 1].map(() => client.sendLabels(request.id, 0, labels(0, 4))));
  await print(request, numberedFrom, newPage());
  expect(questions.map(([reason]) => reason)).toEqual(["restart", "end"]);
  expect(out()).toEqual(range(0, 6));
});

test("it waits for a missing printer, pauses, and cancels", async () => {
  const { vendor, client, out } = await withVendor();
  const [printer] = vendor.printers.splice(0);
  const { id } = await client.openJob(jobFor(PRINTER_ID, 6));
  const stopped = await client.sendLabels(id, 0, labels(0, 2));
  expect(stopped).toMatchObject({ status: "fault", fault: { code: "offline" }, sent: 0 });
  vendor.printers.push(printer);
  expect((await client.waitForChange(stopped)).status).toBe("printing");
  await client.sendLabels(id, 0, labels(0, 2));
  await client.pause(id);
  expect(await client.sendLabels(id, 2, labels(2, 4))).toMatchObject({ status: "paused", sent: 2 });
  expect(await client.settle(await client.cancel(id), 2)).toMatchObject({ status: "cancelled", confirmed: 2 });
  expect([out(), await client.jobs()]).toEqual([[0, 1], []]);
});

test("the jobs of two tabs take turns, also while the first waits for an answer", async () => {
  const { client, newPage, out } = await withVendor();
  const first = jobFor(PRINTER_ID, 60, { firstAlone: true });
  const second = jobFor(PRINTER_ID, 112, { first: 100 });
  const questions = [];
  const feed = (page, request) =>
    feedJob(page, request, numberedFrom, {
      async onState(job) {
        if (!job.question) return;
        questions.push(job.question);
        if (job.id === first.id) await expect.poll(async () => (await client.job(second.id)).waitingFor).toBe(first.id);
        await page.settle(job, job.sent);
      },
    });
  await Promise.all([feed(client, first), feed(newPage(), second)]);
  expect(out()).toEqual([...range(0, 60), ...range(100, 112)]);
  expect(questions.map(({ reason, to }) => `${reason} ${to}`)).toEqual(["first 1", "end 51", "end 60", "end 112"]);
});

test("a portion is sent by one tab only", async () => {
  const { client, newPage, out } = await withVendor();
  const other = newPage();
  const request = jobFor(PRINTER_ID, 6);
  await Promise.all([client.openJob(request), other.openJob(request)]);
  await client.sendLabels(request.id, 0, labels(0, 2));
  expect(await other.sendLabels(request.id, 2, labels(2, 4))).toMatchObject({ sent: 2, room: 0 });
  expect(out()).toEqual([0, 1]);
});

test("a head width that only the list gives is kept, and clear stock with marks is type 4", async () => {
  const { vendor, client, print } = await withVendor({ printers: [{ name: "DP", dpi: 203, deviceWidth: 384 }] });
  expect(await client.printers()).toMatchObject([{ profile: { headWidthMm: 48 } }]);
  await expect(print(jobFor("vendor:DP", 1), () => [numbered(0, 400)])).rejects.toMatchObject({
    code: "label-too-wide",
  });
  await print(jobFor("vendor:DP", 1, { settings: { ...SETTINGS, gapType: "clearMark" } }));
  expect(vendor.printed[0].settings).toEqual({ 1: 4 });
});

test("a label that would be scaled or cut is refused", async () => {
  const { vendor, print } = await withVendor();
  const finer = jobFor(PRINTER_ID, 1, { settings: { ...SETTINGS, dpi: 300 } });
  await expect(print(finer)).rejects.toMatchObject({ code: "wrong-resolution" });
  await expect(print(jobFor(PRINTER_ID, 1), () => [numbered(0, 400)])).rejects.toMatchObject({
    code: "label-too-wide",
  });
  expect([vendor.printed, vendor.open]).toEqual([[], null]);
});
