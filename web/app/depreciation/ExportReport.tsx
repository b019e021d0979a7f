import { Button } from "@blueprintjs/core";
import { Export } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import {
  ASSET_LISTS,
  depreciationAssets,
  depreciationReport,
  type ReportFilter,
} from "../../common/depreciation/api.ts";
import { GROUPINGS, regroup } from "../../common/depreciation/groups.ts";
import type { OutputRow, OutputSheet } from "../../common/spreadsheet/write-xlsx.ts";
import { call } from "../core/api.ts";
import { useLanguage } from "../core/text.ts";
import { type LoadSheets, useExport } from "../export/useExport.tsx";
import { assetColumns, type Column, groupColumns } from "./columns.ts";
import { useText } from "./text.ts";

const PAGE = 5000;

const headers = <Row,>(columns: readonly Column<Row>[]): OutputSheet["columns"] =>
  columns.map(({ header, type }) => ({ header, type }));
const cells = <Row,>(columns: readonly Column<Row>[], row: Row): OutputRow => columns.map(({ value }) => value(row));

/** The three summaries and the three lists, a sheet each. */
export function ExportReport({ filter }: { filter: ReportFilter & { days: number } }): ReactElement {
  const t = useText();
  const language = useLanguage();
  const { start, dialog } = useExport();

  const load: LoadSheets = async (report, signal) => {
    const { groups, total } = await call(depreciationReport, filter, { signal });
    const totals = {
      ...total,
      affiliatedDept: null,
      assetClassify: null,
      deptPath: t("total"),
      deptLabel: "",
      ClassifyName: t("total"),
    };
    const sheets = GROUPINGS.map((grouping): OutputSheet => {
      const columns = groupColumns(t, grouping);
      const last = cells(columns, totals).map((value, at) => (at > 0 && typeof value === "string" ? null : value));
      const rows = [...regroup(groups, grouping).map((group) => cells(columns, group)), last];
      return { name: t(grouping === "both" ? "summary" : `by_${grouping}`), columns: headers(columns), rows };
    });
    for (const list of ASSET_LISTS) {
      const columns = assetColumns(t, language, list);
      const rows: OutputRow[] = [];
      for (let location = 0, count = 1; location < count; location += PAGE) {
        const page = await call(depreciationAssets, { ...filter, list, location, length: PAGE }, { signal });
        rows.push(...page.assets.map((asset) => cells(columns, asset)));
        count = page.count;
        if (count > 0) report(rows.length, count);
      }
      sheets.push({ name: t(list), columns: headers(columns), rows });
    }
    return sheets;
  };

  return (
    <>
      <Button icon={<Export />} text={t("export")} onClick={() => start(`${t("title")}(${filter.month})`, load)} />
      {dialog}
    </>
  );
}
