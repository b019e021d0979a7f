// New elements: their first size, content and place.
import type { Box, Defaults, LabelElement, Symbology } from "../../../common/labels/types.ts";
import { LABEL_FIELDS } from "../../../common/printing/fields.ts";
import { type CommandContext, type Design, type Edit, type Item, nextId } from "./document.ts";
import { boxOf, inflate, overlap, round, union } from "./geometry.ts";
import { conform } from "./rules.ts";

export type NewKind = keyof Defaults["elements"];
export const CELL_KINDS = ["text", "barcode", "qrcode", "image"] as const;
export type CellKind = (typeof CELL_KINDS)[number];

/** It has as many digits as are typed, where the file format's default is three. */
export const NEW_SERIAL = { contentType: "serial", content: "No.001", degreeLength: 0 } as const;

const SAMPLES: Partial<Record<Symbology, string>> = {
  ean13: "690123456789",
  ean8: "6901234",
  upcA: "69012345678",
  upcE: "0123456",
  isbn: "978012345678",
  gs1128: "(10)012345678",
  itf14: "1234567890123",
};
export const barcodeSample = (symbology: Symbology): string => SAMPLES[symbology] ?? "12345678";

/** The field that a code on an asset's label usually holds. Other kinds have none, nor has a label for a spreadsheet. */
export function fieldForCode(kind: string, { language, columns }: CommandContext): string | undefined {
  if (kind !== "qrcode" && kind !== "barcode") return undefined;
  const name = LABEL_FIELDS[kind === "qrcode" ? "link" : "code"].name[language];
  return columns.includes(name) ? name : undefined;
}

function firstFontHeight({ labelWidth: width, labelHeight: height }: Design): number {
  if (width / height > 1.6) return 0.2 * height;
  return 0.1 * (height / width > 1.6 ? width : Math.min(width, height));
}

/** The file format's default breaks a line anywhere, also in the middle of an English word. */
function wrappingWords(element: LabelElement): LabelElement {
  return "autoReturn" in element ? { ...element, autoReturn: "word" } : element;
}

export function newCell(kind: CellKind, { defaults, link }: CommandContext): LabelElement {
  const content = { text: "", barcode: barcodeSample("code128"), qrcode: link, image: "" }[kind];
  return wrappingWords({ ...defaults.elements[kind], content, lockMovement: true, verAlignment: "center" });
}

function newElement(kind: NewKind, design: Design, around: CommandContext): LabelElement {
  const { text, barcode, qrcode, table, date, arcText } = around.defaults.elements;
  switch (kind) {
    case "text": {
      const fontHeight = firstFontHeight(design);
      return { ...text, fontHeight, width: 7 * fontHeight, height: (text.height * fontHeight) / text.fontHeight };
    }
    case "barcode":
      return { ...barcode, content: barcodeSample(barcode.symbology) };
    case "qrcode":
      return { ...qrcode, content: around.link };
    case "table": {
      const cells = Array.from({ length: table.rows * table.cols }, () => newCell("text", around));
      return { ...table, cells, rowHeight: Array(table.rows).fill(5), colWidth: Array(table.cols).fill(8) };
    }
    case "date": {
      const dateFormat = around.language === "zh" ? "yyyy年MM月dd日" : "yyyy-MM-dd";
      return { ...date, dateFormat, width: Math.min(32, design.labelWidth) };
    }
    case "arcText": {
      const side = Math.min(design.labelWidth, design.labelHeight);
      const size = side * (side > 50 ? 0.4 : 0.6);
      return { ...arcText, width: size, height: size, fontHeight: size / 6 };
    }
    default:
      return around.defaults.elements[kind];
  }
}

const EDGE = 2;
const CASCADE = 2;

/** The first free place, from the top left. A 2D code tries the centre first, and a full label gives the centre. */
function placeFor(element: LabelElement, design: Design, around: CommandContext): Box {
  const { width, height } = element;
  const roomX = design.labelWidth - width;
  const roomY = design.labelHeight - height;
  const taken = design.elements.map((item) => inflate(boxOf(item, around.measures), 1));
  const isFree = (box: Box): boolean => !taken.some((other) => overlap(box, other));
  const centre = { x: Math.max(0, roomX / 2), y: Math.max(0, roomY / 2), width, height };
  if (element.kind === "qrcode" && isFree(centre)) return centre;
  const step = (room: number): number => Math.max(1, Math.ceil(room / 60));
  for (let y = EDGE; y <= roomY - EDGE; y += step(roomY)) {
    for (let x = EDGE; x <= roomX - EDGE; x += step(roomX)) {
      if (isFree({ x, y, width, height })) return { x, y, width, height };
    }
  }
  return centre;
}

/** Adds elements in front and selects them. They shift together until none starts where another one does. */
export function insert(edit: Edit, elements: readonly LabelElement[]): Edit {
  const { design } = edit;
  const corner = (x: number, y: number): string => `${round(x)},${round(y)}`;
  const taken = new Set(design.elements.map(({ x, y }) => corner(x, y)));
  let shift = 0;
  while (elements.some(({ x, y }) => taken.has(corner(x + shift, y + shift)))) shift += CASCADE;
  const zIndex = Math.max(0, ...design.elements.map((item) => item.zIndex));
  const first = nextId(design);
  const added = elements.map((element, index): Item => {
    const place = { x: element.x + shift, y: element.y + shift };
    return conform({ ...element, ...place, zIndex, lockMovement: false, id: first + index });
  });
  return {
    design: { ...design, elements: [...design.elements, ...added] },
    selection: { ids: added.map(({ id }) => id) },
  };
}

/** `properties` are those that the user has already chosen, such as a picture or a column. */
export function add(edit: Edit, kind: NewKind, around: CommandContext, properties: Partial<LabelElement> = {}): Edit {
  const { design } = edit;
  const element = { ...wrappingWords(newElement(kind, design, around)), ...properties } as LabelElement;
  const mirrorMode = design.mirrorMode === "none" ? element.mirrorMode : design.mirrorMode;
  return insert(edit, [{ ...element, ...placeFor(element, design, around), mirrorMode }]);
}

/** As `insert`, but what comes from a larger label is brought onto this one. */
export function paste(edit: Edit, elements: readonly LabelElement[]): Edit {
  if (elements.length === 0) return edit;
  const { x, y } = union(elements);
  const dx = x >= edit.design.labelWidth ? EDGE - x : 0;
  const dy = y >= edit.design.labelHeight ? EDGE - y : 0;
  return insert(
    edit,
    elements.map((element) => ({ ...element, x: element.x + dx, y: element.y + dy })),
  );
}
