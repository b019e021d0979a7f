import type { ReactElement } from "react";
import type { Asset } from "../../../common/assets/query.ts";
import { Picture } from "../../assets/Picture.tsx";
import { PlaceLink } from "../../assets/PlaceLink.tsx";
import { StatusTag } from "../../assets/StatusTag.tsx";
import { useFieldText } from "../../assets/text.ts";
import { formatMoment } from "../../core/format.ts";
import { type Fact, Facts } from "../../ui/Facts.tsx";
import { DepartmentLink, PersonLink } from "../../ui/HolderLinks.tsx";
import { NextActions } from "../NextActions.tsx";
import { usePageText } from "./text.ts";

/** What someone who has just scanned an asset wants first: what it is, who has it and where, and what to do next. */
export function AssetLead({ asset, due }: { asset: Asset; due: string | null }): ReactElement {
  const t = usePageText();
  const field = useFieldText();
  const { affiliatedStaff, StaffName, affiliatedDept, deptPath, placeId, depositSite, scrapDate } = asset;
  const facts: Fact[] = [
    [field("staffId"), StaffName && <PersonLink key="person" id={affiliatedStaff} text={StaffName} />],
    [field("departmentId"), deptPath && <DepartmentLink key="department" id={affiliatedDept} text={deptPath} />],
    [field("location"), depositSite && <PlaceLink key="place" id={placeId} text={depositSite} />],
  ];
  if (due) facts.push([t("due"), formatMoment(due)]);
  if (scrapDate) facts.push([field("scrappedOn"), scrapDate]);
  return (
    <section className="panel asset-lead long-facts">
      {asset.picture !== null && <Picture asset={asset} />}
      <div className="stack grow">
        <div className="row">
          <strong className="asset-code">{asset.assetCoding}</strong>
          <StatusTag {...asset} />
        </div>
        <Facts facts={facts} />
        <NextActions asset={asset} />
      </div>
    </section>
  );
}
