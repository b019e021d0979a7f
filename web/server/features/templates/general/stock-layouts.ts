// Templates that are cut to one maker's roll or sheet. Each has the stock's full size, and ink only where it can print.
import { SHEET_PRESETS } from "../../../../common/labels/sheets.ts";
import { asTyped, type Message } from "../../../../common/language.ts";
import type { StockKind } from "../../../../common/templates/api.ts";
import type { GeneralLayout } from "./layouts.ts";
import { BOLD, bound, CENTRED, captioned, FIELDS, INVERTED, type Part, type Place, qr, text } from "./parts.ts";

const { company, name, code, department, user } = FIELDS;

type Size = readonly [width: number, height: number];
/** Fills the part of a label that may have ink. */
type Design = (area: Place) => Part[];

/** The white that a QR code of this side needs around it: four modules of the coarsest code, which has 21. */
const quietZone = (side: number): number => (side * 4) / 21;

/** The name, the department, the user and the code, one below the other. Type grows with the room. */
function details([x, y, width, height]: Place): Part[] {
  const scale = Math.min(height / 17.5, width / 28, 1.6);
  const spacing = (height - 17 * scale) / 3;
  const line = (before: number, lines: number, size: number): Place => [
    x,
    y + before * scale + lines * spacing,
    width,
    size * scale,
  ];
  return [
    text(line(0, 0, 7), 7.5 * scale, bound(name), BOLD),
    text(line(7, 1, 3), 6.5 * scale, captioned(department)),
    text(line(10, 2, 3), 6.5 * scale, captioned(user)),
    text(line(13, 3, 4), 8.5 * scale, bound(code), BOLD),
  ];
}

/** For a long label: the QR code at the left, and all text beside it. */
const sideBySide: Design = ([x, y, width, height]) => {
  const side = Math.min(height - 2, width * 0.36);
  const left = x + 1 + side + quietZone(side);
  const textWidth = x + width - left;
  return [
    qr([x + 1, y + (height - side) / 2, side, side]),
    text([left, y, textWidth, 3.5], 7, bound(company)),
    ...details([left, y + 3.75, textWidth, height - 3.75]),
  ];
};

/** The company in a black bar, over the QR code and the text. */
const underBar: Design = ([x, y, width, height]) => {
  const bar = Math.max(4, height / 6.5);
  const top = y + bar + 0.75;
  const room = y + height - top;
  const side = Math.min(room * 0.78, width * 0.3);
  const aboveCode = Math.max((room - side) / 2, quietZone(side) - 0.5);
  const left = x + 0.5 + side + quietZone(side);
  return [
    text([x, y, width, bar], bar * 1.8, bound(company), BOLD, CENTRED, INVERTED),
    qr([x + 0.5, top + aboveCode, side, side]),
    ...details([left, top, x + width - left, room]),
  ];
};

/** For tape and other low labels: the QR code, the code and the name. */
const strip: Design = ([x, y, width, height]) => {
  const left = x + height + quietZone(height);
  const textWidth = x + width - left;
  const scale = Math.min(height / 9.5, textWidth / 28);
  const top = y + (height - 9.5 * scale) / 2;
  return [
    qr([x, y, height, height], { eccLevel: 0 }),
    text([left, top, textWidth, 3.75 * scale], 8.5 * scale, bound(code), BOLD),
    text([left, top + 3.75 * scale, textWidth, 5.75 * scale], 6.5 * scale, bound(name)),
  ];
};

/** Where a name has no room. */
const codeOnly: Design = ([x, y, width, height]) => {
  const side = Math.min(height, width * 0.37);
  const left = x + side + quietZone(side);
  return [
    qr([x, y + (height - side) / 2, side, side], { eccLevel: 0 }),
    text([left, y, x + width - left, height], 7, bound(code), BOLD, CENTRED),
  ];
};

interface Stocked {
  /** Part of the template's id: see `GeneralLayout`. */
  readonly number: number;
  readonly title: string | Message;
  readonly size: Size;
  /** What stays white at each end, and at the top and the bottom. */
  readonly margin: Size;
  readonly design: Design;
  readonly isTape?: boolean;
}

function layoutOn(stock: StockKind, { number, title, size, margin, design, isTape }: Stocked): GeneralLayout {
  const [marginX, marginY] = margin;
  return {
    number,
    name: typeof title === "string" ? asTyped(title) : title,
    size,
    stock,
    settings: isTape ? { gapType: 0, gapLength: 0 } : undefined,
    elements: design([marginX, marginY, size[0] - 2 * marginX, size[1] - 2 * marginY]),
  };
}

// A QL leaves about 1.5 mm white at the roll's sides and 3 mm at a label's ends. A P-touch leaves 1 to 3 mm of its tape.
const BROTHER: readonly Stocked[] = [
  { number: 20, title: "Brother DK-11209", size: [62, 29], margin: [2.5, 3.25], design: sideBySide },
  { number: 21, title: "Brother DK-11201", size: [90, 29], margin: [3.5, 2], design: sideBySide },
  { number: 22, title: "Brother DK-11208", size: [90, 38], margin: [3.5, 2.5], design: underBar },
  { number: 23, title: "Brother DK-11204", size: [54, 17], margin: [3.5, 2], design: strip },
  { number: 24, title: "Brother DK-22205", size: [62, 36], margin: [2.5, 1.5], design: underBar, isTape: true },
  { number: 25, title: "Brother TZe", size: [44, 12], margin: [2, 1.25], design: strip, isTape: true },
  { number: 26, title: "Brother TZe", size: [54, 18], margin: [2, 2], design: strip, isTape: true },
  { number: 27, title: "Brother TZe", size: [60, 24], margin: [2.5, 3.25], design: strip, isTape: true },
];

const DYMO: readonly Stocked[] = [
  { number: 30, title: "DYMO 99010 / 30252", size: [89, 28], margin: [4, 2], design: sideBySide },
  { number: 31, title: "DYMO 99012 / 30321", size: [89, 36], margin: [4, 2.5], design: underBar },
  { number: 32, title: "DYMO 11354 / 30334", size: [57, 32], margin: [2.5, 3], design: underBar },
  { number: 33, title: "DYMO 11352 / 30336", size: [54, 25], margin: [3, 2], design: sideBySide },
];

// The head of a D110 is 12 mm wide. The rolls of the B1 and the B21 have the common sizes.
const NIIMBOT: readonly Stocked[] = [
  { number: 40, title: "NIIMBOT D110", size: [30, 15], margin: [1.5, 2], design: codeOnly },
  { number: 41, title: "NIIMBOT D110", size: [40, 12], margin: [1.5, 1.25], design: strip },
  { number: 42, title: "NIIMBOT D110", size: [50, 15], margin: [2, 2], design: strip },
];

const INCH = 25.4;

function inInches(number: number, [width, height]: Size, design: Design): Stocked {
  const title = { zh: `${width}×${height} 英寸标签`, en: `${width}×${height} inch tag` };
  const mm = (inches: number): number => Math.round(inches * INCH * 100) / 100;
  return { number, title, size: [mm(width), mm(height)], margin: [1.5 + height / 2, 1 + height / 2], design };
}

const INCH_SIZES: readonly Stocked[] = [
  inInches(50, [2, 1], underBar),
  inInches(51, [2.25, 1.25], underBar),
  inInches(52, [3, 1], sideBySide),
  inInches(53, [3, 2], underBar),
  inInches(54, [4, 2], underBar),
];

/** An office printer feeds a sheet less exactly than a label printer its roll, so the margin is wider. */
function onSheet(number: number, avery: string, design: Design, marginY = 2): GeneralLayout {
  const sheet = SHEET_PRESETS.find((each) => each.avery === avery);
  if (!sheet) throw new Error(`There is no sheet ${avery}`);
  const size = [sheet.labelWidthMm, sheet.labelHeightMm] as const;
  const stocked = { number, title: `Avery ${avery}`, size, margin: [Math.max(2, marginY), marginY] as const, design };
  return { ...layoutOn("sheet", stocked), sheet: sheet.id };
}

export const STOCK_LAYOUTS: readonly GeneralLayout[] = [
  ...BROTHER.map((each) => layoutOn("brother", each)),
  ...DYMO.map((each) => layoutOn("dymo", each)),
  ...NIIMBOT.map((each) => layoutOn("niimbot", each)),
  ...INCH_SIZES.map((each) => layoutOn("inch", each)),
  onSheet(60, "5160", sideBySide),
  onSheet(61, "5163", underBar, 3.5),
  onSheet(62, "5167", strip, 1.5),
  onSheet(63, "6570", underBar),
  onSheet(64, "L7160", underBar, 3),
  onSheet(65, "L7163", underBar, 3),
  onSheet(66, "L7651", codeOnly),
  onSheet(67, "L7654", underBar),
];
