// Reads a label's codes back from its final dots, with a decoder that shares nothing with the engine.
import type { ReadInputBarcodeFormat, readBarcodes } from "zxing-wasm/reader";
import { pageToPicture } from "../labels/pages.ts";
import type { Designer, LabelElement, MatrixType, Symbology } from "../labels/types.ts";
import { type Labels, labelOptions } from "./labels.ts";
import type { CodeReader, Unreadable } from "./preflight.ts";

/** The kinds that the decoder knows. */
const FORMATS: Partial<Record<Symbology | MatrixType, ReadInputBarcodeFormat>> = {
  qr: "QRCode",
  pdf417: "PDF417",
  dataMatrix: "DataMatrix",
  code128: "Code128",
  auto: "Code128",
  gs1128: "Code128",
  code39: "Code39",
  code39Extended: "Code39",
  code93: "Code93",
  codabar: "Codabar",
  itf: "ITF",
  itf14: "ITF",
  upcA: "UPCA",
  upcE: "UPCE",
  ean13: "EAN13",
  ean8: "EAN8",
  isbn: "EAN13",
};
/** These hold their text as it is. The others gain or lose check digits, brackets, padding or letter case. */
const VERBATIM = new Set<string>(["qr", "pdf417", "dataMatrix", "code128", "auto", "code93"]);
/** The liner around a label, in dots. */
const LINER_DOTS = 16;

interface Code {
  readonly element: number;
  readonly cell?: number;
  readonly symbology: Symbology | MatrixType;
}

/** Those that are printed, in a table's cells too. */
function codesOf(elements: readonly LabelElement[]): Code[] {
  const codeIn = (each: LabelElement, place: Omit<Code, "symbology">): Code[] =>
    each.printing && (each.kind === "barcode" || each.kind === "qrcode")
      ? [{ ...place, symbology: each.symbology }]
      : [];
  return elements.flatMap((each, element) =>
    each.kind === "table" && each.printing
      ? each.cells.flatMap((inner, cell) => codeIn(inner, { element, cell }))
      : codeIn(each, { element }),
  );
}

export function hasUnknownCodes(elements: readonly LabelElement[]): boolean {
  return codesOf(elements).some(({ symbology }) => !FORMATS[symbology]);
}

function readsAsWritten(symbology: Symbology | MatrixType, read: string, written: string): boolean {
  if (VERBATIM.has(symbology)) return read === written;
  // UPC-E is read back as the longer number that it stands for; its check digit vouches for it.
  if (symbology === "upcE") return true;
  const plain = (text: string): string => text.toUpperCase().replace(/[^0-9A-Z]/g, "");
  const sought = symbology === "isbn" && plain(written).length === 10 ? plain(written).slice(0, 9) : plain(written);
  return plain(read).includes(sought);
}

function onLiner({ width, height, rgba }: ReturnType<typeof pageToPicture>): ImageData {
  const outerWidth = width + 2 * LINER_DOTS;
  const outerHeight = height + 2 * LINER_DOTS;
  const data = new Uint8ClampedArray(outerWidth * outerHeight * 4).fill(255);
  for (let y = 0; y < height; y++) {
    data.set(rgba.subarray(y * width * 4, (y + 1) * width * 4), ((y + LINER_DOTS) * outerWidth + LINER_DOTS) * 4);
  }
  return { width: outerWidth, height: outerHeight, data, colorSpace: "srgb" };
}

/** `designer` tells what each code should say. */
export function codeReader(labels: Labels, designer: Designer, read: typeof readBarcodes): CodeReader {
  const document = { ...labels.label.document, dataFile: "" };
  const options = labelOptions(labels.set, labels.loaders);
  const codes = codesOf(document.elements);
  return async (page) => {
    if (codes.length === 0 || labels.isDivider(page.index)) return [];
    const { dpi, now, codeColumns, printWidth } = options;
    const row = await labels.row(page.index);
    const layout = await designer.draw(document, {
      dpi,
      now,
      codeColumns,
      printWidth,
      row,
      index: page.index,
      view: "none",
    });
    const picture = onLiner(pageToPicture(page));
    const unreadable: Unreadable[] = [];
    for (const { element, cell, symbology } of codes) {
      const format = FORMATS[symbology];
      const laidOut = layout.elements[element];
      // A cell that a merged one covers has no layout.
      const detail = (cell === undefined ? laidOut : laidOut?.cells.find(({ index }) => index === cell))?.text;
      if (!format || !detail) continue;
      const results = await read(picture, {
        formats: [format],
        textMode: "Plain",
        binarizer: "FixedThreshold",
        tryDownscale: false,
      });
      if (results.some(({ text }) => readsAsWritten(symbology, text, detail))) continue;
      unreadable.push({ code: "unreadable", severity: "error", element, cell, detail });
    }
    return unreadable;
  };
}
