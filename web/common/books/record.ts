// What a write does to an asset's dated entries. The assets' store asks this for every change, and it refuses none.
import { OPENING_FIELDS, type Treatment } from "../assets/book-fields.ts";
import { AssetStatus } from "../assets/model.ts";
import { type BookSource, termsOf } from "./book.ts";
import { isTypedEdit, lastAmountDay, withEdit } from "./interims.ts";
import { type Entry, type Interim, isSamePlace, ledgerText, type Move, readLedger, type Terms } from "./ledger.ts";
import { monthOf } from "./months.ts";

export interface Dating {
  readonly treatment: Treatment;
  /** How a new department or category counts, where that differs. */
  readonly placeTreatment?: Treatment;
  /** From which a change counts. */
  readonly month: string;
  /** The day, which counts as that month's first where it lies before it. */
  readonly on: string;
  /** The transaction or the import that makes the change. */
  readonly sourceId?: number;
  /** The transaction or the import that it takes back. */
  readonly undoes?: number;
}

const ESTIMATES = ["residualFen", "lifeMonths", "totalUnits", "method", "enteredOn"] as const;

export function isSameTerms(a: Terms | null, b: Terms | null): boolean {
  if (a === null || b === null) return a === b;
  return a.priceFen === b.priceFen && ESTIMATES.every((key) => a[key] === b[key]);
}

/** Nothing can come before what is already there, since each entry tells what the one before it had left. */
const notBefore = (month: string, last?: { month: string }): string =>
  last && last.month > month ? last.month : month;

/** A wrong value is mended back to the entry that brought it. */
function corrected(entries: readonly Entry[], before: Terms, after: Terms): Entry[] {
  const next = entries.map((entry) => ({ ...entry, was: { ...entry.was } }));
  // An event only adds to the price or takes from it, so the error is older. An edit states the price anew.
  const statedAt = entries.findLastIndex(
    ({ event, was }, index) => !event && was.priceFen !== (entries[index + 1]?.was ?? before).priceFen,
  );
  for (const { was } of next.slice(statedAt + 1)) was.priceFen += after.priceFen - before.priceFen;
  for (const key of [...ESTIMATES, "quantity"] as const) {
    const since = next.findLastIndex(({ was }) => was[key] !== before[key]) + 1;
    for (const { was } of next.slice(since)) Object.assign(was, { [key]: after[key] });
  }
  return next;
}

/** What a ledger says of an asset's terms. */
interface Past {
  readonly entries: readonly Entry[];
  readonly interims: readonly Interim[];
}

function changed({ entries, interims }: Past, was: Terms, terms: Terms | null, dating: Dating): Past {
  const { month, sourceId } = dating;
  const last = entries.at(-1);
  const from = notBefore(month, last);
  const isSameMonth = last?.month === from;
  const continuesLast = isSameMonth && last.sourceId === sourceId && !last.event;
  if (continuesLast && !isTypedEdit(last)) return { entries, interims };
  if (continuesLast) return { entries, interims: withEdit(interims, last, { was, terms, on: dating.on }) };
  const on = [dating.on, lastAmountDay(from, entries, interims, was)].sort().at(-1);
  const entry = { month: from, on, isAfterCharge: isSameMonth && last.isAfterCharge, was, sourceId };
  return { entries: [...entries, entry], interims };
}

/** To fill a gap is never a change: the asset had no figures meanwhile. */
function filled({ entries, interims }: Past, terms: Terms | null, { on }: Dating): Past {
  const last = entries.at(-1);
  return { entries, interims: last ? withEdit(interims, last, { was: null, terms, on }) : interims };
}

/** Only an asset that is held, and has an earlier month of its own, has a past to keep. */
function hasPast(before: BookSource, after: BookSource, was: Terms, month: string): boolean {
  const hasLeft = after.status === AssetStatus.scrapped;
  const restatesOpening = OPENING_FIELDS.some((field) => before[field] !== after[field]);
  return !hasLeft && !restatesOpening && monthOf(was.enteredOn) < month && (before.openingMonth ?? "") < month;
}

function nextPast(past: Past, before: BookSource, after: BookSource, dating: Dating): Past {
  const { entries, interims } = past;
  const was = termsOf(before);
  const terms = termsOf(after);
  if (was === null) return filled(past, terms, dating);
  const correction = (): Past => (terms ? { entries: corrected(entries, was, terms), interims } : past);
  if (isSameTerms(was, terms)) return correction();
  const undoesLast = dating.undoes !== undefined && entries.at(-1)?.sourceId === dating.undoes;
  if (undoesLast) return { entries: entries.slice(0, -1), interims };
  const isChange = dating.treatment === "change" && hasPast(before, after, was, dating.month);
  // Its entries could not be read without the terms that they lead to.
  const losesTerms = terms === null && entries.length > 0;
  return isChange || losesTerms ? changed(past, was, terms, dating) : correction();
}

function nextMoves(moves: readonly Move[], before: BookSource, after: BookSource, dating: Dating): readonly Move[] {
  if (isSamePlace(before, after)) return moves;
  const { on, undoes, sourceId, placeTreatment = dating.treatment } = dating;
  const last = moves.at(-1);
  if (undoes !== undefined && last?.sourceId === undoes && isSamePlace(last.was, after)) return moves.slice(0, -1);
  const undoesOvertaken = undoes !== undefined && moves.some((move) => move.sourceId === undoes);
  const { departmentId, classificationId } = before;
  if (placeTreatment === "change" || undoesOvertaken) {
    return [...moves, { month: notBefore(dating.month, last), on, was: { departmentId, classificationId }, sourceId }];
  }
  const next = moves.map((move) => ({ ...move, was: { ...move.was } }));
  for (const key of ["departmentId", "classificationId"] as const) {
    const since = next.findLastIndex(({ was }) => was[key] !== before[key]) + 1;
    for (const { was } of next.slice(since)) was[key] = after[key];
  }
  return next;
}

/** The asset's ledger after a write. Both sources have the method that applies to them. */
export function nextLedger(before: BookSource, after: BookSource, dating: Dating): string | null {
  const ledger = readLedger(before.ledger);
  const past = nextPast({ entries: ledger.entries ?? [], interims: ledger.interims ?? [] }, before, after, dating);
  const entries = [...past.entries];
  const last = entries.at(-1);
  // A change that has been changed back leaves no trace in the months, not even in the rounding.
  if (last && !last.event && isSameTerms(last.was, termsOf(after))) entries.pop();
  return ledgerText({
    ...ledger,
    entries,
    interims: [...past.interims],
    moves: [...nextMoves(ledger.moves ?? [], before, after, dating)],
    exit: after.status === AssetStatus.scrapped ? ledger.exit : undefined,
  });
}
