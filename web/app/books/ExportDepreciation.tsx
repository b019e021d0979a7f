import { Button } from "@blueprintjs/core";
import { Export } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import type { Asset } from "../../common/assets/query.ts";
import {
  ASSET_LISTS,
  depreciationAssets,
  depreciationReport,
  type ReportFilter,
} from "../../common/books/depreciation.ts";
import { GROUPINGS, regroup } from "../../common/books/groups.ts";
import type { OutputSheet } from "../../common/spreadsheet/write-xlsx.ts";
import { call } from "../core/api.ts";
import { type LoadSheets, useExport } from "../export/useExport.tsx";
import { amountsOf, assetColumns, groupColumns } from "./columns.ts";
import { type About, aboutSheet, filterFacts, stateFacts } from "./reports/about.ts";
import { useWording } from "./reports/wording.ts";
import { sheetOf, tableOf } from "./table.ts";
import { useText } from "./text.ts";

const PAGE = 5000;

/** The month and the filter, the three summaries and the three lists: a sheet each. */
export function ExportDepreciation({
  filter,
}: {
  filter: ReportFilter & { month: string; days: number };
}): ReactElement {
  const t = useText();
  const wording = useWording();
  const { words } = wording;
  const { start, dialog } = useExport();

  const load: LoadSheets = async (report, signal) => {
    const { groups, total, isClosed } = await call(depreciationReport, filter, { signal });
    const layout = { t, wording, amounts: amountsOf(total.impairment) };
    const totals = {
      ...total,
      affiliatedDept: null,
      assetClassify: null,
      deptPath: words("total"),
      deptLabel: "",
      ClassifyName: words("total"),
    };
    const sheets = GROUPINGS.map((grouping): OutputSheet => {
      const columns = groupColumns(layout, grouping, filter);
      const name = t(grouping === "both" ? "summary" : `by_${grouping}`);
      const sheet = sheetOf(tableOf(name, columns, regroup(groups, grouping)));
      // The word "Total" stands only in the first column.
      const last = columns.map(({ type, value }, at) => (at > 0 && type === "text" ? null : value(totals)));
      return { ...sheet, rows: [...sheet.rows, last] };
    });
    for (const list of ASSET_LISTS) {
      const assets: Asset[] = [];
      for (let location = 0, count = 1; location < count; location += PAGE) {
        const page = await call(depreciationAssets, { ...filter, list, location, length: PAGE }, { signal });
        assets.push(...page.assets);
        count = page.count;
        if (count > 0) report(assets.length, count);
      }
      sheets.push(sheetOf(tableOf(t(list), assetColumns(layout, list), assets)));
    }
    const reading = { wording, signal };
    const facts: About[] = [
      [words("month"), wording.t("monthEnd", { month: filter.month })],
      ...(await filterFacts(filter, reading)),
      [t("horizon"), t("withinDays", { days: filter.days })],
      ...stateFacts({ isClosed }, reading),
    ];
    return [aboutSheet(facts, reading), ...sheets];
  };

  return (
    <>
      <Button
        icon={<Export />}
        text={wording.t("export")}
        onClick={() => start(`${t("title")}(${filter.month})`, load)}
      />
      {dialog}
    </>
  );
}
