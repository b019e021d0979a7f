// Brother, DYMO and NIIMBOT on the real plugin, and without it.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { DirectPrinter } from "../../web/common/labels/direct-printer.ts";
import { printableArea } from "../../web/common/labels/printable.ts";
import { findModel, PRINTER_MODELS, profileFor } from "../../web/common/plugin/catalogue.ts";
import { hasInkOutside } from "../../web/common/plugin/head.ts";
import { feedJob } from "../../web/common/plugin/index.ts";
import { decodeLabels, startPrinter } from "../support/plugin.ts";
import { asking, done, dots, drawn, exported, jobFor, labels, numbered, SETTINGS, setUp, stoppedBy } from "./labels.ts";

const QL = { language: "brother-ql", model: "QL-820NWB", roll: "DK-11209" };
const PRINTERS = [
  QL,
  { language: "brother-ql", model: "PT-P750W", roll: "TZe-18" },
  { language: "dymo", model: "LabelWriter 450", roll: "99010" },
  { language: "dymo", model: "LabelWriter 550" },
  { language: "niimbot", model: "B1" },
  { language: "niimbot", model: "B21" },
  { language: "niimbot", model: "D110" },
];
const settingsOn = ({ model }) => ({ ...SETTINGS, dpi: findModel(model).dpi });

/** The pictures that a file of these labels holds. */
async function inFile({ language, model, roll }, some) {
  const bytes = await exported(some, { format: language, model, roll, settings: settingsOn({ model }) });
  return decodeLabels(language, bytes, { model }).map(dots);
}

describe.each(PRINTERS)("$model", (options) => {
  test("prints what a file holds, waits out a fault, and asks only about a label that was under way", async () => {
    const { client, printer, printerId, print } = await setUp({ printer: { ...options, paper: 2, coverOpen: true } });
    expect((await client.printerStatus(printerId)).reportsStatus).toBe(true);
    const job = await print(4, { settings: settingsOn(options) });
    const closed = await job.until(stoppedBy(options.language === "dymo" ? "jam" : "cover-open"));
    expect(closed).toMatchObject({ sent: 0, reportsStatus: true });
    printer.set({ coverOpen: false });
    expect(await job.until((state) => state.fault?.code === "paper-out" || asking(state))).toMatchObject({
      confirmed: 2,
      sent: 3,
    });
    printer.loadPaper();
    const asked = await job.until(asking);
    expect(asked.question).toEqual({ reason: "fault", from: 2, to: 3 });
    await client.settle(asked, printer.printed);
    await job.until(done);
    expect(printer.labels.map(dots)).toEqual(await inFile(options, labels(0, 4)));
  });
});

test("a Brother that never answers gets a file's bytes, a portion at a time", async () => {
  const { printer, print } = await setUp({
    printer: { ...QL, status: false },
    profile: { readStatus: true },
    plugin: { statusTimeoutMs: 200 },
  });
  const settings = settingsOn(QL);
  expect(await (await print(3, { settings })).until(asking)).toMatchObject({ reportsStatus: false, sent: 3 });
  await printer.waitForLabels(3);
  const file = await exported(labels(0, 3), { ...QL, format: "brother-ql", settings });
  expect(printer.received().subarray(-file.length).equals(file)).toBe(true);
});

test("a Brother with another roll is sent nothing until its profile names that roll", async () => {
  const { client, printer, printerId, print } = await setUp({ printer: QL, profile: { roll: "DK-22205" } });
  expect((await client.printerStatus(printerId)).fault.code).toBe("wrong-roll");
  const job = await print(1, { settings: settingsOn(QL) });
  expect((await job.until(stoppedBy("wrong-roll"))).sent).toBe(0);
  const saved = (await client.printers()).find(({ id }) => id === printerId);
  await client.savePrinter({ ...saved, profile: { ...saved.profile, roll: QL.roll } });
  await job.until(done);
  expect(printer.labels.map(({ settings }) => settings.lengthMm)).toEqual([29]);
});

test("every model can be saved with each roll, and a profile that cannot work is refused", async () => {
  const { client, printer, printerId } = await setUp();
  const tcp = { kind: "tcp", host: "127.0.0.1", port: printer.port };
  const save = (profile, connection = tcp) => client.savePrinter({ id: printerId, name: "P", connection, profile });
  for (const model of PRINTER_MODELS) {
    expect(findModel(`${model.maker} ${model.id.toLowerCase()}`)).toBe(model);
    expect((await save(profileFor(model))).profile).toEqual(profileFor(model));
    for (const roll of model.rolls) {
      const { widthMm, heightMm, turned } = await printableArea(profileFor(model, roll), { widthMm: 50, heightMm: 30 });
      expect(turned ? heightMm : widthMm).toBeLessThanOrEqual(model.headWidthMm + 0.1);
    }
  }
  const of = (name, changes) => ({ ...profileFor(findModel(name)), ...changes });
  for (const [profile, cause] of [
    [{ language: "dymo" }, "Name the printer's model"],
    [of("QL-800", { roll: null }), "Name the roll"],
    [of("QL-800", { roll: "DK-22243" }), "takes no roll"],
    [of("QL-800", { dpi: 203 }), "prints at 300 dpi"],
    [of("QL-800", { across: 2 }), "several labels across"],
    [of("QL-800", { finishing: "peel" }), "finish its labels"],
    [of("B1", { readStatus: false }), "needs its status"],
    [of("B1", { language: "zpl" }), "does not take this language"],
    [of("ZD621R", { across: 2 }), "one RFID tag at a time"],
    [of("ZD621R", { readStatus: false }), "RFID needs"],
    [of("TE200", { rfid: true }), "Only a ZPL printer"],
    [of("TE200", { across: 0 }), "across must be 1 to 8"],
  ]) {
    await expect(save(profile), cause).rejects.toThrow(cause);
  }
});

test.each([
  [QL, { widthMm: 62, heightMm: 29 }],
  [
    { ...QL, roll: "DK-11201" },
    { widthMm: 90, heightMm: 29 },
  ],
  [{ language: "tspl", model: "XP-365B" }, { widthMm: 38.5, heightMm: 20 }, { across: 2 }],
])("the check before a job and the plugin agree on where ink may be (%#)", async (options, size, more) => {
  const { client, printer, printerId } = await setUp({ printer: options, profile: more });
  const { profile } = (await client.printers()).find(({ id }) => id === printerId);
  const inDots = (mm) => Math.round(mm * (profile.dpi === 203 ? 8 : profile.dpi / 25.4));
  const area = await printableArea(profile, size);
  const [width, height] = [size.widthMm, size.heightMm].map(inDots);
  const [head, length] = [area.widthMm, area.heightMm ?? size.heightMm].map(inDots);
  const left = (width - head) >> 1;
  const top = (height - length) >> 1;
  const settings = { ...size, dpi: profile.dpi };
  const withInk = (...places) => drawn(width, height, (x, y) => places.some(([a, b]) => a === x && b === y));
  const beyond = [
    [left - 1, top],
    [left + head, top],
    ...(top > 0
      ? [
          [left, top - 1],
          [left, top + length],
        ]
      : []),
  ];
  for (const place of beyond) {
    expect(hasInkOutside(head, withInk(place), length)).toBe(true);
    const refused = feedJob(client, jobFor(printerId, 1, { settings }), () => [withInk(place)]);
    await expect(refused).rejects.toMatchObject({ code: "label-too-wide" });
  }
  const corners = withInk([left, top], [left + head - 1, top + length - 1]);
  expect(hasInkOutside(head, corners, length)).toBe(false);
  await feedJob(client, jobFor(printerId, 2, { settings }), () => [corners, corners]);
  const inked = printer.labels.flatMap(({ bits }) => [...bits.filter(Boolean)]);
  expect(inked).toHaveLength(4);
  const { id } = await client.printTestLabel(printerId, size);
  await feedJob(client, { ...jobFor(printerId, profile.across), id, settings }, () => []);
});

/** As a serial port gives them: the replies in pieces of three bytes. */
async function portTo(printer) {
  const socket = connect({ host: "127.0.0.1", port: printer.port, noDelay: true });
  onTestFinished(() => socket.destroy());
  await once(socket, "connect");
  return {
    write: async (packet) => void socket.write(packet),
    read: async () => socket.read(Math.min(3, socket.readableLength) || 1) ?? sleep(2, new Uint8Array()),
  };
}

test("without the plugin, a NIIMBOT is known by its id and prints the same", async () => {
  const printer = await startPrinter({ language: "niimbot", model: "B21S", paper: 1 });
  onTestFinished(() => printer.stop());
  const port = await portTo(printer);
  const open = (model) => DirectPrinter.open(port, profileFor(findModel(model)), SETTINGS);
  expect(await (await open("D110")).check()).toBe("wrong-model");

  const direct = await open("B21");
  expect(() => direct.assertFits(numbered(0, 400, 80))).toThrow("has ink outside");
  const print = async (index) => (await direct.prepare()) ?? (await direct.print(numbered(index)));
  expect([await print(0), await print(1), await direct.prepare()]).toEqual([null, "paper-out", "paper-out"]);
  printer.loadPaper();
  expect(await print(1)).toBeNull();
  await direct.close();
  expect(printer.labels.map(dots)).toEqual(labels(0, 2).map(dots));
});
