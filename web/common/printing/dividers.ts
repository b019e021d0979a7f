// A divider is a label that names a room, printed before that room's labels. It is a row of its batch, and no asset's.
import type { Defaults, LabelDocument, LabelElement, Row } from "../labels/types.ts";
import { FontStyle } from "../labels/types.ts";
import type { Language } from "../language.ts";
import { namesIn } from "../places/path.ts";
import type { PrintBatch } from "./api.ts";
import type { LabelAsset } from "./fields.ts";

const LOCATION = { zh: "存放地点", en: "Location" };
const NO_LOCATION = { zh: "未填写", en: "Not given" };

/** The share of the divider's height that its black band takes. */
const BAND = 0.3;
const MARGIN_MM = 1;

/** On the template's own stock: a black band that says where the room is, and the room's name below it. */
export function dividerDocument(template: LabelDocument, defaults: Defaults): LabelDocument {
  const width = template.labelWidth - 2 * MARGIN_MM;
  const height = template.labelHeight - 2 * MARGIN_MM;
  const text = (column: string, top: number, share: number): LabelElement => ({
    ...defaults.elements.text,
    x: MARGIN_MM,
    y: MARGIN_MM + top * height,
    width,
    height: share * height,
    contentType: "column",
    dataColumnName: column,
    fontHeight: Math.min(share * height * 0.55, width / 5),
    fontStyle: FontStyle.bold,
    horAlignment: "center",
    verAlignment: "center",
    autoHeight: false,
    antiColor: top === 0,
  });
  const { labelWidth, labelHeight, printOrientation, printHorOffset, printVerOffset, horFlip, autoRotation } = template;
  const { isFlagLabel, tailDirection, tailLength } = template;
  return {
    ...defaults.document,
    labelWidth,
    labelHeight,
    printOrientation,
    printHorOffset,
    printVerOffset,
    horFlip,
    autoRotation,
    isFlagLabel,
    tailDirection,
    tailLength,
    elements: [text("above", 0, BAND), text("room", BAND, 1 - BAND)],
  };
}

/** `path` is blank for the assets that have no place. */
export function dividerRowOf(path: string, language: Language): Row {
  const names = namesIn(path);
  const room = names.pop() ?? NO_LOCATION[language];
  return { above: names.join(" / ") || LOCATION[language], room };
}

/** What stands for a divider where other labels give their asset's code. */
export function dividerName({ depositSite }: Pick<LabelAsset, "depositSite">, language: Language): string {
  return depositSite || NO_LOCATION[language];
}

/** How many of a batch's rows before this one are dividers, which take no serial number. */
export function dividersBefore({ dividers = [] }: Pick<PrintBatch, "dividers">, row: number): number {
  let low = 0;
  let high = dividers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((dividers[middle] as number) < row) low = middle + 1;
    else high = middle;
  }
  return low;
}
