// How far a company's books are closed. The books write it, and the assets' store and wire form read it.
import type { DepreciationMethod } from "../../../common/assets/model.ts";
import { monthNumber } from "../../../common/books/months.ts";
import type { Timing } from "../../../common/books/settings.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { isAbandoned, type Lease } from "../../platform/work/lease.ts";

export interface BookState extends Lease {
  timing: Timing;
  /** The first close, which also closed all months before it. */
  firstClosed: string | null;
  closedThrough: string | null;
  /** The company's next id when the latest close began. Assets from it on may be missing from that close. */
  newFrom: number;
  /** The month that `runner` is closing. */
  closing: string | null;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    books: BookState & { companyId: number };
    /** Assets that may differ from their latest closed version. `since` is an id taken when they last changed. */
    unclosedAssets: { companyId: number; id: number; since: number };
  }
}

/** A company has no row until it closes a month or sets its timing. */
const UNTOUCHED: BookState = {
  timing: "enterprise",
  firstClosed: null,
  closedThrough: null,
  newFrom: 0,
  closing: null,
  runner: null,
  aliveAt: 0,
};

export async function readBookState(scope: Scope): Promise<BookState> {
  return (await scope.select("books").selectAll().executeTakeFirst()) ?? UNTOUCHED;
}

/** The method that each category gives its assets. */
export type Methods = ReadonlyMap<number | null, DepreciationMethod | null>;

export async function readMethods(scope: Scope): Promise<Methods> {
  const rows = await scope.select("classifications").select(["id", "depreciationMethod"]).execute();
  return new Map(rows.map(({ id, depreciationMethod }) => [id, depreciationMethod]));
}

export const monthBeingClosed = (state: BookState): string | null =>
  state.runner === null || isAbandoned(state) ? null : state.closing;

/** The number of the first month that takes entries, or minus infinity. One that is being closed takes none. */
export function firstOpenMonth(state: BookState): number {
  const last = monthBeingClosed(state) ?? state.closedThrough;
  return last === null ? -Infinity : monthNumber(last) + 1;
}

export const isClosed = ({ closedThrough }: BookState, month: string): boolean => month <= (closedThrough ?? "");
