// The roll-forward, the charge to come and the vouchers.
import { bookErrors } from "../../../common/books/errors.ts";
import { chargeOf, closingNetOf, FLOW_KEYS, type Flows, movementOf, sumOfFlows } from "../../../common/books/flows.ts";
import { byName } from "../../../common/books/groups.ts";
import type { Place } from "../../../common/books/ledger.ts";
import { monthAfter, monthNumber, monthOf } from "../../../common/books/months.ts";
import {
  type CountedMovement,
  chargeToCome,
  listVouchers,
  MAX_VOUCHER_MONTHS,
  rollForward,
  type Voucher,
} from "../../../common/books/reports.ts";
import type { Sink } from "../../../common/books/trace.ts";
import { vouchersOf } from "../../../common/books/vouchers.ts";
import { toYuan } from "../../../common/money.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { type BookState, isClosed } from "../assets/book-state.ts";
import { readView } from "./names.ts";
import { readOpeningMonth, readPeriod, shownPeriod } from "./period.ts";
import { readAccounts } from "./settings.ts";
import { type GroupTotal, readTotals, shownIn, storedTotalsOf, sumsBy, Totals, traceAll } from "./totals.ts";

function counted(flows: Flows): CountedMovement {
  return { ...movementOf(flows), openingCount: flows.openingCount, closingCount: flows.closingCount };
}

const hasFigures = (flows: Flows): boolean => FLOW_KEYS.some((key) => key !== "unvaluedCount" && flows[key] !== 0);

const monthsFrom = (from: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => monthAfter(from, index));

const rollForwardRoute = route(rollForward, ({ scope, input }) =>
  scope.snapshot(async (view) => {
    const period = await readPeriod(view, input);
    const { names } = period.view;
    const shown = shownIn(period.view, await readTotals(view, period.state, period.from, period.to));
    const byDepartment = input.by === "department";
    const sums = sumsBy(shown, (place) => (byDepartment ? place.departmentId : place.classificationId));
    const groups = [...sums]
      .filter(([, flows]) => hasFigures(flows))
      .map(([id, flows]) => ({
        ...names.department(byDepartment ? id : null),
        ...names.classification(byDepartment ? null : id),
        ...counted(flows),
      }));
    groups.sort(
      (a, b) => byName(a.departmentPath, b.departmentPath) || byName(a.classificationName, b.classificationName),
    );
    const total = sumOfFlows([...sums.values()]);
    const openingMonth = await readOpeningMonth(view);
    return {
      ...shownPeriod(period),
      groups,
      total: counted(total),
      unvaluedCount: total.unvaluedCount,
      estimatedThrough: openingMonth !== null && period.from <= openingMonth ? openingMonth : null,
    };
  }),
);

const forecastRoute = route(chargeToCome, ({ scope, input }) =>
  scope.snapshot(async (view) => {
    const { from = monthAfter(monthOf(view.today()), 1) } = input;
    const { state, view: shown } = await readPeriod(view, { ...input, from, to: monthAfter(from, input.months - 1) });
    const periods = monthsFrom(from, input.months).map((to) => {
      const totals = new Totals();
      const flowsAt = (place: Place, isOpening: boolean): Flows | undefined =>
        isOpening || !shown.takes(place)
          ? undefined
          : totals.flowsAt({ departmentId: place.departmentId, classificationId: null }, false, false);
      return { to, totals, sink: { flowsAt } satisfies Sink };
    });
    await traceAll(view, state, from, periods);

    const months = periods.map(({ totals }) => sumsBy(totals.groups, (place) => place.departmentId));
    const departments = [...new Set(months.flatMap((sums) => [...sums.keys()]))].map((id) => ({
      ...shown.names.department(id),
      charges: months.map((sums) => toYuan(chargeOf(sums.get(id) ?? sumOfFlows([])))),
    }));
    const totals = months.map((sums) => sumOfFlows([...sums.values()]));
    return {
      months: totals.map((flows, index) => ({
        month: monthAfter(from, index),
        charge: toYuan(chargeOf(flows)),
        closingNet: toYuan(closingNetOf(flows)),
      })),
      departments: departments
        .filter(({ charges }) => charges.some((charge) => charge !== 0))
        .sort((a, b) => byName(a.departmentPath, b.departmentPath)),
      total: toYuan(chargeOf(sumOfFlows(totals))),
    };
  }),
);

/** One pass through the assets serves all the months that have no sums of their own. */
async function totalsOfMonths(scope: Scope, state: BookState, months: readonly string[]): Promise<GroupTotal[][]> {
  const stored: (GroupTotal[] | undefined)[] = [];
  for (const month of months) stored.push(await storedTotalsOf(scope, state, month));
  const first = stored.indexOf(undefined);
  if (first < 0) return stored as GroupTotal[][];
  const periods = months.slice(first, stored.lastIndexOf(undefined) + 1).map((to) => ({ to, sink: new Totals() }));
  await traceAll(scope, state, months[first] as string, periods);
  return stored.map((groups, index) => groups ?? periods[index - first]?.sink.groups ?? []);
}

const vouchersRoute = route(listVouchers, ({ scope, input, language }) =>
  scope.snapshot(async (view) => {
    const period = await readPeriod(view, input);
    const { state } = period;
    const count = monthNumber(period.to) - monthNumber(period.from) + 1;
    if (count > MAX_VOUCHER_MONTHS) throw bookErrors.periodTooLong({ limit: MAX_VOUCHER_MONTHS });
    const months = monthsFrom(period.from, count);
    const totals = await totalsOfMonths(view, state, months);
    const settings = await readAccounts(view);
    const vouchers: Voucher[] = [];
    for (const [index, month] of months.entries()) {
      const shown = await readView(view, state, input, month, month);
      const groups = shownIn(shown, totals[index] ?? []).filter(({ isCarried }) => !isCarried);
      const context = {
        month,
        isClosed: isClosed(state, month),
        language,
        timing: state.timing,
        settings,
        lineage: (id: number | null) => shown.names.lineage(id),
        departmentName: (id: number | null) => shown.names.department(id).departmentLabel,
      };
      vouchers.push(...vouchersOf(groups, context));
    }
    return { ...shownPeriod(period), vouchers };
  }),
);

export const reportRoutes = [rollForwardRoute, forecastRoute, vouchersRoute];
