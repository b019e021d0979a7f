// Starting from an old ledger: what a row says has been written off becomes its asset's opening balance.
import type { OpeningBalance } from "../assets/book-fields.ts";
import { monthNumber, monthOf, monthText } from "../books/months.ts";
import { cellText } from "../spreadsheet/sheet.ts";
import { doubts } from "./doubts.ts";
import type { Field, Target } from "./fields.ts";
import { Fault, RowFault } from "./problems.ts";
import type { Doubt, Questions } from "./questions.ts";
import { OPENING_FIGURES, type OpeningFigure } from "./reconciliation.ts";
import type { SheetAsset } from "./sheet-asset.ts";
import { type CellReader, type Column, plain } from "./values/column.ts";

/** The answer that leaves the ledger's figures out. */
const RECKON = "reckon";

/** The sums of a ledger's columns in fen, refused rows included. One that the file lacks is absent. */
export interface StatedOpening {
  month: string;
  sums: Partial<Record<OpeningFigure, number>>;
}

/** Any of these gives a balance. Its questions and faults go to the first that the sheet has. */
const BALANCE_COLUMNS: readonly Field[] = ["accumulated", "netValue", "impairment"];

const NET_DIFFERS = doubts.netDiffers();
const BLANK_BALANCE = doubts.blankBalance();

/** A spreadsheet turns a typed 2025-12 into the date of its first day. */
export function monthReader(column: Column): CellReader<string> {
  return (at) => {
    const cell = column.cells[at];
    const text = (typeof cell === "object" && cell.date) || plain(cellText(cell));
    if (text === "") return null;
    const [, year, month] = /^([12]\d{3})\D?(0?[1-9]|1[0-2])(\D{1,2}\d{0,2}日?)?$/.exec(text) ?? [];
    return year && month ? `${year}-${month.padStart(2, "0")}` : new Fault("badMonth", { value: text });
  };
}

const entryOf = ({ inUseOn, boughtOn }: SheetAsset): string | undefined => inUseOn ?? boughtOn ?? undefined;

/** For all the sheets of one file. */
export class OldLedger {
  /** Set once the user has named the month. */
  stated: StatedOpening | undefined;
  #doubt: Doubt | undefined;
  readonly #filled = new Map<Column, boolean>();

  constructor(
    private readonly questions: Questions,
    private readonly today: string,
    private readonly isUpdate: boolean,
  ) {}

  /** Whether a sheet with these columns gives opening balances. Months used are none without an amount. */
  isUsedBy(targets: ReadonlyMap<Target, Column>): boolean {
    const hasAmounts = BALANCE_COLUMNS.some((field) => targets.has(field));
    return hasAmounts && this.questions.given("openingMonth", "") !== RECKON;
  }

  /** Gives the draft its opening balance, if it states one. Amounts that lack their rate of exchange are in no sum. */
  settle(
    draft: SheetAsset,
    columns: ReadonlyMap<Target, Column>,
    at: number,
    isConverted: boolean,
  ): RowFault | undefined {
    const field = BALANCE_COLUMNS.find((each) => columns.has(each)) ?? "impairment";
    const column = columns.get(field);
    const statesBalance = typeof (draft.accumulatedFen ?? draft.netFen) === "number" || Boolean(draft.impairmentFen);
    const ownMonth = draft.openingMonth;
    draft.openingMonth = undefined;
    // Our own export gives each balance its month, and leaves the cells blank for an asset that has none.
    const mayLackBalance = this.isUpdate || columns.has("openingMonth") || !draft.priceFen;
    if (!column) return undefined;
    if (!statesBalance && (mayLackBalance || field === "impairment" || !this.#hasValues(column))) return undefined;

    const month = ownMonth ?? column.ask(this.#monthDoubt(draft), at);
    if (month instanceof Fault) return new RowFault(field, month);
    if (!ownMonth && isConverted) this.#count(draft, month);
    const depreciationFen = statesBalance ? depreciationOf(draft, column, at) : blankBalance(draft, month, column, at);
    if (depreciationFen instanceof Fault) return new RowFault(field, depreciationFen);
    if (depreciationFen === undefined) return undefined;
    const opening: OpeningBalance = {
      openingMonth: month,
      openingDepreciationFen: depreciationFen,
      openingMonthsUsed: draft.monthsUsed ?? null,
      openingImpairmentFen: draft.impairmentFen ?? null,
      openingYearFen: draft.yearFen ?? null,
      openingUnitsUsed: draft.unitsUsed ?? null,
    };
    Object.assign(draft, opening);
    return undefined;
  }

  /** A template may have the column, and nobody have filled it in. */
  #hasValues(column: Column): boolean {
    const known = this.#filled.get(column) ?? column.cells.some((cell) => /\d/.test(cellText(cell)));
    this.#filled.set(column, known);
    return known;
  }

  /** The first row's date and months used suggest the month. */
  #monthDoubt(draft: SheetAsset): Doubt {
    if (this.#doubt) return this.#doubt;
    const { monthsUsed, lifeMonths } = draft;
    const entry = entryOf(draft);
    const isRunning = entry && monthsUsed && monthsUsed !== lifeMonths;
    const counted = isRunning ? monthText(monthNumber(entry) + monthsUsed) : undefined;
    this.#doubt = doubts.openingMonth(counted && counted <= monthOf(this.today) ? counted : undefined);
    return this.#doubt;
  }

  #count(draft: SheetAsset, month: string): void {
    this.stated ??= { month, sums: {} };
    const { sums } = this.stated;
    const amounts: Record<OpeningFigure, number | null | undefined> = {
      cost: draft.priceFen,
      depreciation: draft.accumulatedFen,
      impairment: draft.impairmentFen,
      net: draft.netFen,
      yearDepreciation: draft.yearFen,
    };
    for (const figure of OPENING_FIGURES) {
      const fen = amounts[figure];
      if (typeof fen === "number") sums[figure] = (sums[figure] ?? 0) + fen;
    }
  }
}

/** The accumulated depreciation that a row states, or that its net value implies. */
function depreciationOf(draft: SheetAsset, column: Column, at: number): number | Fault {
  const { priceFen, accumulatedFen, netFen } = draft;
  const impairmentFen = draft.impairmentFen ?? 0;
  const hasNet = typeof priceFen === "number" && typeof netFen === "number";
  if (typeof accumulatedFen !== "number") {
    // Some ledgers state the net value before impairment and some after, so with one it proves nothing.
    if (!hasNet || impairmentFen > 0) return new Fault("accumulatedNeeded");
    return netFen > priceFen ? new Fault("netAboveCost") : priceFen - netFen;
  }
  if (!hasNet) return accumulatedFen;
  const unexplained = priceFen - accumulatedFen - netFen;
  // Three amounts that were converted are rounded apart.
  const slack = draft.originalFen ? 2 : 0;
  if (Math.abs(unexplained) <= slack || Math.abs(unexplained - impairmentFen) <= slack) return accumulatedFen;
  const answer = column.ask(NET_DIFFERS, at);
  if (answer !== "net") return answer instanceof Fault ? answer : accumulatedFen;
  return netFen + impairmentFen > priceFen ? new Fault("netAboveCost") : priceFen - impairmentFen - netFen;
}

/** For a row whose cell is blank among others that are filled. Undefined leaves its depreciation to be worked out. */
function blankBalance(draft: SheetAsset, month: string, column: Column, at: number): number | undefined | Fault {
  const entry = entryOf(draft);
  const hasNoPast = entry !== undefined && monthOf(entry) >= month;
  if (hasNoPast || draft.depreciationMethod === "none") return undefined;
  const answer = column.ask(BLANK_BALANCE, at);
  if (answer instanceof Fault) return answer;
  return answer === RECKON ? undefined : 0;
}
