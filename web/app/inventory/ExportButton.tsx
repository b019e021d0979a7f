import { Button } from "@blueprintjs/core";
import { Export } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { dayOf } from "../../common/calendar.ts";
import type { Item } from "../../common/inventory/items.ts";
import { RESOLUTION_NAMES, RESULT_NAMES } from "../../common/inventory/model.ts";
import type { ColumnType, OutputValue } from "../../common/spreadsheet/write-xlsx.ts";
import { download } from "../core/files.ts";
import { formatMoment } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { showError } from "../ui/feedback.tsx";
import { allItems, type ItemQuery } from "./all-items.ts";
import { useText } from "./text.ts";

export function ExportButton({ query }: { query: ItemQuery }): ReactElement {
  const [t, language] = [useText(), useLanguage()];
  const [running, setRunning] = useState<{ abort: AbortController; done: number }>();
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

  // The writer packs each page as it comes, so the screen is never held for long.
  async function run(): Promise<void> {
    const abort = new AbortController();
    setRunning({ abort, done: 0 });
    try {
      const { XlsxWriter, XLSX_TYPE } = await import("../../common/spreadsheet/write-xlsx.ts");
      const writer = new XlsxWriter();
      writer.startSheet(
        t("exportName"),
        columns.map(([header, , type]) => ({ header, type })),
      );
      for await (const { items, done } of allItems(query, abort.signal)) {
        writer.addRows(items.map((item) => columns.map(([, value]) => value(item))));
        setRunning({ abort, done });
      }
      download(new Blob([writer.finish()], { type: XLSX_TYPE }), `${t("exportName")}-${dayOf(Date.now())}.xlsx`);
    } catch (error) {
      if (!abort.signal.aborted) showError(error);
    } finally {
      setRunning(undefined);
    }
  }

  const text = running ? t("exporting", { percent: Math.floor(running.done * 100) }) : t("export");
  return <Button icon={<Export />} text={text} onClick={() => (running ? running.abort.abort() : run())} />;
}
