// The templates that ship with the product: each layout in both languages.
import { LANGUAGES, type Language } from "../../language.ts";
import { type GeneralLayout, LAYOUTS } from "./layouts.ts";
import { toXml } from "./parts.ts";

export interface GeneralTemplate {
  readonly templateID: string;
  readonly language: Language;
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** The text of a .wdfx file. */
  readonly content: string;
}

function inLanguage({ number, name, size, settings, elements }: GeneralLayout, language: Language): GeneralTemplate {
  const [width, height] = size;
  const templateID = `7A650C4B-0000-4000-800${LANGUAGES.indexOf(language)}-${String(number).padStart(12, "0")}`;
  const labelName = `${name[language]} ${width}×${height}`;
  const properties = { templateID, version: "1.4", labelName, labelWidth: width, labelHeight: height, ...settings };
  const root = { tag: "LPAPI", properties, children: [{ tag: "Page", properties: {}, children: elements }] };
  const content = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${toXml(root, language)}`;
  return { templateID, language, name: labelName, width, height, content };
}

export const GENERAL_TEMPLATES: readonly GeneralTemplate[] = LANGUAGES.flatMap((language) =>
  LAYOUTS.map((layout) => inLanguage(layout, language)),
);
