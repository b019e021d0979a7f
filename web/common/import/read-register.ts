// From a workbook to assets, with everything that is wrong or doubtful about them. It needs no database.
import { TEXT_LIMITS } from "../assets/model.ts";
import { isValidCode } from "../assets/rules.ts";
import { ENCODING_NAMES, type Encoding, isDoubtful } from "../decode-text.ts";
import { fold } from "../fold.ts";
import { cellText, isBlank, type Workbook } from "../spreadsheet/sheet.ts";
import { matchKey } from "../spreadsheet/text.ts";
import { FIELD_HEADERS, FIELD_PARTS, FIELDS, type Field, type Target } from "./fields.ts";
import { headerNote } from "./headers.ts";
import { findLayout, type Layout } from "./layout.ts";
import { assetVocabulary, headerSignature, suggestMapping } from "./mapping.ts";
import type { ImportOptions } from "./options.ts";
import { Fault, type Problem, problem, Warnings } from "./problems.ts";
import { type ColumnSpelling, RowReader } from "./row-reader.ts";
import { type DataRows, findDataRows, warnOfOmissions } from "./rows.ts";
import { type SheetAsset, splitByQuantity } from "./sheet-asset.ts";
import type { Column } from "./values/column.ts";
import { scaleOf } from "./values/measures.ts";
import type { StatusWord } from "./values/words.ts";

const MAX_PIECES = 1000;
const MAX_SPLIT_ASSETS = 2_000_000;
const MAX_STATUS_WORDS = 50;
const MONEY_FIELDS: readonly Target[] = ["price", "unitPrice", "residual"];

/** How a file was read: what the user may want to change. */
export interface Outline {
  sheetNames: string[];
  sheet: string;
  headerRow: number;
  encoding: Encoding | null;
  columns: string[];
  mapping: Target[];
  signature: string;
  spellings: ColumnSpelling[];
  statusWords: StatusWord[];
  /** Rows that state an asset, rightly or not. */
  rowCount: number;
  /** Blank rows, totals, notes and the like. */
  skippedCount: number;
  /** While there is one of these, nothing can be imported. */
  blockers: Problem[];
  warnings: Problem[];
}

export interface Register {
  outline: Outline;
  assets: SheetAsset[];
  /** Each refuses its row. */
  errors: Problem[];
  /** The sheet's row number of each row that states an asset. */
  rowNumbers: number[];
  /** Headers and values that mean the same without the rest of the file, by column index. */
  standalone: { header(column: number): string; value(column: number, row: number): string | number | undefined };
}

export function registerLayout(workbook: Workbook, options: ImportOptions): Layout {
  return findLayout(workbook, assetVocabulary, options.update ? ["name", "code"] : ["name"], options);
}

function mappingBlockers(
  { columns, headerRow }: Layout,
  mapping: readonly Target[],
  options: ImportOptions,
): Problem[] {
  const hasCode = mapping.includes("code");
  if (!mapping.includes("name") && !(options.update && hasCode)) {
    const headers = columns.filter(Boolean).slice(0, 12).join(", ").slice(0, 200);
    return [problem("noNameColumn", headerRow, null, { headers })];
  }
  const twice = FIELDS.filter((field) => !FIELD_PARTS[field] && mapping.indexOf(field) !== mapping.lastIndexOf(field));
  return twice.map((field) =>
    problem("mappedTwice", headerRow, columns[mapping.lastIndexOf(field)] ?? null, { field: FIELD_HEADERS[field] }),
  );
}

/** A line such as 单位：万元 above the header speaks for every amount below it. */
function sheetUnit({ sheet, headerRow }: Layout): string {
  const above = sheet.rows.slice(0, headerRow - 1).flatMap((row) => (row ?? []).map(cellText).join(""));
  return /(?:单位:|\()(?:人民币)?((?:亿|百万|万|千)元)/.exec(matchKey(above.join("")))?.[1] ?? "";
}

function describeColumn(
  layout: Layout,
  data: DataRows,
  index: number,
  target: Target,
  warnings: Warnings,
): Omit<Column, "isPlainText"> {
  const header = layout.columns[index] ?? "";
  let note = headerNote(header) + matchKey(cellText(data.units?.[index]));
  if (MONEY_FIELDS.includes(target)) {
    if (!scaleOf(note) && !note.includes("元")) note += /[亿万千]元/.exec(header)?.[0] ?? sheetUnit(layout);
    for (const { top, bottom, left } of layout.sheet.merges) {
      const spansRows = left === index && top >= layout.headerRow && bottom > top && target !== "unitPrice";
      if (spansRows && !isBlank(layout.sheet.rows[top]?.[left])) warnings.add("mergedAmount", top + 1, header);
    }
  }
  return {
    header,
    note,
    cells: data.rows.map((row) => row[index]),
    warn: (kind, at, params, variant) =>
      warnings.add(kind, at === null ? null : (data.numbers[at] ?? null), header, params, variant),
  };
}

function whyNotSplit(pieces: number, assetsSoFar: number): Fault | undefined {
  if (pieces > MAX_PIECES) return new Fault("tooManyPieces", { limit: MAX_PIECES });
  const isFull = pieces > 1 && assetsSoFar + pieces > MAX_SPLIT_ASSETS;
  return isFull ? new Fault("tooManySplit", { limit: MAX_SPLIT_ASSETS }) : undefined;
}

function readAssets(
  reader: RowReader,
  data: DataRows,
  headerOf: (field: Field) => string | null,
  options: ImportOptions,
): Pick<Register, "assets" | "errors"> {
  const assets: SheetAsset[] = [];
  const errors: Problem[] = [];
  const rowOfCode = new Map<string, number>();
  const codeFault = ({ code, row }: SheetAsset): Fault | undefined => {
    if (!code) return undefined;
    if (code.length > TEXT_LIMITS.code) return new Fault("tooLong", { length: code.length, limit: TEXT_LIMITS.code });
    if (!isValidCode(code)) return new Fault("badCode", { value: code });
    const earlier = rowOfCode.get(fold(code));
    if (earlier !== undefined) return new Fault("repeatedCode", { value: code, row: earlier });
    rowOfCode.set(fold(code), row);
    return undefined;
  };

  for (const [at, row] of data.numbers.entries()) {
    const errorsBefore = errors.length;
    const asset = reader.read(at, row, errors);
    const refuse = (field: Field, fault: Fault | undefined): void => {
      if (fault) errors.push(fault.at(row, headerOf(field)));
    };
    if (asset.code === null && !options.generateCodes)
      refuse("code", new Fault("required", { field: FIELD_HEADERS.code }));
    // An update may leave the name as it is; only the register can tell whether the row is one.
    if (asset.name === null && !options.update) refuse("name", new Fault("required", { field: FIELD_HEADERS.name }));
    const splitFault = options.splitQuantities ? whyNotSplit(asset.quantity ?? 1, assets.length) : undefined;
    refuse("quantity", splitFault);
    const pieces = options.splitQuantities && !splitFault ? splitByQuantity(asset) : [asset];
    refuse("code", pieces.map(codeFault).find(Boolean));
    if (errors.length === errorsBefore) assets.push(...pieces);
  }
  return { assets, errors };
}

export function readRegister(workbook: Workbook, options: ImportOptions = {}): Register {
  const layout = registerLayout(workbook, options);
  const { sheet, headerRow, columns } = layout;
  const wanted = options.mapping ?? suggestMapping(layout);
  const mapping = columns.map((header, index): Target => (header && wanted[index]) || "ignore");
  const used = mapping.flatMap((target, index) => (target === "ignore" ? [] : [{ target, index }]));
  const data = findDataRows(
    layout,
    used.filter(({ target }) => target === "code" || target === "name").map(({ index }) => index),
    used.map(({ index }) => index),
  );

  const warnings = new Warnings();
  if (workbook.encoding && isDoubtful(workbook.encoding) && !options.encoding) {
    warnings.add("guessedEncoding", null, null, { encoding: ENCODING_NAMES[workbook.encoding] });
  }
  warnOfOmissions(layout, data, warnings);
  const described = used.map((use) => ({
    ...use,
    column: { ...describeColumn(layout, data, use.index, use.target, warnings), isPlainText: !!workbook.encoding },
  }));
  const reader = new RowReader(described, options, workbook.date1904);

  const blockers = mappingBlockers(layout, mapping, options);
  if (blockers.length === 0 && data.rows.length === 0) blockers.push(problem("noRows", headerRow, null));
  const headerOf = (field: Field): string | null => columns[mapping.indexOf(field)] ?? null;
  const { assets, errors } =
    blockers.length > 0 ? { assets: [], errors: [] } : readAssets(reader, data, headerOf, options);
  if (blockers.length === 0) {
    if (!mapping.includes("code") && !options.generateCodes) blockers.push(problem("noCodeColumn", headerRow, null));
    for (const { kind, column, choice, example, at } of reader.spellings) {
      if (!choice) blockers.push(problem(kind, data.numbers[at] ?? null, column, { value: example }));
    }
  }

  for (const { row, priceFen, residualFen, boughtOn, expiresOn } of assets) {
    if ((residualFen ?? 0) > (priceFen ?? Number.POSITIVE_INFINITY))
      warnings.add("residualAbovePrice", row, headerOf("residual"));
    if (expiresOn && boughtOn && expiresOn < boughtOn) warnings.add("expiresBeforeBought", row, headerOf("expiresOn"));
  }

  const outline: Outline = {
    sheetNames: workbook.sheets.map(({ name }) => name),
    sheet: sheet.name,
    headerRow,
    encoding: workbook.encoding,
    columns,
    mapping,
    signature: headerSignature(columns),
    spellings: reader.spellings,
    statusWords: [...reader.statusWords.values()].slice(0, MAX_STATUS_WORDS),
    rowCount: data.rows.length,
    skippedCount: data.blankCount + data.skipped.length,
    blockers,
    warnings: warnings.list(),
  };
  let placeOfRow: Map<number, number> | undefined;
  const standalone: Register["standalone"] = {
    header(index) {
      const header = columns[index] ?? "";
      const unit = described.find((use) => use.index === index)?.column.note.slice(headerNote(header).length);
      return /[亿万千年月%]|year|month/.test(unit ?? "") ? `${header} (${unit?.replace(/[()[\]]/g, "")})` : header;
    },
    value(index, row) {
      placeOfRow ??= new Map(data.numbers.map((number, at) => [number, at]));
      return reader.settled.get(columns[index] ?? "")?.(placeOfRow.get(row) ?? -1);
    },
  };
  return { outline, assets: blockers.length > 0 ? [] : assets, errors, rowNumbers: data.numbers, standalone };
}
