// Random documents with every kind of element, for property tests.
import fc from "fast-check";
import { embedPicture, labelDefaults } from "../../web/common/labels/node.ts";

const pick = fc.constantFrom;
const mm = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((microns) => microns / 1000);
const rarely = fc.nat(3).map((number) => number === 0);
const words = ["资产", "A-01", " ", "\n", "\r\n", "，", "<&>", '"', "]]>", "\x1d", "\t", "é", "12345678", "[编码]"];
const text = fc.array(pick(...words), { maxLength: 6 }).map((pieces) => pieces.join(""));
const align = pick("start", "center", "end", "stretch");
const gif = Buffer.from("R0lGODlhAgACAIAAAAAAAP///yH5BAAAAAAALAAAAAACAAIAAAIDRAIFADs=", "base64");

const frame = {
  orientation: pick(0, 90, 180, 270),
  mirrorMode: pick("none", "both", "mirrorOnly"),
  printing: rarely.map((off) => !off),
  antiColor: rarely,
  drawColorHex: pick("", "", "ffffff", "ed1c24"),
  zIndex: fc.integer({ min: -1, max: 1 }),
};
const source = {
  content: text,
  contentType: pick("typed", "serial", "column"),
  dataColumnName: pick("编码", "№[编码]"),
};
const placed = { horAlignment: align, verAlignment: align, padding: pick([], [0.5, 2]) };
const font = { fontHeight: mm(1, 5), fontStyle: fc.nat(15), charSpace: mm(0, 1) };
const flow = {
  autoReturn: pick("none", "character", "word"),
  autoHeight: fc.boolean(),
  verDisplay: rarely,
  lineSpace: fc.record({ unit: pick("lines", "mm"), value: mm(0, 2) }, { noNullPrototype: true }),
};
const picture = { content: pick(embedPicture(gif, "gif"), ""), tile: fc.boolean(), threshold: fc.nat(255), ...placed };

const own = {
  text: { ...source, ...placed, ...font, ...flow },
  barcode: { ...source, ...placed, ...font, symbology: pick("code128", "ean13", "code39", "itf14"), flags: fc.nat(7) },
  qrcode: {
    ...source,
    ...placed,
    symbology: pick("qr", "pdf417", "dataMatrix", "gridMatrix"),
    zoneSize: pick(0, 2, 4),
  },
  image: { ...picture, colorMode: pick("original", "gray", "blackWhite", "halftone") },
  logo: picture,
  rectangle: { shape: pick("rectangle", "rounded", "ellipse", "circle"), filled: fc.boolean(), lineWidth: mm(0, 2) },
  line: { lineType: pick("solid", "dashed"), dashGap: mm(0, 2) },
  date: { ...placed, ...font, ...flow, dateOffset: fc.integer({ min: -999, max: 999 }), timeFormat: pick("", "HH:mm") },
  arcText: { ...source, ...font },
};

export async function documents() {
  const defaults = await labelDefaults();
  const element = (kind, box, properties = own[kind]) =>
    fc.record({ ...frame, ...box, ...properties }).map((chosen) => ({ ...defaults.elements[kind], ...chosen }));
  const box = { x: mm(-5, 35), y: mm(-5, 25), width: mm(0, 30), height: mm(0, 20) };
  const none = { width: pick(0), height: pick(0) };
  const table = element("table", box, {
    rows: fc.integer({ min: 1, max: 3 }),
    cols: fc.integer({ min: 1, max: 3 }),
    rowHeight: fc.array(mm(0, 9), { maxLength: 3 }),
    group: pick([], [{ row: 0, col: 0, rowSpan: 2, colSpan: 2 }]),
    cells: fc.array(fc.oneof(...["text", "barcode", "qrcode", "image"].map((kind) => element(kind, none))), {
      maxLength: 9,
    }),
  });
  const label = fc.record({
    templateId: pick("A"),
    version: pick("1.3", "1.4"),
    labelName: text,
    labelWidth: mm(10, 50),
    labelHeight: mm(10, 40),
    printOrientation: frame.orientation,
    printHorOffset: mm(-2, 2),
    printDarkness: pick(null, 0, 14),
    mirrorMode: pick("none", "none", "both"),
    mirrorPrint: rarely,
    horFlip: rarely,
    antiColor: rarely,
    autoHeight: rarely,
    autoCenter: rarely,
    margin: pick([], [1, 2]),
    elements: fc.array(fc.oneof(table, ...Object.keys(own).map((kind) => element(kind, box))), { maxLength: 8 }),
  });
  return label.map((chosen) => ({ ...defaults.document, ...chosen }));
}
