// The columns of the month's depreciation, for the grid and for the exported workbook alike.
import { DEPRECIATION_METHOD_NAMES } from "../../common/assets/model.ts";
import type { Asset } from "../../common/assets/query.ts";
import type { AssetList, Group, ReportFilter } from "../../common/books/depreciation.ts";
import type { Grouping } from "../../common/books/groups.ts";
import type { ColumnType } from "../../common/spreadsheet/write-xlsx.ts";
import { ofClassification, ofDepartment, reportPath } from "./paths.ts";
import type { Wording } from "./reports/wording.ts";
import type { Column } from "./table.ts";
import type { Text } from "./text.ts";
import { gapWords } from "./words.ts";

const ALL_AMOUNTS = ["buyPrice", "monthlyDepreciation", "accumulatedDepreciation", "impairment", "netValue"] as const;
export type Amount = (typeof ALL_AMOUNTS)[number];

/** Most companies never impair an asset, and are spared the column. */
export function amountsOf(impairment: number | null | undefined): Amount[] {
  return ALL_AMOUNTS.filter((amount) => amount !== "impairment" || Boolean(impairment));
}

export interface Layout {
  readonly t: Text;
  readonly wording: Wording;
  readonly amounts: readonly Amount[];
}

export function groupColumns(
  { t, wording, amounts }: Layout,
  grouping: Grouping,
  filter: ReportFilter,
): Column<Group>[] {
  const { words } = wording;
  const department: Column<Group> = {
    header: words("department"),
    type: "text",
    value: (group) => group.deptPath || words("noDepartment"),
    brief: (group) => group.deptLabel,
    departmentId: (group) => group.affiliatedDept,
  };
  const classification: Column<Group> = {
    header: words("classification"),
    type: "text",
    value: (group) => group.ClassifyName || words("noClassification"),
  };
  const linkOf = (group: Group, amount?: Amount): string =>
    reportPath({
      report: amount === "monthlyDepreciation" ? "charged" : "closing",
      from: filter.month,
      to: filter.month,
      ...(grouping === "classification"
        ? { affiliatedDept: filter.affiliatedDept }
        : ofDepartment(group.affiliatedDept)),
      ...(grouping === "department" ? { assetClassify: filter.assetClassify } : ofClassification(group.assetClassify)),
    });
  const names = { both: [department, classification], department: [department], classification: [classification] };
  return [
    ...names[grouping],
    { header: t("assetCount"), type: "number", value: (group) => group.assetCount, link: linkOf },
    ...amounts.map(
      (amount): Column<Group> => ({
        header: t(amount),
        type: "money",
        value: (group) => group[amount],
        link: (group) => linkOf(group, amount),
      }),
    ),
  ];
}

export function assetColumns({ t, wording: { words, language }, amounts }: Layout, list: AssetList): Column<Asset>[] {
  const column = (header: string, type: ColumnType, value: Column<Asset>["value"]): Column<Asset> => ({
    header,
    type,
    value,
  });
  const amount = (name: Amount | "surplusValue"): Column<Asset> => column(t(name), "money", (asset) => asset[name]);
  const identity = [
    column(words("code"), "text", (asset) => asset.assetCoding),
    column(words("name"), "text", (asset) => asset.assetName),
  ];
  const place = [
    {
      ...column(words("department"), "text", (asset) => asset.deptPath),
      brief: (asset: Asset) => asset.deptLabel,
      departmentId: (asset: Asset) => asset.affiliatedDept,
    },
    column(words("classification"), "text", (asset) => asset.ClassifyName),
  ];
  const terms = [
    column(t("boughtOn"), "date", (asset) => asset.buyDate),
    column(t("life"), "number", (asset) => asset.lossCycle),
    amount("surplusValue"),
  ];
  switch (list) {
    case "valued":
      return [
        ...identity,
        ...amounts.map(amount),
        column(words("method"), "text", (asset) => DEPRECIATION_METHOD_NAMES[asset.appliedMethod][language]),
        ...terms,
        column(t("scrappedOn"), "date", (asset) => asset.scrapDate),
        ...place,
      ];
    case "unvalued":
      return [
        ...identity,
        column(words("gaps"), "text", (asset) => gapWords(words, asset.gaps)),
        amount("buyPrice"),
        ...terms,
        ...place,
      ];
    case "expiring":
      return [
        ...identity,
        column(t("expiresOn"), "date", (asset) => asset.expireDate),
        amount("netValue"),
        { ...column(t("staff"), "text", (asset) => asset.StaffName), personId: (asset) => asset.affiliatedStaff },
        ...place,
      ];
  }
}
