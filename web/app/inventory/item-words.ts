// How the list, the export and the report put a row into words.

import type { Item } from "../../common/inventory/items.ts";
import { REMOVAL_NAMES, RESOLUTION_NAMES } from "../../common/inventory/model.ts";
import { joined } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { useText } from "./text.ts";

export const registeredPlace = (item: Item): string => joined(item.depositSite, item.DeptName, item.StaffName);

/** The scan that counted the row or, for a missing asset, the one that shows that it is not lost. */
export function scanOf(item: Item): { time: string | null; by: string; depositSite: string } {
  return item.sighting ?? { time: item.seenTime, by: item.seenBy, depositSite: item.seenDepositSite };
}

export function useCountedBy(): (item: Item) => string {
  const t = useText();
  return (item) => joined(scanOf(item).by, item.isOwnWord ? t("ownWord") : "");
}

export function useSeenPlace(): (item: Item) => string {
  const t = useText();
  return (item) => {
    const place = joined(scanOf(item).depositSite, item.seenDeptName, item.seenStaffName);
    return place === "" && item.result === "elsewhere" ? t("seenByOtherDepartment", { name: item.seenBy }) : place;
  };
}

/** What has become of a row's asset: by settling the row, or during the count. */
export function useOutcomeOf(): (item: Item) => string {
  const t = useText();
  const language = useLanguage();
  return ({ resolution, removedAs, sighting }) => {
    if (resolution === "scrapped" && sighting) return t("scrappedButSeen");
    return joined(
      removedAs && REMOVAL_NAMES[removedAs][language],
      resolution && RESOLUTION_NAMES[resolution][language],
    );
  };
}
