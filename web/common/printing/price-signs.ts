// Where a label shows the currency's sign before an amount.
import { fold } from "../fold.ts";
import type { LabelElement } from "../labels/types.ts";
import { AMOUNT_SOURCES, type Bindings } from "./bindings.ts";

/** 单元 is a part of a building, and 元件 a component. */
const CURRENCY_MARK =
  /\p{Sc}|(?<!单)元(?![件器素])|人民币|港币|英镑|币种|\b(rmb|cny|yuan|usd|eur|gbp|jpy|hkd|currency)\b/u;

type Written = Extract<LabelElement, { contentType: unknown }>;

function writtenElements(elements: readonly LabelElement[]): Written[] {
  const all = elements.flatMap((element): LabelElement[] => (element.kind === "table" ? element.cells : [element]));
  return all.filter((element) => "contentType" in element);
}

const isText = ({ kind }: Written): boolean => kind === "text" || kind === "arcText";
const patternOf = (element: Written): string => (element.contentType === "column" ? fold(element.dataColumnName) : "");

/** What it prints whatever the row. The name of a column, such as 价格（元）, is not printed. */
function fixedText(element: Written, columns: readonly string[]): string {
  if (element.contentType !== "column") return fold(element.content);
  return columns.reduce((text, column) => text.replaceAll(fold(column), " "), patternOf(element));
}

/** The patterns whose text ends up in a code, also by way of another element's id. */
function codedPatterns(elements: readonly Written[]): string[] {
  const coded = new Set(elements.filter((element) => !isText(element)));
  for (const element of coded) {
    const pattern = patternOf(element);
    for (const other of pattern === "" ? [] : elements) {
      const id = fold(other.contentId.trim());
      if (id !== "" && pattern.includes(id)) coded.add(other);
    }
  }
  return [...coded].map(patternOf);
}

/**
 * The columns of amounts that get the sign. None does in a template that names a currency itself, and a column that
 * a code holds stays a bare number, since programs read it.
 */
export function signedColumns(elements: readonly LabelElement[], bindings: Bindings, currency: string): string[] {
  const columns = Object.keys(bindings).sort((a, b) => b.length - a.length);
  const amounts = columns.filter((column) => AMOUNT_SOURCES.includes(bindings[column] ?? "blank"));
  if (amounts.length === 0) return [];
  const written = writtenElements(elements);
  const ownCode = new RegExp(`\\b${currency}\\b`, "i");
  const texts = written.filter(isText).map((element) => fixedText(element, columns));
  if (texts.some((text) => CURRENCY_MARK.test(text) || ownCode.test(text))) return [];
  const coded = codedPatterns(written);
  return amounts.filter((column) => !coded.some((pattern) => pattern.includes(fold(column))));
}
