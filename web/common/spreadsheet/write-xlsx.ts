import { strToU8, Zip, ZipDeflate } from "fflate";
import { dateTimeToSerial } from "./serial-dates.ts";
import { columnLetters, MAX_ROWS } from "./sheet.ts";

/** `money` is in yuan, `date` is `yyyy-MM-dd`, and `dateTime` is `yyyy-MM-dd HH:mm:ss` on the reader's clock. */
export type ColumnType = "text" | "number" | "money" | "date" | "dateTime";

export interface OutputColumn {
  header: string;
  /** Text unless given. A value that does not fit the type is written as text. */
  type?: ColumnType;
  /** In characters. Fitted to the first rows unless given. */
  width?: number;
}

export type OutputValue = string | number | null | undefined;
export type OutputRow = readonly OutputValue[];

export interface OutputSheet {
  name: string;
  columns: readonly OutputColumn[];
  rows: readonly OutputRow[];
}

export const XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const BATCH_ROWS = 1000;

const styleOf: Record<ColumnType | "header", number> = {
  number: 0,
  text: 1,
  money: 2,
  date: 3,
  dateTime: 4,
  header: 5,
};
const styles =
  `<styleSheet xmlns="${MAIN}"><numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/>` +
  '<numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm"/></numFmts>' +
  '<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>' +
  '<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>' +
  '<fill><patternFill patternType="solid"><fgColor rgb="FFE5E8EB"/></patternFill></fill></fills>' +
  '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="6">' +
  [0, 49, 4, 164, 165].map((id) => `<xf numFmtId="${id}" xfId="0" applyNumberFormat="1"/>`).join("") +
  '<xf numFmtId="49" fontId="1" fillId="2" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1"/></cellXfs>' +
  '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>';

const markup: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function escapeText(text: string): string {
  return text.replace(
    // biome-ignore lint/suspicious/noControlCharactersInRegex: XML cannot hold them, so they are spelt out
    /[&<>"\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)/g,
    (found) => markup[found] ?? `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}

/** The number that stands for the value in a column of this type, if one does. */
function storedNumber(type: ColumnType | "header", value: string | number): number | undefined {
  if (typeof value === "number") return type === "number" || type === "money" ? value : undefined;
  return type === "date" || type === "dateTime" ? dateTimeToSerial(value) : undefined;
}

function cellXml(reference: string, type: ColumnType | "header", value: OutputValue): string {
  if (value === null || value === undefined || value === "") return "";
  const number = storedNumber(type, value);
  if (Number.isFinite(number)) return `<c r="${reference}" s="${styleOf[type]}"><v>${number}</v></c>`;
  // An inline string in the text format is never taken for a formula, even after the user edits it.
  const style = styleOf[type === "header" ? type : "text"];
  return `<c r="${reference}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapeText(String(value))}</t></is></c>`;
}

function fittedWidth(column: OutputColumn, values: OutputValue[]): number {
  const widthOf = (value: OutputValue): number => {
    const text = typeof value === "number" && column.type === "money" ? value.toFixed(2) : String(value ?? "");
    const thousands = column.type === "money" ? Math.floor(text.length / 4) : 0;
    return text.length + thousands + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);
  };
  // The header shares its cell with the filter's button.
  return Math.min(50, Math.max(10, widthOf(column.header) + 2, ...values.map(widthOf)) + 2);
}

/** Writes a workbook row by row, holding only the packed bytes. */
export class XlsxWriter {
  readonly #chunks: Uint8Array[] = [];
  readonly #zip = new Zip((error, chunk) => {
    if (error) throw error;
    this.#chunks.push(chunk);
  });
  readonly #names: string[] = [];
  /** The range of each finished sheet's filter. */
  readonly #filters: string[] = [];
  #sheet: { file: ZipDeflate; columns: readonly OutputColumn[]; rowCount: number } | undefined;

  startSheet(name: string, columns: readonly OutputColumn[]): void {
    this.#endSheet();
    const number = this.#names.length + 1;
    const legal = name.replace(/[\\/?*[\]:]|^'|'$/g, " ").slice(0, 27) || "Sheet";
    this.#names.push(this.#names.includes(legal) ? `${legal} ${number}` : legal);
    this.#sheet = { file: this.#open(`xl/worksheets/sheet${number}.xml`), columns, rowCount: 0 };
  }

  addRows(rows: readonly OutputRow[]): void {
    const sheet = this.#sheet;
    if (!sheet) throw new Error("Start a sheet before adding rows.");
    const { file, columns } = sheet;
    const letters = columns.map((_, index) => columnLetters(index));
    const rowXml = (row: OutputRow, type?: "header"): string => {
      const number = ++sheet.rowCount;
      if (number > MAX_ROWS) throw new RangeError(`A sheet holds at most ${MAX_ROWS} rows.`);
      let xml = `<row r="${number}">`;
      for (const [index, column] of columns.entries()) {
        xml += cellXml(`${letters[index]}${number}`, type ?? column.type ?? "text", row[index]);
      }
      return `${xml}</row>`;
    };
    if (sheet.rowCount === 0) {
      const sample = rows.slice(0, BATCH_ROWS);
      const widths = columns.map((column, index) => {
        const values = sample.map((row) => row[index]);
        const width = column.width ?? fittedWidth(column, values);
        const style = styleOf[column.type ?? "text"];
        return `<col min="${index + 1}" max="${index + 1}" width="${width}" style="${style}" customWidth="1"/>`;
      });
      const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
      const headers = columns.map(({ header }) => header);
      const views = `<sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
      const start = `${DECLARATION}<worksheet xmlns="${MAIN}">${views}<cols>${widths.join("")}</cols><sheetData>`;
      file.push(strToU8(start + rowXml(headers, "header")));
    }
    for (let at = 0; at < rows.length; at += BATCH_ROWS) {
      const batch = rows.slice(at, at + BATCH_ROWS).map((row) => rowXml(row));
      file.push(strToU8(batch.join("")));
    }
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.#endSheet();
    const each = (write: (number: number, name: string) => string): string =>
      this.#names.map((name, index) => write(index + 1, name)).join("");
    const typed = (part: string, type: string): string =>
      `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
    const link = (id: string, type: string, target: string): string =>
      `<Relationship Id="${id}" Type="${LINKS}/${type}" Target="${target}"/>`;
    const links = (content: string): string =>
      `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${content}</Relationships>`;
    // Older Excel crashes on sorting a filter that lacks this name.
    const filterName = (number: number, name: string): string =>
      `<definedName name="_xlnm._FilterDatabase" localSheetId="${number - 1}" hidden="1">` +
      `'${escapeText(name.replaceAll("'", "''"))}'!${this.#filters[number - 1]}</definedName>`;
    const parts = {
      "[Content_Types].xml":
        `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
        '<Default Extension="xml" ContentType="application/xml"/>' +
        `${typed("workbook", "sheet.main")}${typed("styles", "styles")}` +
        `${each((number) => typed(`worksheets/sheet${number}`, "worksheet"))}</Types>`,
      "_rels/.rels": links(link("rId1", "officeDocument", "xl/workbook.xml")),
      "xl/workbook.xml":
        `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}"><bookViews><workbookView/></bookViews><sheets>` +
        each((number, name) => `<sheet name="${escapeText(name)}" sheetId="${number}" r:id="rId${number}"/>`) +
        `</sheets><definedNames>${each(filterName)}</definedNames></workbook>`,
      "xl/_rels/workbook.xml.rels": links(
        each((number) => link(`rId${number}`, "worksheet", `worksheets/sheet${number}.xml`)) +
          link(`rId${this.#names.length + 1}`, "styles", "styles.xml"),
      ),
      "xl/styles.xml": styles,
    };
    for (const [name, xml] of Object.entries(parts)) this.#open(name).push(strToU8(DECLARATION + xml), true);
    this.#zip.end();

    const bytes = new Uint8Array(this.#chunks.reduce((size, chunk) => size + chunk.length, 0));
    let at = 0;
    for (const chunk of this.#chunks) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes;
  }

  #open(name: string): ZipDeflate {
    const file = new ZipDeflate(name, { level: 3 });
    this.#zip.add(file);
    return file;
  }

  #endSheet(): void {
    if (!this.#sheet) return;
    this.addRows([]);
    const { file, columns, rowCount } = this.#sheet;
    const range = `A1:${columnLetters(columns.length - 1)}${rowCount}`;
    this.#filters.push(range.replace(/[A-Z]+|\d+/g, "$$$&"));
    const quiet = `<ignoredErrors><ignoredError sqref="${range}" numberStoredAsText="1"/></ignoredErrors>`;
    file.push(strToU8(`</sheetData><autoFilter ref="${range}"/>${quiet}</worksheet>`), true);
    this.#sheet = undefined;
  }
}

export function writeXlsx(sheets: readonly OutputSheet[]): Uint8Array<ArrayBuffer> {
  const writer = new XlsxWriter();
  for (const { name, columns, rows } of sheets) {
    writer.startSheet(name, columns);
    writer.addRows(rows);
  }
  return writer.finish();
}
