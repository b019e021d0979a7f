// Several labels across, cutters and peelers, and RFID tags.
import { describe, expect, test } from "vitest";
import { feedJob } from "../../web/common/plugin/index.ts";
import { decodeLabels } from "../support/plugin.ts";
import {
  asking,
  done,
  dots,
  drawn,
  exported,
  jobFor,
  labels,
  numbered,
  partOf,
  range,
  SETTINGS,
  setUp,
  stoppedBy,
} from "./labels.ts";

describe("several across", () => {
  test("each column is placed by its own millimetres, and the last row's spare places stay white", async () => {
    // At 300 dpi a label of 20 mm is 236 dots, and the columns begin at 0, 265.7 and 531.496.
    const some = range(0, 3).map((seed) => drawn(236, 118, (x, y) => (x * 7 + y * y + seed) % 3 === 0));
    const options = { format: "zpl", settings: { ...SETTINGS, dpi: 300 }, across: 3, gutterMm: 2.5 };
    const rows = decodeLabels("zpl", await exported([some[0], { ...some[1], copies: 2 }, some[2]], options));
    const white = drawn(236, 118, () => false);
    expect(rows.map(({ width }) => width)).toEqual([768, 768]);
    expect(rows.flatMap((row) => [0, 266, 531].map((left) => dots(partOf(row, left, 0, 236, 118))))).toEqual(
      [some[0], some[1], some[1], some[2], white, white].map(dots),
    );
    expect(partOf(rows[0], 236, 0, 30, 118).bits.some(Boolean)).toBe(false);
  });

  test.each([true, false])("the plugin fills each row however slowly labels come (status: %s)", async (status) => {
    const across = { across: 3, gutterMm: 1.5 };
    const { client, plugin, printer, printerId } = await setUp({
      printer: { language: "tspl", status },
      profile: across,
    });
    const { id } = await client.openJob(jobFor(printerId, 7));
    for (const index of range(0, 7)) await client.sendLabels(id, index, [numbered(index)]);
    expect((await plugin.until(id, status ? done : asking)).sent).toBe(7);
    await printer.waitForLabels(3);
    const file = await exported(labels(0, 7), { format: "tspl", settings: SETTINGS, ...across });
    expect(printer.labels).toEqual(decodeLabels("tspl", file));
    expect(printer.labels[0].settings).toMatchObject({ widthMm: 63, heightMm: 10 });
  });
});

describe("finishing", () => {
  const printed = async (format, finishing, more) => {
    const bytes = await exported(labels(0, 3), { format, settings: SETTINGS, finishing, ...more });
    return decodeLabels(format, bytes, more);
  };

  test.each([
    ["printer", {}, undefined, [false, false, false]],
    ["tear", { cutter: "off", peel: "off", tear: "on" }, "tear", [false, false, false]],
    ["peel", { cutter: "off", peel: "on" }, "peel", [false, false, false]],
    ["cut", { cutter: "1", peel: "off" }, "cut", [true, true, true]],
    ["cut-last", { cutter: "off", peel: "off" }, "cut", [false, false, true]],
  ])("%s in TSPL and ZPL", async (finishing, inTspl, inZpl, cuts) => {
    const tspl = await printed("tspl", finishing);
    const zpl = await printed("zpl", finishing);
    const { cutter, peel, tear } = tspl[0].settings;
    expect([{ cutter, peel, tear }, zpl[0].settings.finishing]).toEqual([inTspl, inZpl]);
    expect([tspl, zpl].map((each) => each.map(({ isCut }) => isCut))).toEqual([cuts, cuts]);
  });

  test("a Brother cuts each label, the last, or none, and a receipt printer each or the last", async () => {
    const ql = { model: "QL-800", settings: { ...SETTINGS, dpi: 300 } };
    const cuts = async (finishing) => {
      const [{ settings }] = await printed("brother-ql", finishing, ql);
      return [settings.cutsEach, settings.cutsLast];
    };
    expect([await cuts("printer"), await cuts("cut-last"), await cuts("tear")]).toEqual([
      [true, true],
      [false, true],
      [false, false],
    ]);
    const { printer, print } = await setUp({ printer: { language: "escpos" }, profile: { finishing: "cut" } });
    await (await print(3)).ended;
    await printer.atRest();
    expect(printer.cuts).toBe(3);
    await expect(printed("cpcl", "peel")).rejects.toThrow("cannot be told");
  });

  test.each(["tspl", "zpl"])("the plugin cuts a job's last label alone in %s", async (language) => {
    const { printer, print } = await setUp({ printer: { language }, profile: { finishing: "cut-last" } });
    await (await print(3)).ended;
    expect(printer.labels.map(({ isCut }) => isCut)).toEqual([false, false, true]);
  });
});

describe("RFID", () => {
  const epcOf = (index) => `3414257BF4000000000016A${index}`;

  /** The label at index 1 is a divider, and has no tag. */
  async function tagging(total, printerOptions, profile) {
    const desk = await setUp({ printer: { rfid: true, ...printerOptions }, profile });
    const request = jobFor(desk.printerId, total, { writesTags: true });
    const all = labels(0, total).map((label, index) => (index === 1 ? label : { ...label, epc: epcOf(index) }));
    await desk.client.openJob(request);
    return {
      ...desk,
      id: request.id,
      offerFrom: (first) => desk.client.sendLabels(request.id, first, all.slice(first)),
      until: (condition) => desk.plugin.until(request.id, condition),
      tags: () => desk.client.tags(request.id, 0, total),
      onPaper: () => desk.printer.labels.flatMap(({ tag }, index) => (tag ? [{ index, ...tag }] : [])),
    };
  }

  test("a label counts only with its tag read back, and what was read outlasts a restart", async () => {
    const { plugin, printer, offerFrom, until, tags, onPaper, out } = await tagging(4, {}, { tidBytes: 8 });
    printer.on("label", () => printer.printed === 2 && printer.voidNext(5));
    await offerFrom(0);
    expect(await until(stoppedBy("tag-void"))).toMatchObject({ confirmed: 2, sent: 3, voids: 3 });
    expect(await tags()).toEqual([{ index: 0, epc: epcOf(0), tid: "E280000000000001" }]);
    printer.set({ paused: false });
    expect(await until(done)).toMatchObject({ confirmed: 4, voids: 5 });
    await plugin.restart();
    expect([out(), await tags()]).toEqual([range(0, 4), onPaper()]);
    expect(onPaper().map(({ epc }) => epc)).toEqual([0, 2, 3].map(epcOf));
  });

  test("a void label that the printer drops is printed again", async () => {
    const { client, printer, id, offerFrom, until, tags, onPaper } = await tagging(1, { dropsVoidLabels: true });
    printer.voidNext(3);
    await offerFrom(0);
    expect(await until(({ status }) => status === "paused")).toMatchObject({ confirmed: 0, next: 0, question: null });
    await client.resume(id);
    await offerFrom(0);
    await until(done);
    expect([printer.printed, await tags()]).toEqual([1, onPaper()]);
  });

  test("nobody is asked about a void label when its job is cancelled", async () => {
    const { client, printer, id, offerFrom, until } = await tagging(1);
    printer.voidNext(3);
    await offerFrom(0);
    await until(stoppedBy("tag-void"));
    await client.cancel(id);
    expect(await until((job) => asking(job) || job.status === "cancelled")).toMatchObject({
      confirmed: 0,
      question: null,
    });
    expect(printer.held).toBe(0);
  });

  test("a label whose tag is not reported is left to the user", async () => {
    const { client, offerFrom, until, tags } = await tagging(1, { silentOnTags: true });
    await offerFrom(0);
    const asked = await until(asking);
    expect(asked).toMatchObject({ confirmed: 0, question: { reason: "tag-unread" } });
    await client.settle(asked, 1);
    expect(await tags()).toEqual([]);
  });

  test("no EPC is dropped in silence, or written twice", async () => {
    const { client, plugin, printer, printerId, id } = await tagging(2);
    const label = { ...numbered(0), epc: epcOf(0) };
    await expect(client.sendLabels(id, 0, [{ ...label, copies: 2 }])).rejects.toThrow("one copy");
    await expect(client.sendLabels(id, 0, [{ ...label, epc: "0".repeat(24) }])).rejects.toThrow("no EPC");
    await expect(feedJob(client, jobFor(printerId, 1), () => [label])).rejects.toThrow("writesTags");
    const plain = await plugin.addPrinter(printer, { rfid: false });
    await expect(client.openJob(jobFor(plain.id, 1, { writesTags: true }))).rejects.toThrow("not set up for RFID");
    for (const [format, changes, cause] of [
      ["tspl", {}, "Only ZPL"],
      ["pdf", {}, "Only ZPL"],
      ["zpl", { copies: 2 }, "one copy"],
      ["zpl", { epc: `+${epcOf(0).slice(1)}` }, "24 hex digits"],
    ]) {
      await expect(exported([{ ...label, ...changes }], { format, settings: SETTINGS })).rejects.toThrow(cause);
    }
  });
});
