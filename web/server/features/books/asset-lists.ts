// The assets behind a report's figures.

import type { Book } from "../../../common/books/book.ts";
import { methodOf } from "../../../common/books/book.ts";
import { isMonthEnd, standingOn } from "../../../common/books/day.ts";
import { bookErrors } from "../../../common/books/errors.ts";
import {
  addFlows,
  addStanding,
  balanceOf,
  chargeOf,
  type Flows,
  movementOf,
  newFlows,
} from "../../../common/books/flows.ts";
import type { Disposal, Place, Terms } from "../../../common/books/ledger.ts";
import { monthNumber, monthOf, monthText } from "../../../common/books/months.ts";
import { type BookAsset, type BookChange, type BookList, bookAssets } from "../../../common/books/reports.ts";
import { type Sink, type Stretch, Trace, type Version } from "../../../common/books/trace.ts";
import { idsOf } from "../../../common/collections.ts";
import { yuanOrNull } from "../../../common/money.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { eachInSlices, mapInSlices } from "../../platform/work/slices.ts";
import type { View } from "./names.ts";
import { type Period, readPeriod, shownPeriod } from "./period.ts";
import { scanAssets } from "./scan.ts";
import type { NamedSource } from "./tables.ts";

/** One asset's part in a report, and how it stood in the last month that the report takes of it. */
export class AssetLine implements Sink {
  readonly flows = newFlows();
  readonly changes: BookChange[] = [];
  book: Book | null = null;
  place: Place;
  terms: Terms | null = null;
  month = 0;
  monthsUsed = 0;
  disposal: BookAsset["disposal"] = null;

  constructor(
    readonly id: number,
    private readonly trace: Trace,
    private readonly view: View,
    opening: number,
  ) {
    this.place = trace.place;
    this.#note(opening);
  }

  get source(): NamedSource {
    return this.book?.source as NamedSource;
  }

  flowsAt(place: Place, isOpening: boolean): Flows | undefined {
    return (isOpening ? this.view.takesOpening(place) : this.view.takes(place)) ? this.flows : undefined;
  }

  saw({ last, place, changes, hasDisposal }: Stretch): void {
    this.place = place;
    this.#note(last);
    this.changes.push(...changes);
    if (hasDisposal) this.disposal = this.#lastDisposal(last);
  }

  /** In place of a period: how it stood on a day within a month, by the version that answers for that month. */
  standOn(day: string, versions: readonly Version[]): void {
    const month = monthNumber(day);
    const book = versions.findLast(({ since }) => since <= month)?.book;
    const standing = book && standingOn(book, day);
    if (!standing || !this.view.takes(standing.place)) return;
    this.book = book;
    this.month = month;
    this.place = standing.place;
    this.terms = standing.terms;
    this.monthsUsed = standing.monthsUsed;
    addStanding(this.flows, standing.position);
  }

  #note(month: number): void {
    const { book, walk } = this.trace;
    this.book = book;
    this.month = month;
    this.terms = walk?.terms ?? null;
    this.monthsUsed = walk?.monthsUsedBy(month) ?? 0;
  }

  /** Null where a closed month's disposal has been undone. */
  #lastDisposal(month: number): BookAsset["disposal"] {
    const { book } = this;
    if (!book || this.trace.isDeleted) return null;
    const isWhole = book.exit <= month;
    const parts = book.entries.filter((entry) => monthNumber(entry.month) <= month).map(({ part }) => part?.disposal);
    const disposal: Disposal | undefined = isWhole ? book.disposal : parts.findLast(Boolean);
    return disposal ? { way: disposal.way, date: disposal.on, isWhole, slipId: disposal.slipId } : null;
  }
}

const BLOCKS = ["Cost", "Depreciation", "Impairment"] as const;
const hasMoved = (flows: Flows): boolean => BLOCKS.some((block) => balanceOf(flows, block).moved !== 0);

const IN_LIST: Record<BookList, (line: AssetLine) => boolean> = {
  all: ({ flows }) =>
    flows.openingCount + flows.closingCount + flows.addedCount + flows.disposedCount + flows.changedCount > 0 ||
    flows.charged !== 0,
  opening: ({ flows }) => flows.openingCount > 0,
  closing: ({ flows }) => flows.closingCount > 0,
  added: ({ flows }) => flows.addedCount > 0,
  disposed: ({ flows }) => flows.disposedCount > 0,
  charged: ({ flows }) => flows.charged !== 0 || chargeOf(flows) !== 0,
  impaired: ({ flows }) => flows.impaired !== 0,
  moved: ({ flows, changes }) => changes.includes("transfer") || hasMoved(flows),
  corrected: ({ changes }) => changes.includes("correction") || changes.includes("deletion"),
  changed: ({ flows }) => flows.changedCount > 0,
  unvalued: ({ flows }) => flows.unvaluedCount > 0,
  lackingUnits: ({ flows }) => flows.lackingUnitsCount > 0,
};

export interface LinePage {
  readonly lines: AssetLine[];
  readonly count: number;
  readonly total: Flows;
}

/** With `after`, it stops once the page is full, so the count and the total are not those of the list. */
export async function readLines(
  scope: Scope,
  { from, to, state, view }: Period,
  isListed: (line: AssetLine) => boolean,
  { after, location, length, on }: { after?: number; location: number; length: number; on?: string },
): Promise<LinePage> {
  const opening = monthNumber(from) - 1;
  const closing = monthNumber(to);
  const lines: AssetLine[] = [];
  const total = newFlows();
  const dayInMonth = on !== undefined && !isMonthEnd(on) ? on : undefined;
  let count = 0;
  for await (const histories of scanAssets(scope, state, { from, to, withNames: true, ids: { after } })) {
    await eachInSlices(histories, ({ id, versions }) => {
      const trace = new Trace(versions, opening);
      const line = new AssetLine(id, trace, view, opening);
      if (dayInMonth) line.standOn(dayInMonth, versions);
      else trace.period(closing, line);
      if (!isListed(line)) return;
      if (count >= location && lines.length < length) lines.push(line);
      count += 1;
      addFlows(total, line.flows);
    });
    if (after !== undefined && lines.length === length) break;
  }
  return { lines, count, total };
}

function shownLine(line: AssetLine, { names }: View, isGone: boolean): BookAsset {
  const { source, place, terms, book } = line;
  const lifeMonths = terms ? terms.lifeMonths : source.lifeMonths;
  const method = terms?.method ?? methodOf(source.depreciationMethod);
  return {
    assetId: line.id,
    code: source.code,
    name: source.name,
    isGone,
    ...names.department(place.departmentId),
    ...names.classification(place.classificationId),
    quantity: terms?.quantity ?? source.quantity,
    enteredOn: book?.enteredOn ?? null,
    method,
    lifeMonths,
    monthsUsed: method === "none" ? 0 : Math.min(line.monthsUsed, lifeMonths || Infinity),
    residual: yuanOrNull(terms?.residualFen ?? source.residualFen),
    totalUnits: terms ? terms.totalUnits : source.totalUnits,
    units: book?.ledger.units?.[monthText(line.month)] ?? null,
    gaps: line.flows.unvaluedCount > 0 ? [...(book?.gaps ?? [])] : [],
    changes: [...new Set(line.changes)],
    disposal: line.disposal,
    ...movementOf(line.flows),
  };
}

export const assetListRoute = route(bookAssets, ({ scope, input }) =>
  scope.snapshot(async (view) => {
    const { on } = input;
    if (on && input.list !== "closing") throw bookErrors.dayOnlyForRegister();
    const period = await readPeriod(view, on ? { ...input, from: undefined, to: monthOf(on) } : input);
    const { lines, count, total } = await readLines(view, period, IN_LIST[input.list], input);
    const ids = idsOf(lines);
    const present = await view.assets().select("id").where(view.among("id", ids)).execute();
    const presentIds = new Set(idsOf(present));
    const isWhole = input.after === undefined;
    return {
      ...shownPeriod(period),
      count: isWhole ? count : null,
      total: isWhole ? movementOf(total) : null,
      assets: await mapInSlices(lines, (line) => shownLine(line, period.view, !presentIds.has(line.id))),
    };
  }),
);
