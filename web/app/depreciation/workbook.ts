import {
  ASSET_LISTS,
  depreciationAssets,
  depreciationReport,
  type ReportFilter,
} from "../../common/depreciation/api.ts";
import { GROUPINGS, regroup } from "../../common/depreciation/groups.ts";
import type { Language } from "../../common/language.ts";
import { type OutputRow, XLSX_TYPE, XlsxWriter } from "../../common/spreadsheet/write-xlsx.ts";
import { call } from "../core/api.ts";
import { assetColumns, type Column, groupColumns } from "./columns.ts";
import type { Text } from "./text.ts";

/** Few enough rows that writing them does not stall the page. */
const PAGE = 2000;

const cells = <Row>(columns: readonly Column<Row>[], row: Row): OutputRow => columns.map(({ value }) => value(row));

/** The three summaries and the three lists, a sheet each. */
export async function reportWorkbook(
  filter: ReportFilter & { days: number },
  { t, language }: { t: Text; language: Language },
  signal: AbortSignal,
  onProgress: (rows: number) => void,
): Promise<Blob> {
  const writer = new XlsxWriter();
  const { groups, total } = await call(depreciationReport, filter, signal);
  const totalRow = {
    ...total,
    affiliatedDept: null,
    assetClassify: null,
    deptPath: t("total"),
    ClassifyName: t("total"),
  };
  for (const grouping of GROUPINGS) {
    const columns = groupColumns(t, grouping);
    writer.startSheet(t(grouping === "both" ? "summary" : `by_${grouping}`), columns);
    const last = cells(columns, totalRow).map((value, at) => (at > 0 && typeof value === "string" ? null : value));
    writer.addRows([...regroup(groups, grouping).map((group) => cells(columns, group)), last]);
  }
  let done = 0;
  for (const list of ASSET_LISTS) {
    const columns = assetColumns(t, language, list);
    writer.startSheet(t(list), columns);
    for (let location = 0, count = 1; location < count; location += PAGE) {
      const page = await call(depreciationAssets, { ...filter, list, location, length: PAGE }, signal);
      writer.addRows(page.assets.map((asset) => cells(columns, asset)));
      count = page.count;
      done += page.assets.length;
      onProgress(done);
    }
  }
  return new Blob([writer.finish()], { type: XLSX_TYPE });
}
