// The auditor's pack: a year's reports as one workbook.
import { MAX_PAGE_LENGTH } from "../../../common/api/fields.ts";
import { batchesOf } from "../../../common/batches.ts";
import { bookStatus } from "../../../common/books/closing.ts";
import { monthAfter, monthOf } from "../../../common/books/months.ts";
import type { BookAsset } from "../../../common/books/reports.ts";
import { type LastCount, lastCounts } from "../../../common/inventory/last-counts.ts";
import { RESOLUTION_NAMES, RESULT_NAMES } from "../../../common/inventory/model.ts";
import type { OutputSheet } from "../../../common/spreadsheet/write-xlsx.ts";
import { call } from "../../core/api.ts";
import { today } from "../../core/clock.ts";
import { formatMoment } from "../../core/format.ts";
import { type Column, sheetOf, type Table, tableOf, withTotal } from "../table.ts";
import { aboutReport, aboutSheet } from "./about.ts";
import { assetColumns } from "./asset-columns.ts";
import { type Reading, readAssets, readReport } from "./load.ts";
import { closeTable } from "./records.ts";
import type { ReportRequest } from "./request.ts";
import type { Wording } from "./wording.ts";

function countColumns(counts: ReadonlyMap<number, LastCount>, { t, language }: Wording): Column<BookAsset>[] {
  const column = (header: string, value: (count: LastCount) => string, blank = ""): Column<BookAsset> => ({
    header,
    type: "text",
    value({ assetId }) {
      const count = counts.get(assetId);
      return count ? value(count) : blank;
    },
  });
  const resultOf = ({ result, resolution }: LastCount): string =>
    RESULT_NAMES[result][language] + (resolution ? ` · ${RESOLUTION_NAMES[resolution][language]}` : "");
  return [
    column(t("lastCount"), (count) => formatMoment(count.time)),
    column(t("countResult"), resultOf, t("neverCounted")),
    column(t("countOrder"), (count) => count.orderName),
    column(t("countedBy"), (count) => count.seenBy),
    column(t("countedAt"), (count) => count.location),
  ];
}

async function countedList(list: "closing" | "unvalued", month: string, reading: Reading): Promise<Table> {
  const { wording, signal } = reading;
  const { assets } = await readAssets(list, { from: month, to: month }, reading);
  const counts = new Map<number, LastCount>();
  for (const batch of batchesOf(assets, MAX_PAGE_LENGTH)) {
    const ids = batch.map(({ assetId }) => assetId);
    for (const count of await call(lastCounts, { ids }, { signal })) counts.set(count.assetId, count);
  }
  return tableOf(wording.t(list), [...assetColumns(list, wording), ...countColumns(counts, wording)], assets);
}

/** The present year's pack ends with the present month. */
export async function readPack(year: string, reading: Reading): Promise<OutputSheet[]> {
  const { wording, signal } = reading;
  const now = monthOf(today());
  const to = `${year}-12` < now ? `${year}-12` : now;
  const request: ReportRequest = { report: "rollForward", from: `${year}-01`, to };
  const tablesOf = async (change: Partial<ReportRequest>): Promise<readonly Table[]> =>
    (await readReport({ ...request, ...change }, reading)).tables;

  const rollForward = await readReport(request, reading);
  const { closes } = await call(bookStatus, {}, { signal });
  const closesOfYear = closes.filter(({ month }) => month.startsWith(year)).toReversed();
  const tables = [
    ...rollForward.tables,
    ...(await tablesOf({ by: "department" })),
    ...(await tablesOf({ report: "added" })),
    ...(await tablesOf({ report: "disposed" })),
    withTotal(await countedList("closing", to, reading), wording.words("total")),
    await countedList("unvalued", to, reading),
    ...(await tablesOf({ report: "charged" })),
    ...(await tablesOf({ report: "changed" })),
    ...(await tablesOf({ report: "slips" })),
    ...(await tablesOf({ report: "vouchers" })),
    ...(await tablesOf({ report: "forecast", from: monthAfter(to, 1), to: monthAfter(to, 12) })),
    closeTable(closesOfYear, wording),
  ];
  return [aboutSheet(await aboutReport(request, rollForward, reading), reading), ...tables.map(sheetOf)];
}
