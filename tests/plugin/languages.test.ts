import { createRequire } from "node:module";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { encodePng } from "../../web/common/labels/export.ts";
import { PRINTER_LANGUAGES } from "../../web/common/plugin/index.ts";
import { decodeLabels } from "../support/plugin.ts";
import { asking, dots, exported, fromPng, labels, numbered, patterned, SETTINGS, setUp } from "./labels.ts";

const settingsFor = ({ width, height }) => ({ widthMm: width / 8, heightMm: height / 8, dpi: 203 });
/** 4 × 6 inches needs bands in every language, and 265 mm is the widest label. */
const LARGE = [
  [813, 1219, 1],
  [2120, 400, 2],
];
const sizes = fc.tuple(fc.integer({ min: 1, max: 700 }), fc.integer({ min: 1, max: 300 }), fc.nat(1e6));

describe.each(PRINTER_LANGUAGES)("%s", (format) => {
  const asPrinted = (label) =>
    dots({ ...label, width: format === "escpos" ? Math.ceil(label.width / 8) * 8 : label.width });

  test("gives the same dots back at any size", async () => {
    const roundTrip = fc.asyncProperty(sizes, async (size) => {
      const label = patterned(...size);
      const bytes = await exported([label], { format, settings: settingsFor(label) });
      expect(decodeLabels(format, bytes).map(dots)).toEqual([asPrinted(label)]);
    });
    await fc.assert(roundTrip, { seed: 7, numRuns: 40, examples: LARGE.map((size) => [size]) });
  });

  test("prints copies, follows a label that grew, and never prints a row's padding", async () => {
    const first = patterned(157, 80, 1);
    const taller = patterned(157, 131, 2);
    const dirty = { ...first, bits: first.bits.map((byte, at) => (at % 20 === 19 ? byte | 7 : byte)), copies: 3 };
    const bytes = await exported([dirty, taller], { format, settings: settingsFor(first) });
    expect(decodeLabels(format, bytes).map(dots)).toEqual([first, first, first, taller].map(asPrinted));
  });

  test("carries the stock, darkness and speed, or leaves the printer's own", async () => {
    const told = async (more) => {
      const bytes = await exported([numbered(1)], { format, settings: { ...SETTINGS, ...more } });
      return decodeLabels(format, bytes)[0].settings;
    };
    const [darkest, fastest] = { tspl: [15, 6], zpl: [30, 6], escpos: [6, 9], cpcl: [200, 5] }[format];
    expect(await told({ gapType: "gap", darkness: 14, speed: 4 })).toMatchObject({
      gapType: "gap",
      darkness: darkest,
      speed: fastest,
    });
    expect((await told({ gapType: "mark" })).gapType).toBe(format === "escpos" ? "gap" : "mark");
    expect((await told({ gapType: "hole" })).gapType).toBe("gap");
    const { gapType, darkness, speed } = await told({ gapType: "continuous", darkness: null });
    expect([gapType, darkness, speed]).toEqual(["continuous", undefined, undefined]);
  });

  test("is the same in a file as from the plugin", async () => {
    const { printer, print } = await setUp({ printer: { language: format, status: false } });
    const settings = { ...SETTINGS, gapType: "gap", gapMm: 2.5, darkness: 9, speed: 1 };
    await (await print(1, { settings })).until(asking);
    expect(printer.received()).toEqual(await exported(labels(0, 1), { format, settings }));
  });
});

test("ZPL draws the same dots in zpl-renderer-js", async () => {
  // Imported, its 9 MB would first be transformed by Vite.
  const { api } = await createRequire(import.meta.url)("zpl-renderer-js").ready;
  for (const label of [patterned(157, 80, 3), ...LARGE.map((size) => patterned(...size))]) {
    const zpl = await exported([label], { format: "zpl", settings: settingsFor(label) });
    const png = await api.zplToBase64Async(zpl.toString(), label.width / 8, label.height / 8, 8);
    expect(dots(fromPng(Buffer.from(png, "base64")))).toEqual(dots(label));
  }
});

test("ZPL first undoes another program's settings, and ESC/POS feeds its last label out", async () => {
  const zpl = await exported(labels(0, 2), { format: "zpl", settings: SETTINGS });
  expect(zpl.toString().match(/\^(MU|MC|JM|GF|XZ)/g)).toEqual(["^MU", "^MC", "^JM", "^XZ", "^GF", "^XZ", "^GF", "^XZ"]);
  const escpos = await exported(labels(0, 2), { format: "escpos", settings: { ...SETTINGS, gapType: "gap" } });
  expect(escpos.subarray(-6).toString("hex")).toBe("1d0c1d564200");
});

test("TSPL is told no gap above its limit", async () => {
  const bytes = await exported(labels(0, 1), { format: "tspl", settings: { ...SETTINGS, gapType: "gap", gapMm: 40 } });
  expect(decodeLabels("tspl", bytes)[0].settings.gapMm).toBe(25.4);
});

test.each([
  ["gap", 60, 68],
  ["mark", 60, 68],
  ["gap", 75, 75],
  ["continuous", 60, 80],
])("on %s stock, a CPCL picture with ink in %i of 80 rows is %i high", async (gapType, inked, height) => {
  const label = { width: 160, height: 80, bits: new Uint8Array(1600).fill(1, 0, inked * 20) };
  const bytes = await exported([label], { format: "cpcl", settings: { ...SETTINGS, gapType } });
  expect(decodeLabels("cpcl", bytes).map(dots)).toEqual([
    dots({ width: 160, height, bits: label.bits.slice(0, height * 20) }),
  ]);
});

test("PNG and PBM hold the same dots", async () => {
  const label = patterned(157, 80, 4);
  for (const bitDepth of [1, 8]) expect(dots(fromPng(await encodePng(label, 203, { bitDepth })))).toEqual(dots(label));
  const image = Buffer.concat([Buffer.from("P4\n157 80\n"), label.bits]);
  expect(await exported([{ ...label, copies: 2 }], { format: "pbm", settings: SETTINGS })).toEqual(
    Buffer.concat([image, image]),
  );
});

test.each([
  [[{ ...numbered(1), height: 81 }], {}, "no label of 160 × 81"],
  [[{ ...numbered(1), copies: 0 }], {}, "copies"],
  [[], { settings: { ...SETTINGS, darkness: 15 } }, "darkness must be 0 to 14"],
  [[], { format: "pdf" }, "at least one label"],
])("an export refuses bad input and says why (%#)", async (pages, options, cause) => {
  await expect(exported(pages, { format: "zpl", settings: SETTINGS, ...options })).rejects.toThrow(cause);
});
