// Reads a whole report, for the screen, for paper or for a workbook.
import { bookErrors } from "../../../common/books/errors.ts";
import { type BookSlip, listBookSlips } from "../../../common/books/events.ts";
import { monthNumber } from "../../../common/books/months.ts";
import {
  type BookAsset,
  type BookList,
  bookAssets,
  chargeToCome,
  listVouchers,
  MAX_FORECAST_MONTHS,
  rollForward,
} from "../../../common/books/reports.ts";
import { call } from "../../core/api.ts";
import { type Table, tableOf, withTotal } from "../table.ts";
import { assetColumns } from "./asset-columns.ts";
import { forecastTables } from "./forecast.ts";
import { slipTable } from "./records.ts";
import { type Period, periodOf, type ReportRequest } from "./request.ts";
import { allocationTable, rollForwardTable } from "./roll-forward.ts";
import { voucherTable } from "./vouchers.ts";
import type { Wording } from "./wording.ts";

const PAGE = 5000;

export interface Reading {
  readonly wording: Wording;
  readonly signal: AbortSignal;
  /** Told how many of a list's assets have been read. It may throw, to refuse a list that is too long. */
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Report {
  readonly tables: readonly Table[];
  readonly isEmpty: boolean;
  /** Absent where a close does not bear on it. */
  readonly isClosed?: boolean;
  /** What a reader must know beside the figures. */
  readonly unvaluedCount?: number;
  readonly estimatedThrough?: string | null;
}

export async function readAssets(
  list: BookList,
  period: Period,
  { signal, onProgress }: Reading,
): Promise<{ assets: BookAsset[]; isClosed: boolean }> {
  const first = await call(bookAssets, { ...period, list, length: PAGE }, { signal });
  const assets = [...first.assets];
  let page = first.assets;
  while (page.length > 0) {
    onProgress?.(assets.length, Math.max(first.count ?? 0, assets.length));
    if (page.length < PAGE) break;
    const after = assets.at(-1)?.assetId;
    page = (await call(bookAssets, { ...period, list, after, length: PAGE }, { signal })).assets;
    assets.push(...page);
  }
  return { assets, isClosed: first.isClosed };
}

/** Oldest first. They are kept by id, since one that is entered meanwhile pushes another onto the next page. */
async function readSlips({ from, to }: Period, signal: AbortSignal): Promise<BookSlip[]> {
  const slips = new Map<number, BookSlip>();
  for (let location = 0, count = 1; location < count; location += PAGE) {
    const page = await call(listBookSlips, { from, to, location, length: PAGE }, { signal });
    for (const slip of page.slips) slips.set(slip.id, slip);
    count = page.count;
  }
  return [...slips.values()].sort((a, b) => a.id - b.id);
}

export async function readReport(request: ReportRequest, reading: Reading): Promise<Report> {
  const { wording, signal } = reading;
  const period = periodOf(request);
  switch (request.report) {
    case "rollForward": {
      const answer = await call(rollForward, { ...period, by: request.by }, { signal });
      return { ...answer, tables: [rollForwardTable(answer, request, wording)], isEmpty: answer.groups.length === 0 };
    }
    case "allocation": {
      const answer = await call(rollForward, { ...period, by: "department" }, { signal });
      const departments = answer.groups.map((group) => ({ ...group, assetCount: group.closingCount }));
      return { ...answer, tables: [allocationTable(departments, period, wording)], isEmpty: departments.length === 0 };
    }
    case "forecast": {
      const months = monthNumber(period.to) - monthNumber(period.from) + 1;
      if (months < 1) throw bookErrors.periodBackwards();
      if (months > MAX_FORECAST_MONTHS) throw bookErrors.periodTooLong({ limit: MAX_FORECAST_MONTHS });
      const answer = await call(chargeToCome, { ...period, months }, { signal });
      return { tables: forecastTables(answer, period, wording), isEmpty: answer.departments.length === 0 };
    }
    case "vouchers": {
      const { vouchers, isClosed } = await call(listVouchers, period, { signal });
      return { tables: [voucherTable(vouchers, period, wording)], isEmpty: vouchers.length === 0, isClosed };
    }
    case "slips": {
      const slips = await readSlips(period, signal);
      return { tables: [slipTable(slips, wording)], isEmpty: slips.length === 0 };
    }
    default: {
      const { assets, isClosed } = await readAssets(request.report, period, reading);
      const table = tableOf(wording.t(request.report), assetColumns(request.report, wording), assets);
      const hasAmounts = table.columns.some(({ type }) => type === "money");
      return {
        tables: [hasAmounts ? withTotal(table, wording.words("total")) : table],
        isEmpty: assets.length === 0,
        isClosed,
      };
    }
  }
}
