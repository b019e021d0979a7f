// From a workbook to assets, with everything that is wrong or doubtful about them. It needs no database.
import { TEXT_LIMITS } from "../assets/model.ts";
import { isValidCode } from "../assets/rules.ts";
import { Clock } from "../clock.ts";
import { DEFAULT_CURRENCY } from "../currency.ts";
import { ENCODING_NAMES, type Encoding, isDoubtful } from "../decode-text.ts";
import { fold } from "../fold.ts";
import { LIMITS } from "../limits.ts";
import type { Workbook } from "../spreadsheet/sheet.ts";
import { FileAccounting } from "./account.ts";
import type { ColumnSpelling } from "./column-readers.ts";
import { doubts } from "./doubts.ts";
import { importErrors } from "./errors.ts";
import { FIELD_HEADERS, FIELD_PARTS, FIELDS, type Field, isField, type Target } from "./fields.ts";
import { sheetsBesides } from "./layout.ts";
import { rivalColumns } from "./mapping.ts";
import { OldLedger, type StatedOpening } from "./opening.ts";
import { answersOf, type ImportOptions } from "./options.ts";
import { Currencies } from "./prices.ts";
import { byRow, Fault, type Problem, problem, Warnings } from "./problems.ts";
import { type Doubt, type Question, Questions } from "./questions.ts";
import { findEntries, SheetReader } from "./read-sheet.ts";
import type { FileRows } from "./reconciliation.ts";
import { rowId, rowNumberOf, sheetIndexOf } from "./row-ids.ts";
import type { Reading } from "./row-reader.ts";
import { type DataRows, rowText, warnOfOmissions } from "./rows.ts";
import { SheetAmounts } from "./sheet-amounts.ts";
import { type SheetAsset, splitByQuantity } from "./sheet-asset.ts";
import { namedSheets, type RegisterSheet, registerLayout, SheetDoubts } from "./sheets.ts";
import type { StatusWord } from "./values/meanings.ts";

const MAX_STATUS_WORDS = 50;
const MAX_DEPARTMENT_CELLS = 20_000;

/** What reading needs to know of the company. */
export interface Company {
  today: string;
  timeZone: string;
  currency: string;
  /** It has no amounts yet, and the user may choose its currency. */
  mayAdoptCurrency: boolean;
}

/** For a file that is tried with no account. */
export function anyCompany(): Company {
  const { timeZone = "UTC" } = new Intl.DateTimeFormat().resolvedOptions();
  return { today: Clock.of(timeZone).today(), timeZone, currency: DEFAULT_CURRENCY, mayAdoptCurrency: true };
}

/** How a file was read: what the user may want to change. Rows are given by their ids: see `rowId`. */
export interface Outline {
  sheetNames: string[];
  /** Those of the register, the main one first, each with the places of its columns among `columns`. */
  sheets: { name: string; places: number[] }[];
  /** Of the main sheet. */
  headerRow: number;
  encoding: Encoding | null;
  columns: string[];
  mapping: Target[];
  spellings: ColumnSpelling[];
  statusWords: StatusWord[];
  /** Rows that state an asset, rightly or not. */
  rowCount: number;
  fileRows: FileRows;
  /** The different values of the department's column, unless it is joined from several. */
  departmentCells?: string[];
  /** The currency that the user chose to make the company's. */
  adoptedCurrency?: string;
  /** Of an old ledger, once the user has named its month. */
  opening?: StatedOpening;
  /** While there is one of these, nothing can be imported. */
  blockers: Problem[];
  warnings: Problem[];
  questions: Question[];
}

/** Its row will come again, and its label may exist already, so the code is given to no other asset. */
export interface RefusedCode {
  row: number;
  code: string;
}

export interface Register {
  outline: Outline;
  assets: SheetAsset[];
  /** Each refuses its row. */
  errors: Problem[];
  /** The rows among those that have a code. */
  refused: RefusedCode[];
  /** The id of each row that states an asset. */
  rowNumbers: number[];
  readers: SheetReader[];
}

/** A sheet whose rows are found, and not yet read. */
interface Listed extends RegisterSheet {
  firstId: number;
  mapping: Target[];
  data: DataRows;
  /** Those that bear on all of its rows. */
  doubts: Doubt[];
}

function mappingBlockers({ layout, mapping, firstId }: Listed, options: ImportOptions): Problem[] {
  const { columns } = layout;
  const row = firstId + layout.headerRow;
  if (!mapping.includes("name") && !(options.update && mapping.includes("code"))) {
    const headers = columns.filter(Boolean).slice(0, 12).join(", ").slice(0, 200);
    return [problem("noNameColumn", row, null, { headers })];
  }
  const twice = FIELDS.filter((field) => !FIELD_PARTS[field] && mapping.indexOf(field) !== mapping.lastIndexOf(field));
  return twice.map((field) =>
    problem("mappedTwice", row, columns[mapping.lastIndexOf(field)] ?? null, { field: FIELD_HEADERS[field] }),
  );
}

/** Gives each field that several columns claim to the one that the user chose, in the register's `mapping`. */
function settleRivals({ layout, places }: RegisterSheet, mapping: Target[], questions: Questions): Doubt[] {
  const own = places.map((place) => mapping[place] ?? "ignore");
  return Array.from(rivalColumns(layout, own), ([field, columns]) => {
    const headers = columns.map((column) => layout.columns[column] ?? "");
    const doubt = doubts.column(field, FIELD_HEADERS[field], headers);
    const chosen = headers.indexOf(questions.answerTo(doubt) ?? "");
    for (const [index, column] of columns.entries()) {
      if (chosen > 0) mapping[places[column] ?? 0] = index === chosen ? field : "custom";
    }
    return doubt;
  });
}

function listSheets(sheets: readonly RegisterSheet[], mapping: Target[], { options, questions }: Reading): Listed[] {
  const sheetDoubts = new SheetDoubts(sheets.length);
  const asksOfColumns = !options.mapping || options.askAboutColumns;
  return sheets.map((sheet, index): Listed => {
    const { layout, places } = sheet;
    const rivals = asksOfColumns ? settleRivals(sheet, mapping, questions) : [];
    const own = places.map((place) => mapping[place] ?? "ignore");
    const data = findEntries(layout, own, options.skipHiddenRows);
    const code = own.indexOf("code");
    const why = sheetDoubts.next(layout.sheet.name, own, () => data.rows.map((row) => row[code]));
    const isDoubted = why === "disposed" ? !options.update : why !== undefined && namedSheets(options).length === 0;
    const ofSheet = why && isDoubted ? [doubts.sheet(layout.sheet.name, why)] : [];
    return { ...sheet, firstId: rowId(index, 0), mapping: own, data, doubts: [...ofSheet, ...rivals] };
  });
}

/** What becomes of a sheet as a whole: a fault refuses all of its rows. */
function askAbout({ doubts, data, firstId }: Listed, questions: Questions): "read" | "scrapped" | "skip" | Fault {
  let outcome: "read" | "scrapped" = "read";
  for (const doubt of doubts) {
    const [answer] = data.numbers.map((number, at) =>
      questions.ask(doubt, firstId + number, at < 3 ? rowText(data.rows[at]) : ""),
    );
    if (answer instanceof Fault || (doubt.kind === "sheet" && answer === "skip")) return answer;
    if (doubt.kind === "sheet" && answer === "scrapped") outcome = answer;
  }
  return outcome;
}

/** Gathers the assets of all the sheets, among which no code may come twice. */
class Assets {
  readonly list: SheetAsset[] = [];
  readonly errors: Problem[] = [];
  readonly refused: RefusedCode[] = [];
  #addedBySplitting = 0;
  readonly #rowOfCode = new Map<string, number>();

  constructor(
    private readonly options: ImportOptions,
    private readonly sheetNames: readonly string[],
  ) {}

  addSheet(sheet: SheetReader): SheetAmounts {
    const amounts = new SheetAmounts(sheet.data.rows.length);
    for (let at = 0; at < sheet.data.rows.length; at++) {
      const overflow = sheet.overflowAt(at);
      if (overflow) this.errors.push(overflow.at(sheet.idAt(at), null));
      else this.#addRow(sheet, at);
      amounts.add(overflow ? undefined : sheet.rowReader.prices.last);
    }
    return amounts;
  }

  #addRow(sheet: SheetReader, at: number): void {
    const { errors, options } = this;
    const errorsBefore = errors.length;
    const asset = sheet.read(at, errors);
    const refuse = (field: Field, fault: Fault | undefined): void => {
      if (fault) errors.push(fault.at(asset.row, sheet.rowReader.headerOf(field)));
    };
    const lacksCode = asset.code === null || !sheet.hasCodes;
    if (lacksCode && !options.generateCodes) refuse("code", new Fault("required", { field: FIELD_HEADERS.code }));
    // An update may leave the name as it is; only the register can tell whether the row is one.
    if (asset.name === null && !options.update) refuse("name", new Fault("required", { field: FIELD_HEADERS.name }));
    const splitFault = options.splitQuantities ? this.#whyNotSplit(asset) : undefined;
    refuse("quantity", splitFault);
    const pieces = options.splitQuantities && !splitFault ? splitByQuantity(asset) : [asset];
    refuse("code", pieces.map((piece) => this.#claimCode(piece)).find(Boolean));
    if (errors.length === errorsBefore) this.list.push(...pieces);
    else if (asset.code) this.refused.push({ row: asset.row, code: asset.code });
  }

  #whyNotSplit({ quantity }: SheetAsset): Fault | undefined {
    const pieces = quantity ?? 1;
    if (pieces > LIMITS.piecesOfRow) return new Fault("tooManyPieces", { limit: LIMITS.piecesOfRow });
    this.#addedBySplitting += pieces - 1;
    if (this.#addedBySplitting > LIMITS.splitAssets) throw importErrors.tooManySplit({ limit: LIMITS.splitAssets });
    return undefined;
  }

  #claimCode({ code, row }: SheetAsset): Fault | undefined {
    if (!code) return undefined;
    if (code.length > TEXT_LIMITS.code) return new Fault("tooLong", { length: code.length, limit: TEXT_LIMITS.code });
    if (!isValidCode(code)) return new Fault("badCode", { value: code });
    const key = fold(code);
    const earlier = this.#rowOfCode.get(key);
    if (earlier === undefined) {
      this.#rowOfCode.set(key, row);
      return undefined;
    }
    const sheet = sheetIndexOf(earlier) === sheetIndexOf(row) ? "" : ` (${this.sheetNames[sheetIndexOf(earlier)]})`;
    return new Fault("repeatedCode", { value: code, row: rowNumberOf(earlier) + sheet });
  }
}

function currenciesIn(readers: readonly SheetReader[]): Set<string> {
  const found = new Set<string>();
  for (const { data, rowReader } of readers) {
    for (let at = 0; at < data.rows.length; at++) found.add(rowReader.prices.currencyAt(at) ?? "");
  }
  found.delete("");
  return found;
}

function departmentCells(assets: readonly SheetAsset[], listed: readonly Listed[]): string[] | undefined {
  if (listed.some(({ mapping }) => mapping.indexOf("department") !== mapping.lastIndexOf("department")))
    return undefined;
  const cells = new Set<string>();
  for (const { department } of assets) if (department && cells.size < MAX_DEPARTMENT_CELLS) cells.add(department);
  return [...cells];
}

function blockersOf(listed: readonly Listed[], options: ImportOptions): Problem[] {
  const blockers = listed.flatMap((sheet) => mappingBlockers(sheet, options));
  const headerRow = listed[0]?.layout.headerRow ?? 1;
  if (blockers.length > 0) return blockers;
  if (listed.every(({ data }) => data.rows.length === 0)) return [problem("noRows", headerRow, null)];
  const lacksCodes = !options.generateCodes && !listed.some(({ mapping }) => mapping.includes("code"));
  return lacksCodes ? [problem("noCodeColumn", headerRow, null)] : [];
}

/** What all the sheets of a file share. `readers` may be filled later. */
function beginReading(
  workbook: Workbook,
  options: ImportOptions,
  company: Company,
  readers: readonly SheetReader[],
): Reading {
  const questions = new Questions(answersOf(options));
  return {
    options,
    questions,
    ledger: new OldLedger(questions, company.today, options.update ?? false),
    currencies: new Currencies(company.currency, company.mayAdoptCurrency, () => currenciesIn(readers)),
    statusWords: new Map(),
    spellings: [],
    date1904: workbook.date1904,
    today: company.today,
    clock: Clock.of(company.timeZone),
  };
}

export function readRegister(workbook: Workbook, options: ImportOptions = {}, company = anyCompany()): Register {
  const { sheets, columns, mapping: suggested } = registerLayout(workbook, options);
  const mapping = columns.map((header, index): Target => {
    const target = (options.mapping ?? suggested)[index] ?? "ignore";
    return header && (isField(target) || target === "custom") ? target : "ignore";
  });
  const names = sheets.map(({ layout }) => layout.sheet.name);
  const readers: SheetReader[] = [];
  const warnings = new Warnings();
  const reading = beginReading(workbook, options, company, readers);
  if (workbook.encoding && isDoubtful(workbook.encoding) && !options.encoding) {
    warnings.add("guessedEncoding", null, null, { encoding: ENCODING_NAMES[workbook.encoding] });
  }

  const listed = listSheets(sheets, mapping, reading);
  const blockers = blockersOf(listed, options);
  const accounting = new FileAccounting(names, options.skipHiddenRows ?? false, warnings);
  const assets = new Assets(options, names);
  const rowNumbers: number[] = [];
  for (const sheet of listed) {
    const { layout, firstId } = sheet;
    const outcome = askAbout(sheet, reading.questions);
    if (outcome === "skip") {
      accounting.leaveOut(layout.sheet);
      continue;
    }
    const reader =
      outcome instanceof Fault ? undefined : new SheetReader(sheet, outcome === "scrapped", reading, warnings);
    const { data, doubted } = reader ?? { data: sheet.data, doubted: [] };
    for (const number of [...data.numbers, ...doubted.map((row) => row.number)]) rowNumbers.push(firstId + number);
    if (outcome instanceof Fault)
      for (const number of data.numbers) assets.errors.push(outcome.at(firstId + number, null));
    for (const row of doubted) assets.errors.push(row.problem);
    if (reader) readers.push(reader);
    accounting.addRows(layout, data, firstId);
    accounting.addColumns(layout, sheet.mapping, reader?.rowReader.hasOpening ?? false);
    warnOfOmissions(layout, data, warnings, firstId);
  }
  for (const reader of blockers.length > 0 ? [] : readers) accounting.addTotals(reader, assets.addSheet(reader));
  const read = sheets.map(({ layout }) => layout.sheet);
  for (const sheet of sheetsBesides(workbook, read)) accounting.leaveOut(sheet);

  const outline: Outline = {
    sheetNames: workbook.sheets.map(({ name }) => name),
    sheets: sheets.map(({ layout, places }) => ({ name: layout.sheet.name, places })),
    headerRow: sheets[0].layout.headerRow,
    encoding: workbook.encoding,
    columns,
    mapping,
    spellings: reading.spellings,
    statusWords: [...reading.statusWords.values()].slice(0, MAX_STATUS_WORDS),
    rowCount: rowNumbers.length,
    fileRows: accounting.finish(),
    departmentCells: departmentCells(assets.list, listed),
    adoptedCurrency: reading.currencies.adopted,
    opening: reading.ledger.stated,
    blockers,
    warnings: warnings.list(),
    questions: reading.questions.list(),
  };
  const errors = blockers.length > 0 ? [] : assets.errors.sort(byRow);
  return {
    outline,
    assets: assets.list,
    errors,
    refused: assets.refused,
    rowNumbers: rowNumbers.sort((a, b) => a - b),
    readers,
  };
}
