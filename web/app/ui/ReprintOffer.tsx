// "Reprint these 38": how a change ends that has left labels outdated. It is offered only to those who may print.

import { Button, Callout } from "@blueprintjs/core";
import type { ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { Permission } from "../../common/api/permissions.ts";
import { queryOf } from "../../common/api/query.ts";
import { type AssetFilter, listAssets } from "../../common/assets/query.ts";
import { call } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { defineText } from "../core/text.ts";
import { showOffer } from "../core/toasts.tsx";

export const useReprintText = defineText("reprintOffer", {
  outdated: { zh: "{{total}} 张标签的内容已过时。", en: "{{total}} labels are outdated." },
  outdated_one: { zh: "1 张标签的内容已过时。", en: "1 label is outdated." },
  reprint: { zh: "补打这 {{total}} 张", en: "Reprint these {{total}}" },
  reprint_one: { zh: "补打这 1 张", en: "Reprint it" },
  compare: { zh: "新旧对比", en: "Compare" },
});

/** A scrapped asset needs no new label. */
export const outdatedAmong = (filter: AssetFilter): AssetFilter => ({
  labelOutdated: true,
  notScrapped: true,
  ...filter,
});

const inCodeOrder = (filter: AssetFilter): string => queryOf({ ...filter, sortKey: "assetCoding", isASC: true });

/** New labels are stuck on in one round, so they are printed room by room. `query` names the assets. */
export const reprintPath = (query: string): string => `/asset/print?${query}&walk=byPlace`;

/** `query` names the assets. It is called on a click. */
export function ReprintCallout({ count, query }: { count: number; query: () => string }): ReactNode {
  const t = useReprintText();
  const navigate = useNavigate();
  const mayPrint = useMay()([Permission.printLabels]);
  if (count === 0) return null;
  const counted = { count, total: formatCount(count) };
  return (
    <Callout compact intent="warning" icon={null} className="row">
      <span className="grow">{t("outdated", counted)}</span>
      <Button text={t("compare")} onClick={() => navigate(`/print/outdated?${query()}`)} />
      {mayPrint && <Button text={t("reprint", counted)} onClick={() => navigate(reprintPath(query()))} />}
    </Callout>
  );
}

/** For the page of a change. It shows for as long as some of these assets' labels are outdated. */
export function ReprintOffer({ among }: { among: AssetFilter }): ReactNode {
  const filter = outdatedAmong(among);
  const enabled = useMay()([Permission.printLabels]);
  const count = useCall(listAssets, { ...filter, length: 0 }, { enabled }).data?.filterAssetCount ?? 0;
  return <ReprintCallout count={count} query={() => inCodeOrder(filter)} />;
}

/** For a change that has no page of its own. Call the function once it is saved. */
export function useReprintOffer(): (among: AssetFilter) => void {
  const t = useReprintText();
  const navigate = useNavigate();
  const mayPrint = useMay()([Permission.printLabels]);
  async function offer(filter: AssetFilter): Promise<void> {
    const { filterAssetCount: count } = await call(listAssets, { ...filter, length: 0 });
    if (count === 0) return;
    const counted = { count, total: formatCount(count) };
    showOffer(t("outdated", counted), t("reprint", counted), () => navigate(reprintPath(inCodeOrder(filter))));
  }
  return (among) => {
    // The change is saved, so a count that fails is no error of it. The home page has these labels too.
    if (mayPrint) offer(outdatedAmong(among)).catch(() => {});
  };
}
