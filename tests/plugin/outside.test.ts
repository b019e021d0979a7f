// Brother's, DYMO's and NIIMBOT's bytes, held against programs that other people wrote.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { ensureOutsideDecoders } from "../../scripts/lib/outside-decoders.mjs";
import { encodePng, findModel, PRINTER_MODELS, rollsOf } from "../../web/common/labels/export.ts";
import { printableArea } from "../../web/common/labels/printable.ts";
import { profileFor } from "../../web/common/plugin/catalogue.ts";
import { niimbluelib } from "../support/niimbluelib.ts";
import { decodeLabels } from "../support/plugin.ts";
import { dots, drawn, exported, fromPng, partOf, patterned, scratch, turned } from "./labels.ts";

let folders = null;
beforeAll(() => {
  folders = ensureOutsideDecoders();
});

async function python(cwd, ...args) {
  const options = { cwd, env: { ...process.env, PYTHONPATH: folders.python }, maxBuffer: 1 << 24 };
  return (await promisify(execFile)("python3", args, options)).stdout;
}

/** Labels of this size in mm, for this model. */
function fileFor(name, roll, [widthMm, heightMm], labels, more) {
  const { id, language, dpi } = findModel(name);
  return exported(labels, { format: language, model: id, roll, settings: { widthMm, heightMm, dpi, ...more } });
}

/** The picture in the middle of a white label of this size in mm. */
function framed(picture, sizeMm, dpi) {
  const [width, height] = sizeMm.map((mm) => Math.round((mm * dpi) / 25.4));
  return partOf(picture, -((width - picture.width) >> 1), -((height - picture.height) >> 1), width, height);
}

test("brother_ql reads a QL's file as the label's dots, where its own encoder puts them", async () => {
  const cases = [
    { model: "QL-820NWB", roll: "62x29", size: [62, 29], printable: [696, 271] },
    { model: "QL-700", roll: "29x90", size: [90, 29], printable: [991, 306], isTurned: true },
    { model: "QL-500", roll: "38", size: [38, 30], printable: [413, 354] },
    { model: "QL-1060N", roll: "102x51", size: [102, 51], printable: [1164, 526] },
  ];
  const check = async ({ model, roll, size, printable, isTurned }) => {
    const dir = scratch();
    const picture = patterned(...printable, 5);
    const ours = await fileFor(model, roll, size, [framed(picture, size, 300)]);
    writeFileSync(join(dir, "ours.bin"), ours);
    await python(dir, "-m", "brother_ql.brother_ql_analyse", "ours.bin");
    writeFileSync(join(dir, "in.png"), await encodePng(isTurned ? turned(picture) : picture, 300));
    await python(
      dir,
      "-m",
      "brother_ql.brother_ql_create",
      "--model",
      model,
      "--label-size",
      roll,
      "in.png",
      "theirs.bin",
    );
    const theirs = readFileSync(join(dir, "theirs.bin"));
    const [expected] = decodeLabels("brother-ql", theirs, { model });
    expect(expected.bits.some(Boolean)).toBe(true);
    expect(dots(fromPng(readFileSync(join(dir, "label0001.png")))), model).toEqual(dots(expected));
    const mediaCommand = (bytes) => bytes.subarray(bytes.indexOf("\x1biz")).subarray(0, 13);
    expect(mediaCommand(ours)).toEqual(mediaCommand(theirs));
  };
  await Promise.all(cases.map(check));
});

const PTOUCH_WRITER = `
import sys, ptouch
from PIL import Image
class File(ptouch.Connection):
    def connect(self, printer): pass
    def close(self): pass
    def write(self, data): open("theirs.bin", "ab").write(data)
printer, tape = (getattr(ptouch, name) for name in sys.argv[1:])
printer(File(), use_compression=True).print(ptouch.Label(Image.open("in.png"), tape))
`;

test.each([
  ["PT-P750W", 12, 70],
  ["PT-P900W", 36, 454],
])("a %s gets the same dots from us as from the package ptouch", async (model, tape, printable) => {
  const dir = scratch();
  const { dpi } = findModel(model);
  const picture = patterned(2 * dpi, printable, 6);
  writeFileSync(join(dir, "in.png"), await encodePng(picture, dpi));
  await python(dir, "-c", PTOUCH_WRITER, model.replace("-", ""), `Tape${tape}mm`);
  const ours = await fileFor(model, undefined, [50.8, tape], [framed(picture, [50.8, tape], dpi)]);
  const read = (bytes) =>
    decodeLabels("brother-ql", bytes, { model }).map((label) => [dots(label), label.settings.widthMm]);
  expect(read(ours)).toEqual(read(readFileSync(join(dir, "theirs.bin"))));
});

test("InvenTree's DYMO reader gives a 450's dots back, and our own a 550's", async () => {
  const dir = scratch();
  const label = drawn(1051, 331, (x, y) => (x * x + y * 3) % 7 < 3);
  const expected = dots(partOf(turned(label), 0, 0, 336, 1051));
  writeFileSync(join(dir, "ours.bin"), await fileFor("450", undefined, [89, 28], [label]));
  const text = await python(dir, join(folders.python, "inventree_dymo/dymo_to_png.py"), "ours.bin", "text");
  const rows = text.split("\n").filter((line) => /^[# ]+$/.test(line));
  expect(dots(drawn(rows[0].length, rows.length, (x, y) => rows[y][x] === "#"))).toEqual(expected);
  const twice = await fileFor("550", undefined, [89, 28], [{ ...label, copies: 2 }]);
  expect(decodeLabels("dymo", twice, { model: "550" }).map(dots)).toEqual([expected, expected]);
});

const DYMO_550_WRITER = `
import sys, types
sys.path.insert(0, sys.argv[1])
from inventree_dymo.conn import Conn
from PIL import Image
with open("theirs.bin", "wb") as file:
    printer = Conn("", 0)
    printer.print_socket = types.SimpleNamespace(sendall=file.write)
    for index in range(2): printer.send_label(index, Image.open("in.png"))
`;

test("a 550 gets the same labels from us as from InvenTree's driver, byte for byte", async () => {
  const dir = scratch();
  const label = drawn(1051, 331, (x, y) => (x * x + y * 3) % 7 < 3);
  writeFileSync(join(dir, "in.png"), await encodePng(label, 300));
  await python(dir, "-c", DYMO_550_WRITER, folders.dymo550);
  // The last label's feed is the job's business.
  const theirs = readFileSync(join(dir, "theirs.bin")).subarray(0, -2);
  const ours = await fileFor("550", undefined, [89, 28], [{ ...label, copies: 2 }]);
  expect(theirs.length).toBeGreaterThan(2 * label.bits.length);
  expect(ours.includes(theirs)).toBe(true);
});

test.each(PRINTER_MODELS.filter(({ language }) => language === "niimbot"))(
  "a $id gets the very packets that niimbluelib would send",
  async ({ id, headWidthMm }) => {
    const library = niimbluelib();
    const model = library.modelsLibrary.find((each) => each.model === id);
    expect(headWidthMm * 8).toBe(model.printheadPixels);
    const side = model.printheadPixels - 3;
    const label = model.printDirection === "left" ? patterned(450, side, 7) : patterned(side, 450, 7);
    // Rows with few dots have a packet of their own.
    const stride = Math.ceil(label.width / 8);
    const sparse = { ...label, bits: label.bits.map((byte, at) => (at % (stride * 17 + 1) === 0 ? byte : 0)) };
    const theirs = [];
    const sendAll = async (packets) => theirs.push(...packets);
    const connection = { sendAll, getClient: () => ({ getModelMetadata: () => model }) };
    for (const { width, height, bits } of [label, sparse]) {
      const getPixelColor = (column, row, direction) => {
        const [x, y] = direction === "left" ? [row, height - 1 - column] : [column, row];
        return bits[y * stride + (x >> 3)] & (0x80 >> (x & 7)) ? 0 : 0xffffff;
      };
      const source = { width, height, getPixelColor };
      const image = library.ImageEncoder.encode(source, library.PageColorType.SingleColor, model.printDirection);
      const task = new library.printTasks[library.findPrintTask(id)](connection, { density: model.densityDefault });
      await task.printInit();
      await task.printPage(image);
      theirs.push(library.PacketGenerator.printEnd());
    }
    const ours = await fileFor(id, undefined, [label.width / 8, label.height / 8], [label, sparse]);
    const inHex = (packets) => packets.map((packet) => Buffer.from(packet.toBytes()).toString("hex"));
    expect(inHex(library.PacketParser.parsePacketBundle(new Uint8Array(ours)))).toEqual(inHex(theirs));
  },
);

test("on each roll of a Brother or a DYMO, either way round, every printable dot comes out", async () => {
  const blackDots = ({ bits }) =>
    bits.reduce((sum, byte) => sum + (byte ? byte.toString(2).replaceAll("0", "").length : 0), 0);
  for (const model of ["QL-800", "QL-1100", "PT-P700", "PT-P900", "450", "5XL"].map(findModel)) {
    for (const [at, { id, widthMm, lengthMm }] of rollsOf(model).entries()) {
      const size = at % 2 === 0 ? [widthMm, lengthMm ?? 5] : [lengthMm ?? widthMm + 5, widthMm];
      const area = await printableArea(profileFor(model, id), { widthMm: size[0], heightMm: size[1] });
      const [width, height, inkWidth, inkHeight] = [
        ...size,
        Math.min(area.widthMm, size[0]),
        Math.min(area.heightMm, size[1]),
      ].map((mm) => Math.round((mm * model.dpi) / 25.4));
      const stride = Math.ceil(width / 8);
      const bits = new Uint8Array(stride * height);
      for (const x of [0, inkWidth - 1].map((offset) => ((width - inkWidth) >> 1) + offset)) {
        for (const y of [0, inkHeight - 1])
          bits[(((height - inkHeight) >> 1) + y) * stride + (x >> 3)] |= 0x80 >> (x & 7);
      }
      const bytes = await fileFor(model.id, id, size, [{ width, height, bits }]);
      expect(decodeLabels(model.language, bytes, { model: model.id }).map(blackDots), `${model.id} ${id}`).toEqual([4]);
    }
  }
});
