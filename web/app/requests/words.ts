import type { RequestSummary } from "../../common/requests/api.ts";
import type { useText } from "./text.ts";

type Translate = ReturnType<typeof useText>;

export function daysText(t: Translate, from: string, to: string | null): string {
  if (to === null) return t("daysWithoutEnd", { from });
  return from === to ? from : t("days", { from, to });
}

export function assetsText(t: Translate, { firstAsset, assetCount }: RequestSummary): string {
  return assetCount > 1 ? t("several", { first: firstAsset, total: assetCount, others: assetCount - 1 }) : firstAsset;
}
