import { calculate, columnOf } from "./calculate.ts";
import { SpreadsheetError } from "./errors.ts";
import { generalFormat, LOCAL_DATE, NumberCell, type NumberFormat, numberFormat } from "./number-cell.ts";
import { type Cell, MAX_COLUMNS, MAX_ROWS, type Merge, type Row, type Workbook, type Worksheet } from "./sheet.ts";
import { CellBudget, refuseManySheets, tooManyCells } from "./size.ts";
import { attribute, elementPattern, elements, readPart, streamPart, unescapeXml } from "./xml.ts";
import type { ZipArchive } from "./zip.ts";

// SheetJS reads the other formats. This one is streamed instead: it is the one that arrives with 100,000 rows, and
// a formula without a result or a number of 19 digits must be seen as it is stored.

interface Context {
  strings: string[];
  formats: NumberFormat[];
  budget: CellBudget;
  /** The workbook asks to be calculated on opening, so a formula's 0 is only a stand-in. */
  isUncalculated: boolean;
}

const runPattern = elementPattern("t");
const phoneticPattern = elementPattern("rPh");
const rowPattern = elementPattern("row");
const cellPattern = elementPattern("c");
/** A value as nearly every program writes it, matched in one go. */
const usualCellPattern = /<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?><v>([^<]+)<\/v><\/c>/y;
const valuePattern = /<(?:\w+:)?v(?:\s[^<>/]*)?>(<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|[^<]*)/;
const formulaPattern = /<(?:\w+:)?f[\s>/]/;
const formulaTextPattern = /<(?:\w+:)?f>([^<]*)/;
const isTrue = (value: string | undefined): boolean => value === "1" || value === "true";

function decodeText(xml: string): string {
  const text = unescapeXml(xml.includes("\r") ? xml.replace(/\r\n?/g, "\n") : xml);
  if (!text.includes("_x")) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

function richText(xml: string): string {
  const plain = /^(?:<is>)?<t(?: xml:space="preserve")?>([^<]*)<\/t>(?:<\/is>)?$/.exec(xml);
  if (plain) return decodeText(plain[1] ?? "");
  let text = "";
  for (const run of xml.replace(phoneticPattern, "").matchAll(runPattern)) text += decodeText(run[2] ?? "");
  return text;
}

/** The formats that a file names by number alone; 27 to 58 are those of Chinese editions. */
function builtInFormat(id: number, table: Record<number, string>): string {
  if (id === 31) return 'yyyy"年"m"月"d"日"';
  if (id === 27 || id === 36 || id === 50 || id === 52 || id === 57) return 'yyyy"年"m"月"';
  if ((id >= 32 && id <= 35) || id === 55 || id === 56) return "h:mm:ss";
  if ((id >= 28 && id <= 30) || (id >= 51 && id <= 58)) return LOCAL_DATE;
  return table[id] ?? "General";
}

async function readFormats(xml: string, date1904: boolean): Promise<NumberFormat[]> {
  const section = (name: string): string => elements(xml, name)[0]?.content ?? "";
  const formatId = (element: { attributes: string }): number => Number(attribute(element.attributes, "numFmtId") ?? 0);
  const ids = elements(section("cellXfs"), "xf").map(formatId);
  if (ids.every((id) => id === 0)) return [];
  const { SSF } = await import("xlsx");
  const table: Record<number, string> = SSF.get_table();
  const codes = new Map(
    elements(section("numFmts"), "numFmt").map((format) => [
      formatId(format),
      attribute(format.attributes, "formatCode"),
    ]),
  );
  const formatOf = (id: number): NumberFormat =>
    numberFormat(codes.get(id) ?? builtInFormat(id, table), date1904, SSF.format);
  const formats = new Map(Array.from(new Set(ids), (id) => [id, formatOf(id)]));
  return ids.map((id) => formats.get(id) ?? generalFormat);
}

function readMerge(range: string): Merge {
  const [first = "", last = first] = range.split(":");
  const rowOf = (reference: string): number => Number(reference.replace(/\D/g, "")) - 1;
  return { top: rowOf(first), left: columnOf(first), bottom: rowOf(last), right: columnOf(last) };
}

function readCell(
  attributes: string,
  content: string,
  context: Context,
  row: Row | undefined,
  rowNumber: number,
): Cell {
  const type = attribute(attributes, "t");
  const written = valuePattern.exec(content)?.[1] ?? "";
  if (type === "inlineStr") return richText(content) || decodeText(written);
  // Text is unescaped later, where its type is known.
  const value = type === "str" ? written : unescapeXml(written);
  const style = attribute(attributes, "s");
  const formula = formulaPattern.test(content);
  const lacksResult = value === "" || (context.isUncalculated && Number(value) === 0);
  if (!formula || !lacksResult || type === "str") {
    return value === "" ? "" : readValue(value, type, style, formula, context);
  }
  const result = calculate(formulaTextPattern.exec(content)?.[1] ?? "", row ?? [], rowNumber);
  if (result === undefined) return { text: "", formula, fault: "uncalculated" };
  return new NumberCell(result, context.formats[Number(style ?? 0)] ?? generalFormat, formula);
}

function readValue(
  value: string,
  type: string | undefined,
  style: string | undefined,
  formula: boolean,
  context: Context,
): Cell {
  let text: string;
  switch (type) {
    case "s": {
      const shared = context.strings[Number(value)];
      if (shared === undefined) throw new SpreadsheetError("corrupt", { detail: "sharedStrings.xml" });
      text = shared;
      break;
    }
    case "e":
      return { text: decodeText(value), formula, fault: "error" };
    case "b":
      text = isTrue(value) ? "TRUE" : "FALSE";
      break;
    case "d":
      text = value.replace(/T00:00:00(\.0+)?Z?$/, "").replace("T", " ");
      break;
    case "str":
      text = decodeText(value);
      break;
    default: {
      const number = Number(value);
      // Programs other than spreadsheets write long serial numbers with all their digits.
      const intact = value.length > 15 && /^\d+$/.test(value) && !/^\d{15}0+$/.test(value);
      if (Number.isFinite(number) && !intact) {
        return new NumberCell(number, context.formats[Number(style ?? 0)] ?? generalFormat, formula);
      }
      text = decodeText(value);
    }
  }
  return formula ? { text, formula } : text;
}

function readRow(xml: string, rowNumber: number, context: Context): Row | undefined {
  let row: Row | undefined;
  let column = -1;
  for (let at = 0; at < xml.length; ) {
    usualCellPattern.lastIndex = at;
    cellPattern.lastIndex = at;
    const usual = usualCellPattern.exec(xml);
    const match = usual ?? cellPattern.exec(xml);
    if (!match) break;
    at = match.index + match[0].length;
    const reference = usual ? usual[1] : attribute(match[1] ?? "", "r");
    column = reference ? columnOf(reference) : column + 1;
    let cell: Cell = "";
    if (usual) cell = readValue(usual[4] ?? "", usual[3], usual[2], false, context);
    else if (match[2]) cell = readCell(match[1] ?? "", match[2], context, row, rowNumber);
    if (cell === "") continue;
    if (column >= MAX_COLUMNS) throw new SpreadsheetError("tooManyColumns", { row: rowNumber, limit: MAX_COLUMNS });
    row ??= [];
    row[column] = cell;
  }
  context.budget.spend(row?.length ?? 0);
  if (row && !(rowNumber >= 1 && rowNumber <= MAX_ROWS)) throw tooManyCells();
  return row;
}

function readCells(zip: ZipArchive, part: string, context: Context): Pick<Worksheet, "rows" | "merges" | "hiddenRows"> {
  const rows: Worksheet["rows"] = [];
  const merges: Merge[] = [];
  const hiddenRows: number[] = [];
  let rowNumber = 0;
  streamPart(zip, part, "row|mergeCell|hyperlink", (xml) => {
    for (const match of xml.matchAll(rowPattern)) {
      rowNumber = Number(attribute(match[1] ?? "", "r") ?? rowNumber + 1);
      const row = match[2] && readRow(match[2], rowNumber, context);
      if (!row) continue;
      rows[rowNumber - 1] = row;
      if (match[1]?.includes("hidden") && isTrue(attribute(match[1], "hidden"))) hiddenRows.push(rowNumber - 1);
    }
    if (!xml.includes("mergeCell")) return;
    for (const { attributes } of elements(xml, "mergeCell")) merges.push(readMerge(attribute(attributes, "ref") ?? ""));
  });
  context.budget.spendRows(rows.length);
  return { rows, merges, hiddenRows };
}

/** A link to another file may be no valid address; it then names no part. */
function partName(target: string, from: string): string {
  try {
    return decodeURI(new URL(target, `file:///${from}`).pathname.slice(1));
  } catch {
    return target;
  }
}

interface Link {
  id: string | undefined;
  kind: string | undefined;
  part: string;
}

/** The relationships of a part; "" is the package itself. */
function linksOf(zip: ZipArchive, part: string): Link[] {
  const nameAt = part.lastIndexOf("/") + 1;
  const xml = readPart(zip, `${part.slice(0, nameAt)}_rels/${part.slice(nameAt)}.rels`);
  return elements(xml, "Relationship").map(({ attributes }) => ({
    id: attribute(attributes, "Id"),
    kind: attribute(attributes, "Type")?.split("/").at(-1),
    part: partName(attribute(attributes, "Target") ?? "", part),
  }));
}

const USUAL_WORKBOOK_PART = "xl/workbook.xml";

/** The name of the package's workbook, which may be any; undefined where the package holds something else. */
export function workbookPart(zip: ZipArchive): string | undefined {
  const main = zip.has("_rels/.rels") ? linksOf(zip, "").find(({ kind }) => kind === "officeDocument") : undefined;
  const part = main && zip.has(main.part) ? main.part : USUAL_WORKBOOK_PART;
  return zip.has(part) && !/^(word|ppt)\/|\.bin$/.test(part) ? part : undefined;
}

export async function readXlsx(zip: ZipArchive, part: string): Promise<Workbook> {
  const workbook = readPart(zip, part);
  const links = linksOf(zip, part);
  const partOf = (kind: string): string | undefined =>
    links.find((link) => link.kind === kind && zip.has(link.part))?.part;

  const isSet = (element: string, name: string): boolean =>
    isTrue(attribute(elements(workbook, element)[0]?.attributes ?? "", name));
  const date1904 = isSet("workbookPr", "date1904");
  const isUncalculated = isSet("calcPr", "fullCalcOnLoad");
  const styles = partOf("styles");
  const formats = styles ? await readFormats(readPart(zip, styles), date1904) : [];
  const context: Context = { strings: [], formats, budget: new CellBudget(), isUncalculated };
  const strings = partOf("sharedStrings");
  if (strings) {
    streamPart(zip, strings, "si", (xml) => {
      for (const { content } of elements(xml, "si")) context.strings.push(richText(content));
    });
  }

  const sheets: Worksheet[] = [];
  const listed = elements(workbook, "sheet");
  refuseManySheets(listed.length);
  const linkOf = new Map(links.map((link) => [link.id, link]));
  for (const { attributes } of listed) {
    const link = linkOf.get(attribute(attributes, "id"));
    if (link?.kind !== "worksheet") continue;
    sheets.push({
      name: attribute(attributes, "name") ?? `Sheet${sheets.length + 1}`,
      hidden: (attribute(attributes, "state") ?? "visible") !== "visible",
      ...readCells(zip, link.part, context),
    });
  }
  return { sheets, encoding: null, date1904 };
}
