// An asset on a day within a month. What is dated counts from its date, and a month's charge only from its end.
import { addDays } from "../calendar.ts";
import type { Book } from "./book.ts";
import { differences, isTypedEdit } from "./interims.ts";
import type { Entry, Place, Terms } from "./ledger.ts";
import { monthNumber, monthOf } from "./months.ts";
import { type Position, Walk } from "./walk.ts";

export const isMonthEnd = (day: string): boolean => monthOf(addDays(day, 1)) !== monthOf(day);

export interface Standing {
  readonly position: Position;
  readonly terms: Terms;
  readonly place: Place;
  readonly monthsUsed: number;
}

/** Whether an entry or a move still lies ahead at the end of a day. */
function isAfter(day: string, { month, on = "" }: { month: string; on?: string }): boolean {
  return month === monthOf(day) ? on > day : month > monthOf(day);
}

function isHeldOn(book: Book, day: string): boolean {
  const month = monthNumber(day);
  const { origin } = book.ledger;
  const hasArrived = origin && book.given?.isSplit ? !isAfter(day, origin) : (book.enteredOn ?? "") <= day;
  const hasLeft = book.exit < month || (book.exit === month && book.disposal.on <= day);
  return book.isBooked && (book.start < month || (book.start === month && hasArrived)) && !hasLeft;
}

/** What it comes in with, before its first month is charged. */
function onArrival({ firstTerms, given, ledger }: Book): Position {
  const share = given?.isSplit ? ledger.origin : undefined;
  return {
    count: 1,
    cost: firstTerms?.priceFen ?? 0,
    depreciation: share ? share.depreciationFen - (share.chargeFen ?? 0) : 0,
    impairment: share?.impairmentFen ?? 0,
  };
}

/** What an entry books, or an edit that has none of its own. */
type Step = Pick<Entry, "was" | "part" | "impairmentFen">;

function afterEntry(before: Position, { was, part, impairmentFen = 0 }: Step, terms: Terms): Position {
  const cost = terms.priceFen;
  const leaving = part ? part.depreciationFen - (part.chargeFen ?? 0) : 0;
  // As in the walk, a lower price takes back what is now written off in excess.
  const floor = before.cost - before.depreciation - before.impairment >= was.residualFen ? terms.residualFen : 0;
  const room = Math.max(cost - floor, 0);
  const impairment = Math.min(Math.max(before.impairment - (part?.impairmentFen ?? 0) + impairmentFen, 0), room);
  const depreciation = Math.min(Math.max(before.depreciation - leaving, 0), room - impairment);
  return { count: 1, cost, depreciation, impairment };
}

interface State {
  readonly position: Position;
  readonly terms: Terms;
}

/** After the entries of the day's month that count by then. Undefined once the asset has lost an input. */
function afterEntries(book: Book, opening: State, day: string): State | undefined {
  const month = monthNumber(day);
  const isNew = book.start === month;
  const counted = [...book.entries.entries()].filter(
    ([, entry]) => (isNew || monthNumber(entry.month) === month) && !isAfter(day, entry),
  );
  const interims = month > book.cutOff ? book.ledger.interims : undefined;
  const interim = interims?.find(({ from, until }) => from <= day && day < until);
  let { position, terms } = opening;
  for (const [index, entry] of counted) {
    const ledTo = book.termsAfter(index);
    if (!ledTo && !interim) return undefined;
    // An entry brings only what it has changed, since one that was made before it may still lie ahead.
    terms = { ...terms, ...differences(ledTo ?? entry.was, entry.was) };
    // A price that is typed only later must not take back any depreciation yet.
    if (interim && index === counted.at(-1)?.[0] && isTypedEdit(entry)) {
      terms = { ...terms, ...interim.terms };
      return { position: afterEntry(position, entry, terms), terms };
    }
    position = afterEntry(position, entry, terms);
  }
  if (!interim) return { position, terms };
  const held = { ...terms, ...interim.terms };
  return { position: afterEntry(position, { was: terms }, held), terms: held };
}

/** At the end of a day, and before its month's charge. Undefined where the asset is not held then, or has no value. */
export function standingOn(book: Book, day: string): Standing | undefined {
  if (!isHeldOn(book, day)) return undefined;
  const month = monthNumber(day);
  const walk = new Walk(book);
  const opening = walk.to(month - 1);
  const isNew = book.start === month;
  const terms = isNew ? book.firstTerms : walk.terms;
  const state = terms && afterEntries(book, { position: isNew ? onArrival(book) : opening, terms }, day);
  if (!state) return undefined;
  // A new asset's months, which a split may have brought, are known only once it has entered.
  if (isNew) walk.to(month);
  const place = book.ledger.moves?.find((move) => isAfter(day, move))?.was ?? book.source;
  return { ...state, place, monthsUsed: walk.monthsUsedBy(month - 1) };
}
