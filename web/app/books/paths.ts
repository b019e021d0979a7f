import { queryOf } from "../../common/api/query.ts";
import { BOOK_LISTS, type BookFilter, type PeriodFilter } from "../../common/books/reports.ts";

/** The reports that are one table of sums. Each of `BOOK_LISTS` is a report too, with a row for each asset. */
const SUMMARIES = ["rollForward", "allocation", "forecast", "vouchers", "slips"] as const;
export const REPORTS = [...SUMMARIES, ...BOOK_LISTS] as const;
export type ReportName = (typeof REPORTS)[number];

export interface ReportAddress extends PeriodFilter {
  readonly report: ReportName;
  /** For the roll-forward. */
  readonly by?: "classification" | "department";
  /** For the register: a day of its month. Without one, the last. */
  readonly on?: string;
}

export const reportPath = (address: ReportAddress): string => `/books/reports?${queryOf(address)}`;
export const paperPath = (address: ReportAddress): string => `/books/paper?${queryOf(address)}`;
export const monthEndPath = (month: string): string => `/books/month-end?month=${month}`;
export const slipPath = (id: number): string => `/books/slip?id=${id}`;
export const SETTINGS_PATH = "/books/settings";

/** The assets of this department itself, or those of none. */
export const ofDepartment = (id: number | null): BookFilter => ({ affiliatedDept: id ?? undefined, exactDept: true });

export const ofClassification = (id: number | null): BookFilter =>
  id === null ? { assetClassify: undefined, noClassify: true } : { assetClassify: id };
