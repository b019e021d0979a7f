import type { Item, ItemSortKey } from "../../common/inventory/items.ts";
import { RESOLUTION_NAMES } from "../../common/inventory/model.ts";
import { formatMoment, formatMoney } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import type { GridColumn } from "../ui/Grid.tsx";
import { Result } from "./marks.tsx";
import { useText } from "./text.ts";

const joined = (...parts: string[]): string => parts.filter(Boolean).join(" · ");

export const registeredPlace = (item: Item): string => joined(item.depositSite, item.DeptName, item.StaffName);
export const seenPlace = (item: Item): string => joined(item.seenDepositSite, item.seenDeptName, item.seenStaffName);

export function useItemColumns(finished: boolean): GridColumn<Item, ItemSortKey>[] {
  const t = useText();
  const language = useLanguage();
  const resolution: GridColumn<Item, ItemSortKey> = {
    id: "resolution",
    title: t("resolution"),
    width: 100,
    cell: (item) => item.resolution && RESOLUTION_NAMES[item.resolution][language],
  };
  return [
    {
      id: "code",
      title: t("code"),
      width: 140,
      frozen: true,
      sortKey: "assetCoding",
      cell: (item) => item.assetCoding,
    },
    {
      id: "name",
      title: t("assetName"),
      width: 150,
      sortKey: "assetName",
      cell: (item) => item.assetName || t("unknownCode"),
    },
    {
      id: "result",
      title: t("result"),
      width: language === "zh" ? 90 : 135,
      sortKey: "result",
      cell: (item) => <Result result={item.result} />,
    },
    ...(finished ? [resolution] : []),
    { id: "registered", title: t("registered"), width: 210, sortKey: "depositSite", cell: registeredPlace },
    { id: "seen", title: t("seen"), width: 170, cell: seenPlace },
    {
      id: "price",
      title: t("price"),
      width: 100,
      numeric: true,
      sortKey: "buyPrice",
      cell: (item) => (item.buyPrice === null ? "" : formatMoney(item.buyPrice)),
    },
    { id: "seenBy", title: t("seenBy"), width: 140, cell: (item) => item.seenBy },
    {
      id: "seenTime",
      title: t("seenTime"),
      width: 140,
      sortKey: "seenTime",
      cell: (item) => item.seenTime && formatMoment(item.seenTime),
    },
  ];
}
