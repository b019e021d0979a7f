// When an event takes place, the entry that it leaves and the figures of its slip. Refusals are thrown.
import { toYuan } from "../money.ts";
import { Book, type BookSource } from "./book.ts";
import { standingOn } from "./day.ts";
import { bookErrors as errors } from "./errors.ts";
import { disposalOf, fenOf, type Moment, NOTHING, net, type Share, stepOf } from "./event-steps.ts";
import type { BookEventInput, EventEffect, SlipFigures } from "./events.ts";
import { lastAmountDay } from "./interims.ts";
import { type Disposal, type Entry, ledgerText, type Terms } from "./ledger.ts";
import { shareOf } from "./methods.ts";
import { monthNumber, monthOf, monthText } from "./months.ts";
import { Walk } from "./walk.ts";

export interface Occasion {
  readonly code: string;
  readonly today: string;
  /** The first month that is not closed, or minus infinity. */
  readonly firstOpen: number;
  readonly slipId: number;
}

export interface EventPlan {
  readonly after: BookSource;
  readonly effect: EventEffect;
  /** The asset that a split makes. */
  readonly offshoot?: BookSource;
}

function momentOf(book: Book, month: number, isAfterCharge: boolean): Moment {
  const walk = new Walk(book);
  const figures = walk.to(month, isAfterCharge);
  const { cost, depreciation, impairment } = walk.left ?? figures;
  const terms = walk.terms as Terms;
  const lastCharged = isAfterCharge ? month : month - 1;
  return {
    month,
    isAfterCharge,
    terms,
    whole: { quantity: terms.quantity, cost, depreciation, impairment, residual: terms.residualFen },
    monthsUsed: walk.monthsUsedBy(lastCharged),
    unitsUsed: walk.unitsUsedBy(lastCharged),
  };
}

/** A blank residual value stays blank. */
export function withTerms(source: BookSource, terms: Terms): BookSource {
  const { priceFen, lifeMonths, totalUnits, quantity, method } = terms;
  const residualFen = terms.residualFen || (source.residualFen === null ? null : 0);
  return { ...source, priceFen, residualFen, lifeMonths, totalUnits, quantity, depreciationMethod: method };
}

/** It shares the moves that the whole has made since the split. */
function offshootOf({ source, ledger }: Book, part: Share, moment: Moment, entry: Entry): BookSource {
  const terms = { ...moment.terms, priceFen: part.cost, residualFen: part.residual, quantity: part.quantity || 1 };
  const origin = {
    month: monthText(moment.month),
    on: entry.on,
    depreciationFen: part.depreciation,
    chargeFen: entry.part?.chargeFen,
    impairmentFen: part.impairment,
    monthsUsed: moment.monthsUsed,
    unitsUsed: moment.unitsUsed,
  };
  const moves = ledger.moves
    ?.filter(({ month, on = "" }) => month > origin.month || (month === origin.month && on > (origin.on ?? "")))
    .map(({ month, on, was }) => ({ month, on, was }));
  const inUseOn = source.boughtOn === null ? terms.enteredOn : source.inUseOn;
  return { ...withTerms(source, terms), inUseOn, ledger: ledgerText({ origin, moves }) };
}

function shownShare(share: Share): NonNullable<EventEffect["part"]> {
  return {
    quantity: share.quantity,
    cost: toYuan(share.cost),
    depreciation: toYuan(share.depreciation),
    impairment: toYuan(share.impairment),
    net: toYuan(net(share)),
    residual: toYuan(share.residual),
  };
}

function shownFigures(book: Book, { whole, terms, monthsUsed }: Moment, chargesFrom: number): SlipFigures {
  const walk = new Walk(book);
  const chargedBefore = walk.to(chargesFrom - 1).charged;
  const nextCharge = toYuan(walk.to(chargesFrom).charged - chargedBefore);
  const { method, lifeMonths, totalUnits } = terms;
  return { ...shownShare(whole), method, lifeMonths, totalUnits, monthsUsed, nextCharge };
}

function shownDisposal(disposal: Disposal, part: Share, isWhole: boolean): EventEffect["disposal"] {
  return {
    way: disposal.way,
    isWhole,
    proceeds: toYuan(disposal.proceedsFen),
    vat: toYuan(disposal.vatFen),
    clearingCosts: toYuan(disposal.clearingCostsFen),
    gain: toYuan(disposal.proceedsFen - disposal.clearingCostsFen - net(part)),
  };
}

export function disposesOfAll({ kind, quantity, cost }: BookEventInput, asset: BookSource): boolean {
  const isAllOfIt =
    (quantity ?? asset.quantity) === asset.quantity && fenOf(cost, asset.priceFen ?? 0) === (asset.priceFen ?? 0);
  return kind === "dispose" && isAllOfIt;
}

function refuseBefore(earliest: number, month: number, { code }: Occasion): void {
  if (month < earliest) throw errors.eventTooEarly({ code, month: monthText(earliest) });
}

function planExit(book: Book, input: BookEventInput, date: string, occasion: Occasion): EventPlan {
  const month = monthNumber(date);
  refuseBefore(book.earliestExit, month, occasion);
  const exit = disposalOf(input, date, occasion.slipId);
  const after = { ...book.source, scrappedOn: date, ledger: ledgerText({ ...book.ledger, exit }) };
  const moment = momentOf(new Book(after, book.timing), month, true);
  const chargesFrom = book.timing === "government" ? month : month + 1;
  const before = shownFigures(book, moment, chargesFrom);
  const effect = {
    kind: input.kind,
    date,
    month: monthText(month),
    chargesFrom: monthText(chargesFrom),
    before,
    after: { ...before, ...shownShare(NOTHING), nextCharge: 0 },
    amount: null,
    part: shownShare(moment.whole),
    disposal: shownDisposal(exit, moment.whole, true),
  };
  return { after, effect };
}

/** An event follows its month's charge. An estimate does not, nor a disposal where its month is not charged. */
function entryMoment(book: Book, input: BookEventInput, month: number, occasion: Occasion): Moment {
  const last = book.entries.at(-1);
  const earliest = Math.max(book.start, book.cutOff + 1, last ? monthNumber(last.month) : -Infinity);
  refuseBefore(earliest, month, occasion);
  // An estimate for next month is put at the end of this one, so that this month can still take other events.
  const isAhead = month > Math.max(monthNumber(occasion.today), occasion.firstOpen, earliest);
  if (isAhead) return momentOf(book, month - 1, true);
  const comesFirst = input.kind === "estimate" || (input.kind === "dispose" && book.timing === "government");
  const isCharged = (last?.isAfterCharge && last.month === monthText(month)) || book.given?.month === month;
  return momentOf(book, month, !comesFirst || isCharged);
}

/** An event counts no earlier than the amounts that it rests on. An estimate for an earlier month counts from then. */
function dayOfEntry({ entries, ledger }: Book, moment: Moment, date: string): string | undefined {
  const month = monthText(moment.month);
  const earliest = lastAmountDay(month, entries, ledger.interims ?? [], moment.terms);
  return monthOf(date) === month && date > earliest ? date : earliest || undefined;
}

/** How much of a part's depreciation is the charge of the month in which it leaves. */
function chargeOfPart(book: Book, part: Share, { month, whole }: Moment): number | undefined {
  // No entry of the month lies after a 31st, whether or not the month has one.
  const booked = standingOn(book, `${monthText(month)}-31`)?.position.depreciation ?? whole.depreciation;
  if (booked === whole.depreciation) return undefined;
  return part.depreciation - shareOf(booked, part.depreciation, Math.max(whole.depreciation, 1));
}

function planEntry(book: Book, input: BookEventInput, date: string, month: number, occasion: Occasion): EventPlan {
  const moment = entryMoment(book, input, month, occasion);
  const { terms, part, disposal, impairmentFen } = stepOf(input, moment, date, occasion.slipId);
  const entry: Entry = {
    month: monthText(moment.month),
    on: dayOfEntry(book, moment, date),
    isAfterCharge: moment.isAfterCharge,
    was: moment.terms,
    sourceId: occasion.slipId,
    event: input.kind,
    part: part && {
      costFen: part.cost,
      depreciationFen: part.depreciation,
      chargeFen: chargeOfPart(book, part, moment),
      impairmentFen: part.impairment,
      disposal,
    },
    impairmentFen,
  };
  const ledger = ledgerText({ ...book.ledger, entries: [...(book.ledger.entries ?? []), entry] });
  const after = { ...withTerms(book.source, terms), ledger };
  const nextBook = new Book(after, book.timing);
  const chargesFrom = moment.month + (moment.isAfterCharge ? 1 : 0);
  const amounts = { improve: input.amount, impair: toYuan(impairmentFen ?? 0) };
  const effect = {
    kind: input.kind,
    date,
    month: monthText(month),
    chargesFrom: monthText(chargesFrom),
    before: shownFigures(book, moment, chargesFrom),
    after: shownFigures(nextBook, momentOf(nextBook, moment.month, moment.isAfterCharge), chargesFrom),
    amount: amounts[input.kind as keyof typeof amounts] ?? null,
    part: part ? shownShare(part) : null,
    disposal: part && disposal ? shownDisposal(disposal, part, false) : null,
  };
  const offshoot = input.kind === "split" && part ? offshootOf(book, part, moment, entry) : undefined;
  return { after, effect, offshoot };
}

export function planEvent(book: Book, input: BookEventInput, occasion: Occasion): EventPlan {
  const { code, today, firstOpen } = occasion;
  const { date = today } = input;
  if (date > today) throw errors.eventInFuture();
  const month = monthNumber((input.kind === "estimate" && input.month) || date);
  const nextMonth = monthNumber(today) + 1;
  if (month > nextMonth) throw errors.estimateTooFar({ month: monthText(nextMonth) });
  if (month < firstOpen) throw errors.monthClosed({ month: monthText(month), open: monthText(firstOpen) });
  if (book.gaps.length > 0) throw errors.notValued({ code });
  if (disposesOfAll(input, book.source)) return planExit(book, input, date, occasion);
  if (book.exit !== Infinity) throw errors.hasLeft({ code });
  return planEntry(book, input, date, month, occasion);
}
