// What the books need of an asset beside its price, life and method, and how an edit of these counts.
import type { Message } from "../language.ts";

/** What an earlier ledger had booked by the end of a month. The rest counts only where the month is given. */
export interface OpeningBalance {
  openingMonth: string | null;
  openingDepreciationFen: number | null;
  /** Null counts them from the asset's dates. */
  openingMonthsUsed: number | null;
  openingImpairmentFen: number | null;
  /** The part of the depreciation that was charged in that month's year. */
  openingYearFen: number | null;
  openingUnitsUsed: number | null;
}

export interface BookFields extends OpeningBalance {
  /** The day from which it is in the books. Null is the purchase date. */
  inUseOn: string | null;
  /** For units of work: the kilometres, hours or pieces of its whole life. */
  totalUnits: number | null;
}

export const NO_OPENING: OpeningBalance = {
  openingMonth: null,
  openingDepreciationFen: null,
  openingMonthsUsed: null,
  openingImpairmentFen: null,
  openingYearFen: null,
  openingUnitsUsed: null,
};
export const OPENING_FIELDS = Object.keys(NO_OPENING) as (keyof OpeningBalance)[];
export const BLANK_BOOK_FIELDS: BookFields = { inUseOn: null, totalUnits: null, ...NO_OPENING };
export const BOOK_FIELDS = Object.keys(BLANK_BOOK_FIELDS) as (keyof BookFields)[];
export const OPENING_AMOUNTS = ["openingDepreciationFen", "openingImpairmentFen", "openingYearFen"] as const;

export const MAX_UNITS = 1_000_000_000;

export const BOOK_FIELD_NAMES: Record<keyof BookFields, Message> = {
  inUseOn: { zh: "开始使用日期", en: "In use from" },
  totalUnits: { zh: "预计总工作量", en: "Total units of work" },
  openingMonth: { zh: "期初月份", en: "Opening month" },
  openingDepreciationFen: { zh: "期初累计折旧", en: "Opening accumulated depreciation" },
  openingMonthsUsed: { zh: "期初已计提月份", en: "Opening months used" },
  openingImpairmentFen: { zh: "期初减值准备", en: "Opening impairment" },
  openingYearFen: { zh: "期初本年累计折旧", en: "Opening depreciation of the year" },
  openingUnitsUsed: { zh: "期初累计工作量", en: "Opening units of work" },
};

/** What keeps an asset from being valued. `balance`: more has been written off or taken out than it cost. */
export const GAPS = ["price", "boughtOn", "life", "units", "residual", "balance"] as const;
export type Gap = (typeof GAPS)[number];

/** `correct`: it was always so, and the open months are restated. `change`: it is so from this month on. */
export const TREATMENTS = ["correct", "change"] as const;
export type Treatment = (typeof TREATMENTS)[number];

/** For a caller who does not say. The pages ask where this gives `change`. */
export function defaultTreatment(storedOn: string, today: string): Treatment {
  return storedOn.slice(0, 7) < today.slice(0, 7) ? "change" : "correct";
}
