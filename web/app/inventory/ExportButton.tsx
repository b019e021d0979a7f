import { Button, Menu, MenuItem, Popover } from "@blueprintjs/core";
import { CaretDown, Export } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Permission } from "../../common/api/permissions.ts";
import type { Item } from "../../common/inventory/items.ts";
import { RESULT_NAMES } from "../../common/inventory/model.ts";
import type { ColumnType, OutputValue } from "../../common/spreadsheet/write-xlsx.ts";
import { formatMoment } from "../core/format.ts";
import { useMay, useSeesPrices } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { useExport } from "../export/useExport.tsx";
import { collectItems, type ItemQuery } from "./all-items.ts";
import { scanOf, useCountedBy, useOutcomeOf } from "./item-words.ts";
import { useText } from "./text.ts";

interface Column {
  readonly header: string;
  readonly type?: ColumnType;
  readonly value: (item: Item) => OutputValue;
}

function withSeconds(moment: string | null): string | null {
  return moment && `${formatMoment(moment)}:${moment.slice(17, 19)}`;
}

function useColumns(): Column[] {
  const t = useText();
  const language = useLanguage();
  const outcomeOf = useOutcomeOf();
  const countedBy = useCountedBy();
  const seesPrices = useSeesPrices();
  const columns: Column[] = [
    { header: t("code"), value: (item) => item.assetCoding },
    { header: t("assetName"), value: (item) => item.assetName },
    { header: t("specifications"), value: (item) => item.specifications },
    { header: t("price"), type: "money", value: (item) => item.buyPrice },
    { header: t("result"), value: (item) => RESULT_NAMES[item.result][language] },
    { header: t("department"), value: (item) => item.DeptName },
    { header: t("user"), value: (item) => item.StaffName },
    { header: t("location"), value: (item) => item.depositSite },
    { header: t("seenDepartment"), value: (item) => item.seenDeptName },
    { header: t("seenUser"), value: (item) => item.seenStaffName },
    { header: t("seenLocation"), value: (item) => scanOf(item).depositSite },
    { header: t("seenBy"), value: countedBy },
    { header: t("seenTime"), type: "dateTime", value: (item) => withSeconds(scanOf(item).time) },
    { header: t("resolution"), value: outcomeOf },
    { header: t("quantity"), type: "number", value: (item) => item.quantity },
  ];
  return columns.filter(({ type }) => seesPrices || type !== "money");
}

/** While a filter hides some rows, it asks whether they belong in the file. */
export function ExportButton({ query }: { query: ItemQuery }): ReactElement | null {
  const t = useText();
  const columns = useColumns();
  const { start, dialog } = useExport();
  const mayExport = useMay()([Permission.exportData]);
  if (!mayExport) return null;

  function save(rowsQuery: ItemQuery, name: string): void {
    start(name, async (report, signal) => {
      const items = await collectItems(rowsQuery, signal, report);
      const rows = items.map((item) => columns.map(({ value }) => value(item)));
      return [{ name: t("exportName"), columns: columns.map(({ header, type }) => ({ header, type })), rows }];
    });
  }
  const saveAll = (): void => save({ anlageninventurId: query.anlageninventurId }, t("exportName"));
  const isFiltered = Boolean(query.result || query.keyword) || query.affiliatedDept !== undefined;
  const choices = (
    <Menu>
      <MenuItem text={t("exportAll")} onClick={saveAll} />
      <MenuItem text={t("exportShown")} onClick={() => save(query, t("exportShownName"))} />
    </Menu>
  );
  return (
    <>
      {isFiltered ? (
        <Popover minimal placement="bottom-start" content={choices}>
          <Button icon={<Export />} endIcon={<CaretDown />} text={t("export")} />
        </Popover>
      ) : (
        <Button icon={<Export />} text={t("export")} onClick={saveAll} />
      )}
      {dialog}
    </>
  );
}
