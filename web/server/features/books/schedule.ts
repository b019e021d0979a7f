// One asset's months: the closed ones as they were closed, and those to come as its terms now stand.
import type { Book } from "../../../common/books/book.ts";
import { assetBook, type ScheduleRow } from "../../../common/books/events.ts";
import { chargeOf, heldFigures, newFlows } from "../../../common/books/flows.ts";
import { monthNumber, monthText } from "../../../common/books/months.ts";
import { Trace, type Version } from "../../../common/books/trace.ts";
import { Walk } from "../../../common/books/walk.ts";
import { toYuan } from "../../../common/money.ts";
import { route } from "../../platform/http/route.ts";
import { type BookState, isClosed, readBookState } from "../assets/book-state.ts";
import { requireAsset } from "../assets/checks.ts";
import { scanAssets } from "./scan.ts";

const ALL_MONTHS = { from: "0001-01", to: "9999-12" };

/** No later month can have a charge or a change. */
function lastMonthOf(book: Book, walk: Walk, current: number): number {
  const endOfLife = Math.max(walk.firstCharge, current) + (book.terms?.lifeMonths ?? 0);
  return Number.isFinite(endOfLife) ? endOfLife + 2 : current + 2;
}

function scheduleOf(state: BookState, versions: readonly Version[], last: number): ScheduleRow[] {
  const valued = versions.flatMap(({ book }) => (book?.firstTerms && book.isBooked ? book : []));
  const first = Math.min(...valued.map((book) => Math.max(book.start, book.cutOff)));
  if (first === Infinity) return [];
  const trace = new Trace(versions, first - 1);
  const rows: ScheduleRow[] = [];
  // The months after the last in which something is booked are cut off.
  let length = 0;
  for (let number = first; number <= last; number++) {
    const month = monthText(number);
    const flows = newFlows();
    trace.period(number, { flowsAt: () => flows });
    const hasMoved = flows.addedCount + flows.disposedCount + flows.changedCount > 0 || flows.charged !== 0;
    if (flows.closingCount === 0 && !hasMoved) continue;
    const { cost, depreciation, impairment } = heldFigures(flows);
    rows.push({
      month,
      isClosed: isClosed(state, month),
      charge: toYuan(chargeOf(flows)),
      corrected: toYuan(flows.correctedDepreciation),
      units: trace.book?.ledger.units?.[month] ?? null,
      cost: toYuan(cost),
      depreciation: toYuan(depreciation),
      impairment: toYuan(impairment),
      net: toYuan(cost - depreciation - impairment),
    });
    if (hasMoved || rows.length === 1) length = rows.length;
  }
  return rows.slice(0, length);
}

export const scheduleRoute = route(assetBook, ({ scope, input }) =>
  scope.snapshot(async (view) => {
    const { id } = await requireAsset(view, input.assetId);
    const state = await readBookState(view);
    let versions: readonly Version[] = [];
    for await (const [history] of scanAssets(view, state, { ...ALL_MONTHS, ids: { after: id - 1, last: id } })) {
      versions = history?.versions ?? versions;
    }
    const book = versions.at(-1)?.book as Book;
    const current = monthNumber(view.today());
    const walk = new Walk(book);
    walk.to(current);
    const used = { monthsUsed: walk.monthsUsedBy(current), unitsUsed: walk.unitsUsedBy(current) };
    walk.to(Math.max(book.start, current + 1));
    return { gaps: [...book.gaps], ...used, schedule: scheduleOf(state, versions, lastMonthOf(book, walk, current)) };
  }),
);
