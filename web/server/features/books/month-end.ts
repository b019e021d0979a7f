import type { AppError } from "../../../common/api/errors.ts";
import { bookStatus, monthEnd } from "../../../common/books/closing.ts";
import { bookErrors } from "../../../common/books/errors.ts";
import { chargeOf, movementOf, sumOfFlows } from "../../../common/books/flows.ts";
import { byName } from "../../../common/books/groups.ts";
import { monthAfter, monthOf } from "../../../common/books/months.ts";
import { toYuan } from "../../../common/money.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { type BookState, isClosed, readBookState } from "../assets/book-state.ts";
import { readOpeningMonth, readPeriod } from "./period.ts";
import type { CloseRow } from "./tables.ts";
import { type GroupTotal, readTotals, shownIn, sumsBy } from "./totals.ts";

/** Why this month cannot be closed now. */
export async function refusalToClose(scope: Scope, state: BookState, month: string): Promise<AppError | undefined> {
  if (isClosed(state, month)) return bookErrors.alreadyClosed({ month });
  if (month > monthOf(scope.today())) return bookErrors.monthNotBegun({ month });
  if (state.closedThrough !== null) {
    const next = monthAfter(state.closedThrough, 1);
    return month === next ? undefined : bookErrors.closeInOrder({ next });
  }
  const opening = await readOpeningMonth(scope);
  return opening !== null && month < opening ? bookErrors.beforeOpening({ opening }) : undefined;
}

/** Differs whenever a figure of the month does. */
export function revisionOfTotals(groups: readonly GroupTotal[]): string {
  const lines = groups.filter(({ flows }) => Object.values(flows).some(Boolean)).map((group) => JSON.stringify(group));
  return revisionOf({ lines: lines.sort() });
}

async function nextToClose(scope: Scope, state: BookState): Promise<string> {
  if (state.closedThrough !== null) return monthAfter(state.closedThrough, 1);
  const lastMonth = monthAfter(monthOf(scope.today()), -1);
  const opening = await readOpeningMonth(scope);
  return opening !== null && opening > lastMonth ? opening : lastMonth;
}

function shownClose({ month, userName, at, reopenedBy, reopenedAt, reason }: CloseRow) {
  const time = (moment: number): string => new Date(moment).toISOString();
  const reopened = reopenedAt === null ? null : { userName: reopenedBy ?? "", time: time(reopenedAt), reason };
  return { month, userName, time: time(at), reopened };
}

const statusRoute = route(bookStatus, ({ scope }) =>
  scope.snapshot(async (view) => {
    const state = await readBookState(view);
    const closes = view.seesPrices ? await view.select("bookCloses").selectAll().orderBy("id", "desc").execute() : [];
    return {
      timing: state.timing,
      openingMonth: await readOpeningMonth(view),
      closedThrough: state.closedThrough,
      nextToClose: await nextToClose(view, state),
      closes: closes.map(shownClose),
    };
  }),
);

const monthEndRoute = route(monthEnd, ({ scope, input }) =>
  scope.snapshot(async (snapshot) => {
    const next = await nextToClose(snapshot, await readBookState(snapshot));
    const { month = [next, monthOf(snapshot.today())].sort()[0] as string } = input;
    const { state, view, isClosed } = await readPeriod(snapshot, { to: month });
    const groups = shownIn(view, await readTotals(snapshot, state, month, month));
    const sums = sumsBy(groups, (place) => place.departmentId);
    const total = sumOfFlows([...sums.values()]);
    const departments = [...sums].map(([id, flows]) => ({
      ...view.names.department(id),
      assetCount: flows.closingCount + flows.leftCount,
      charge: toYuan(chargeOf(flows)),
    }));
    const seesAll = snapshot.actor.departments === null;
    return {
      month,
      isClosed,
      canClose: seesAll && (await refusalToClose(snapshot, state, month)) === undefined,
      canReopen: seesAll && month === state.closedThrough,
      total: movementOf(total),
      counts: {
        closing: total.closingCount,
        added: total.addedCount,
        disposed: total.disposedCount,
        changed: total.changedCount,
        unvalued: total.unvaluedCount,
        lackingUnits: total.lackingUnitsCount,
      },
      departments: departments
        .filter(({ assetCount, charge }) => assetCount > 0 || charge !== 0)
        .sort((a, b) => byName(a.departmentPath, b.departmentPath)),
      revision: revisionOfTotals(groups),
    };
  }),
);

export const monthEndRoutes = [statusRoute, monthEndRoute];
