// The templates that ship with the product: each layout in both languages.
import { LANGUAGES, type Language } from "../../../../common/language.ts";
import { type GeneralLayout, LAYOUTS } from "./layouts.ts";
import { toXml } from "./parts.ts";
import { STOCK_LAYOUTS } from "./stock-layouts.ts";

export interface GeneralTemplate extends Pick<GeneralLayout, "size" | "forPlaces" | "stock" | "sheet"> {
  /** Browsers remember it, so it never changes. */
  readonly id: string;
  readonly name: string;
  /** Of its captions. Lists show those in the user's language first. */
  readonly language: Language;
  /** The text of a .wdfx file. */
  readonly content: string;
}

function inLanguage(layout: GeneralLayout, language: Language): GeneralTemplate {
  const { number, name, size, settings, elements, forPlaces, stock, sheet } = layout;
  const [labelWidth, labelHeight] = size;
  const id = `6B1F0C52-7D0E-4C57-9A4${LANGUAGES.indexOf(language) + 1}-3E5D2B8C7F${number + 10}`;
  const sizeInName = size.map((side) => Math.round(side)).join("×");
  const labelName = stock === "inch" ? name[language] : `${name[language]} ${sizeInName}`;
  const properties = { templateID: id, version: "1.4", labelName, labelWidth, labelHeight, ...settings };
  const root = { tag: "LPAPI", properties, children: [{ tag: "Page", properties: {}, children: elements }] };
  const content = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${toXml(root, language)}`;
  return { id, name: labelName, language, content, size, forPlaces, stock, sheet };
}

/** The first of a language is its default. */
export const GENERAL_TEMPLATES: readonly GeneralTemplate[] = LANGUAGES.flatMap((language) =>
  [...LAYOUTS, ...STOCK_LAYOUTS].map((layout) => inLanguage(layout, language)),
);
