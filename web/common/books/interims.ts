// A month's typed edits share one entry, so that its end knows only the last of them. The register on a day also needs
// those in between: an interim says how the terms differed, on some days, from what the entries give for those days.

import type { Entry, Interim, Terms } from "./ledger.ts";
import { monthOf } from "./months.ts";

export const isTypedEdit = ({ event, sourceId }: Entry): boolean => event === undefined && sourceId === undefined;

/** Those of `terms` that `others` does not share. */
export function differences(terms: Terms, others: Terms): Partial<Terms> {
  const differing = Object.entries(terms).filter(([key, value]) => value !== others[key as keyof Terms]);
  return Object.fromEntries(differing);
}

function firstDayOf({ month, on = "" }: Entry): string {
  return monthOf(on) === month ? on : `${month}-01`;
}

/** The terms before and after an edit. Where the asset has none, those that the entry began with stand in. */
interface Edit {
  readonly was: Terms | null;
  readonly terms: Terms | null;
  readonly on: string;
}

/** The interims after one more edit has joined an entry. The days before the edit keep the terms that they had. */
export function withEdit(interims: readonly Interim[], entry: Entry, { was, terms, on }: Edit): Interim[] {
  const firstDay = firstDayOf(entry);
  const earlier = interims.filter(({ from }) => from < firstDay);
  const own = interims.slice(earlier.length);
  const from = own.at(-1)?.until ?? firstDay;
  // To fill a gap is a correction, which also counts for the days of the gap.
  if (was !== null && from < on) own.push({ from, until: on, terms: {} });
  const restated = own.map((interim) => {
    const held = { ...(was ?? entry.was), ...interim.terms };
    return { ...interim, terms: differences(held, terms ?? entry.was) };
  });
  return [...earlier, ...restated];
}

const hasAmounts = ({ priceFen, residualFen, quantity }: Partial<Terms>): boolean =>
  [priceFen, residualFen, quantity].some((value) => value !== undefined);

/**
 * The last day of a month on which an amount of the asset changed, or "". What is entered next is worked out from
 * those amounts, so it cannot count from an earlier day. `terms` are those that the entries lead to.
 */
export function lastAmountDay(
  month: string,
  entries: readonly Entry[],
  interims: readonly Interim[],
  terms: Terms,
): string {
  const changes = entries.filter(
    ({ was, impairmentFen, part }, index) =>
      impairmentFen || part || hasAmounts(differences(was, entries[index + 1]?.was ?? terms)),
  );
  const days = [
    ...changes.map(({ on = "" }) => on),
    ...interims.filter((interim) => hasAmounts(interim.terms)).map(({ until }) => until),
  ];
  const inMonth = days.filter((day) => monthOf(day) === month);
  return inMonth.sort().at(-1) ?? "";
}
