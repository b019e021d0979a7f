import { Button } from "@blueprintjs/core";
import { Export } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import type { Item } from "../../common/inventory/items.ts";
import { RESOLUTION_NAMES, RESULT_NAMES } from "../../common/inventory/model.ts";
import type { ColumnType, OutputValue } from "../../common/spreadsheet/write-xlsx.ts";
import { formatMoment } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { type LoadSheets, useExport } from "../export/useExport.tsx";
import { collectItems, type ItemQuery } from "./all-items.ts";
import { useText } from "./text.ts";

export function ExportButton({ query }: { query: ItemQuery }): ReactElement {
  const t = useText();
  const language = useLanguage();
  const { start, dialog } = useExport();
  const columns: [header: string, value: (item: Item) => OutputValue, type?: ColumnType][] = [
    [t("code"), (item) => item.assetCoding],
    [t("assetName"), (item) => item.assetName],
    [t("specifications"), (item) => item.specifications],
    [t("price"), (item) => item.buyPrice, "money"],
    [t("result"), (item) => RESULT_NAMES[item.result][language]],
    [t("department"), (item) => item.DeptName],
    [t("user"), (item) => item.StaffName],
    [t("location"), (item) => item.depositSite],
    [t("seenDepartment"), (item) => item.seenDeptName],
    [t("seenUser"), (item) => item.seenStaffName],
    [t("seenLocation"), (item) => item.seenDepositSite],
    [t("seenBy"), (item) => item.seenBy],
    [
      t("seenTime"),
      (item) => item.seenTime && `${formatMoment(item.seenTime)}:${item.seenTime.slice(17, 19)}`,
      "dateTime",
    ],
    [t("resolution"), (item) => item.resolution && RESOLUTION_NAMES[item.resolution][language]],
  ];

  const load: LoadSheets = async (report, signal) => {
    const items = await collectItems(query, signal, report);
    const rows = items.map((item) => columns.map(([, value]) => value(item)));
    return [{ name: t("exportName"), columns: columns.map(([header, , type]) => ({ header, type })), rows }];
  };
  return (
    <>
      <Button icon={<Export />} text={t("export")} onClick={() => start(t("exportName"), load)} />
      {dialog}
    </>
  );
}
