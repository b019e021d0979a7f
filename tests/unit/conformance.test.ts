// Every symbology, as the wasm engine paints it, read back by decoders that we did not write.
// crates/label-core/tests/codes compares the encoders with zint module for module.
import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openLabel } from "../../web/common/labels/node.ts";
import { scan, toPbm } from "../support/scan.ts";

const PLACEMENTS = [203, 300, 600].flatMap((dpi) => [0, 90, 180, 270].map((turn) => ({ dpi, turn })));
const matching = (pattern) => fc.stringMatching(pattern, { size: "medium" });
const ASCII = fc.string({ unit: "binary-ascii", minLength: 3, maxLength: 9 });
const ANY_TEXT = fc.oneof(
  fc.string({ unit: "grapheme-ascii", minLength: 1, maxLength: 40, size: "max" }),
  matching(/^([0-9]{1,16}|[A-Z]{1,6}|[a-z]{1,3}|[资产编码笔记本é°한]{1,3}|[-;:/\n\t]){1,6}$/),
  fc.string({ unit: "grapheme", minLength: 1, maxLength: 8 }),
);

/** The pages of `count` contents at one placement. A barcode's box is 70 × 12 mm, any other 36 × 24. */
async function* painted(tag, properties, contents, { dpi, turn }, count) {
  const size = tag === "Barcode" ? [70, 12] : [36, 24];
  const [width, height] = turn % 180 ? size.toReversed() : size;
  const all = { x: 8, y: 8, width, height, orientation: turn, contentType: 2, dataColumnName: "value", ...properties };
  const element = Object.entries(all).map(([name, value]) => `<${name}>${value}</${name}>`);
  const label = await openLabel(
    `<LPAPI><labelWidth>${width + 16}</labelWidth><labelHeight>${height + 16}</labelHeight>
      <Page><${tag}>${element.join("")}</${tag}></Page></LPAPI>`,
    { dpi },
  );
  const values = fc.sample(
    contents.filter((text) => text.trim() !== ""),
    { seed: dpi + turn, numRuns: count },
  );
  for await (const page of label.render(values.map((value) => ({ value })))) {
    const value = values[page.index];
    expect(page.failed, JSON.stringify([value, page.warnings])).toBe(false);
    yield { page, value, place: `${JSON.stringify(value)} at ${dpi} dpi, ${turn}°` };
  }
  label.close();
}

const same = (value) => value;
const checked = (digits) =>
  digits +
  ((10 - ([...digits].reduceRight((sum, digit, at) => sum + digit * ((digits.length - at) % 2 ? 3 : 1), 0) % 10)) % 10);
/** zxing gives every retail code as thirteen digits. */
const upcE = ([system, a, b, c, d, e, last]) => checked(`0${system}${a}${b}${c}${d}${e}0000${last}`);

describe("zxing reads", () => {
  test.each([
    [
      "Code 128",
      "Barcode",
      { type: 28 },
      "Code128",
      fc.oneof(ASCII, matching(/^[A-Z]{2}[0-9]{1,9}-[0-9]{1,7}$/)),
      same,
    ],
    ["the automatic type", "Barcode", { type: 60 }, "Code128", ASCII, same],
    [
      "GS1-128",
      "Barcode",
      { type: 35 },
      "Code128",
      matching(/^\(10\)[A-Z0-9]{1,3}\(17\)261231\(21\)[0-9]{1,5}$/),
      same,
    ],
    ["EAN-13", "Barcode", { type: 22 }, "EAN13", matching(/^[1-8][0-9]{11}$/), checked],
    ["EAN-8", "Barcode", { type: 23 }, "EAN8", matching(/^[0-9]{7}$/), checked],
    ["UPC-A", "Barcode", { type: 20 }, "UPCA", matching(/^[0-9]{11}$/), (value) => checked(`0${value}`)],
    ["UPC-E", "Barcode", { type: 21 }, "UPCE", matching(/^[01][0-9]{5}[5-9]$/), upcE],
    ["ISBN", "Barcode", { type: 29 }, "EAN13", matching(/^97[89][0-9]{9}$/), checked],
    ["Code 39", "Barcode", { type: 24 }, "Code39Std", matching(/^[0-9A-Z][-0-9A-Z. $/+%]{2,12}[0-9A-Z]$/), same],
    ["extended Code 39", "Barcode", { type: 30 }, "Code39Ext", matching(/^[a-z][ -~]{1,7}[!-~]$/), same],
    ["Code 93", "Barcode", { type: 27 }, "Code93", ASCII, same],
    ["Codabar", "Barcode", { type: 26 }, "Codabar", matching(/^[A-D][-0-9$:/.+]{3,14}[A-D]$/), same],
    ["ITF", "Barcode", { type: 25 }, "ITF", matching(/^([0-9]{2}){3,6}$/), same],
    ["ITF-14", "Barcode", { type: 31 }, "ITF", matching(/^[0-9]{13}$/), checked],
    ["QR", "Qrcode", { type: 0 }, "QRCode", ANY_TEXT, same],
    ["QR with every option", "Qrcode", { eccLevel: 3, version: 7, mask: 5, zoneSize: 4 }, "QRCode", ANY_TEXT, same],
    ["PDF417", "Qrcode", { type: 1 }, "PDF417", ANY_TEXT, same],
    ["Data Matrix", "Qrcode", { type: 2, dmCodeShape: 1 }, "DataMatrix", ANY_TEXT, same],
    [
      "rectangular Data Matrix",
      "Qrcode",
      { type: 2, dmCodeShape: 2 },
      "DataMatrix",
      matching(/^[ -~资产]{1,14}$/),
      same,
    ],
  ])("%s", async (_, tag, properties, format, contents, expected) => {
    for (const placement of PLACEMENTS) {
      for await (const { page, value, place } of painted(
        tag,
        properties,
        contents,
        placement,
        placement.dpi === 203 ? 6 : 2,
      )) {
        const textMode = properties.type === 35 ? "HRI" : "Plain";
        expect(await scan(page, { formats: [format], textMode }), place).toEqual([expected(value)]);
      }
    }
  });
});

test.each([
  ["zbar", "Code 128", "Barcode", { type: 28 }, matching(/^[!-~]{4,12}$/)],
  ["zbar", "QR", "Qrcode", { type: 0 }, matching(/^[!-~资产编码]{1,30}$/)],
  ["dmtx", "Data Matrix", "Qrcode", { type: 2 }, matching(/^[!-~]{1,30}$/)],
])("%s reads %s", async (reader, _, tag, properties, contents) => {
  const [program, ...args] =
    reader === "zbar" ? ["zbarimg", "-q", "--raw", "--nodbus", "pbm:-"] : ["dmtxread", "-N1", "-n"];
  for (const placement of PLACEMENTS) {
    for await (const { page, value, place } of painted(tag, properties, contents, placement, 1)) {
      expect(execFileSync(program, args, { input: toPbm(page) }).toString(), place).toBe(`${value}\n`);
    }
  }
});

/** Rows of 0 and 1: the ink of a page, turned back upright. */
function uprightInk({ width, height, bits }, turn) {
  const dot = (x, y) => (bits[y * Math.ceil(width / 8) + (x >> 3)] >> (7 - (x & 7))) & 1;
  const at = {
    0: dot,
    90: (x, y) => dot(width - 1 - y, x),
    180: (x, y) => dot(width - 1 - x, height - 1 - y),
    270: (x, y) => dot(y, height - 1 - x),
  }[turn];
  const [across, down] = turn % 180 ? [height, width] : [width, height];
  const rows = Array.from({ length: down }, (_, y) =>
    Array.from({ length: across }, (_, x) => at(x, y)).join(""),
  ).filter((row) => row.includes("1"));
  const left = Math.min(...rows.map((row) => row.indexOf("1")));
  return rows.map((row) => row.slice(left, row.lastIndexOf("1") + 1));
}

test.each([
  [
    "Grid Matrix",
    "Qrcode",
    { type: 3 },
    "GRIDMATRIX",
    matching(/^([资产编码笔记本电脑]{1,20}|ZC20[0-9]{2}-[0-9]{7})$/),
  ],
  ["China Post", "Barcode", { type: 32, flags: 0 }, "C25LOGIC", matching(/^[0-9]{1,13}$/)],
  ["Matrix 2 of 5", "Barcode", { type: 33, flags: 0 }, "C25STANDARD", matching(/^[0-9]{1,13}$/)],
  ["Industrial 2 of 5", "Barcode", { type: 34, flags: 0 }, "C25IND", matching(/^[0-9]{1,13}$/)],
])("%s, which no decoder reads, is zint's on whole dots", async (_, tag, properties, name, contents) => {
  for (const placement of PLACEMENTS) {
    for await (const { page, value, place } of painted(tag, properties, contents, placement, 1)) {
      const dump = execFileSync("zint", ["-b", name, "--dump", "-d", value]).toString().trim().split("\n");
      const modules = dump.map((row) =>
        row.replace(/\w ?/g, (digit) => Number.parseInt(digit, 16).toString(2).padStart(4, "0")).replace(/0+$/, ""),
      );
      const ink = uprightInk(page, placement.turn);
      const dots = ink[0].length / modules[0].length;
      const tall = tag === "Barcode" ? ink.length : dots;
      expect(ink, place).toEqual(
        modules.flatMap((row) => Array(tall).fill(row.replace(/./g, (module) => module.repeat(dots)))),
      );
    }
  }
});
