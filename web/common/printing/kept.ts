// A print job keeps of each asset only what its label showed, its code, and the EPC of its tag.

import { isAmountName } from "../assets/amount-parameters.ts";
import { readAttributes } from "../assets/model.ts";
import { type Bindings, fieldRead, parameterOf, type Source } from "./bindings.ts";
import { type LabelAsset, type LabelFieldKey, serialOf } from "./fields.ts";
import { PART_ROWS, type Run } from "./plan.ts";

/** A row of which nothing is kept, or nothing is told. */
export const BLANK_ROW: LabelAsset = {
  id: 0,
  assetCoding: "",
  assetName: "",
  ClassifyName: "",
  specifications: "",
  unit: "",
  supplier: "",
  serial: "",
  manufacturer: "",
  warrantyEnd: null,
  orderNumber: "",
  parentCode: "",
  buyDate: null,
  buyPrice: null,
  surplusValue: null,
  netValue: null,
  lossCycle: null,
  expireDate: null,
  DeptName: "",
  FirstDeptName: "",
  deptPath: "",
  StaffName: "",
  jobNumber: "",
  depositSite: "",
  EPC: "",
  TID: "",
  remark: "",
  quantity: null,
  status: null,
  attributeValues: "{}",
  picture: null,
  storageDate: "",
};

/** What each field of a label is made from. */
const PROPERTY_OF: Record<LabelFieldKey, keyof LabelAsset> = {
  code: "assetCoding",
  name: "assetName",
  link: "assetCoding",
  company: "id",
  classification: "ClassifyName",
  specifications: "specifications",
  department: "DeptName",
  topDepartment: "FirstDeptName",
  departmentPath: "deptPath",
  user: "StaffName",
  jobNumber: "jobNumber",
  location: "depositSite",
  boughtOn: "buyDate",
  price: "buyPrice",
  supplier: "supplier",
  serial: "serial",
  manufacturer: "manufacturer",
  warrantyEnd: "warrantyEnd",
  orderNumber: "orderNumber",
  parent: "parentCode",
  unit: "unit",
  quantity: "quantity",
  status: "status",
  expiresOn: "expireDate",
  storedOn: "storageDate",
  residual: "surplusValue",
  netValue: "netValue",
  life: "lossCycle",
  epc: "EPC",
  tid: "TID",
  remark: "remark",
  picture: "picture",
};

const PRICE_FIELDS: readonly (LabelFieldKey | undefined)[] = ["price", "residual", "netValue"];

export function showsAmount(source: Source): boolean {
  return PRICE_FIELDS.includes(fieldRead(source)) || isAmountName(parameterOf(source) ?? "");
}

/** The first column that can show an amount. Only a user who may see prices can print it. */
export function priceColumn(bindings: Bindings): string | undefined {
  return Object.entries(bindings).find(([, source]) => showsAmount(source))?.[0];
}

/** Makes the function that leaves of an asset what gives the same row with these bindings. */
export function rowKeeper(bindings: Bindings): (asset: LabelAsset) => LabelAsset {
  const sources = Object.values(bindings).map((source) => ({
    parameter: parameterOf(source),
    field: fieldRead(source),
  }));
  return (asset) => {
    if (asset.divider) return asset;
    const parameters = new Map(Object.entries(readAttributes(asset.attributeValues)));
    const keptParameters = new Map<string, string>();
    const kept = { ...BLANK_ROW, id: asset.id, assetCoding: asset.assetCoding, tagEpc: asset.tagEpc };
    for (const { parameter, field } of sources) {
      const value = parameter !== undefined && parameters.get(parameter);
      if (value) keptParameters.set(parameter, value);
      else if (field === "serial") kept.serial = serialOf(asset);
      else if (field) Object.assign(kept, { [PROPERTY_OF[field]]: asset[PROPERTY_OF[field]] });
    }
    return { ...kept, attributeValues: JSON.stringify(Object.fromEntries(keptParameters)) };
  };
}

/** Makes the function that trims a part of a job's batch. Of a row that had no label, only the id stays. */
export function partKeeper(
  bindings: Bindings,
  runs: readonly Run[],
): (assets: readonly LabelAsset[], part: number) => LabelAsset[] {
  const keep = rowKeeper(bindings);
  const isPrinted = runs.flatMap(([rows, labelsEach]) => new Array<boolean>(rows).fill(labelsEach > 0));
  return (assets, part) =>
    assets.map((asset, index) => (isPrinted[part * PART_ROWS + index] ? keep(asset) : { ...BLANK_ROW, id: asset.id }));
}

/** What a job's copy of a batch says of itself. */
export function keptSummary(
  parameterNames: readonly string[],
  bindings: Bindings,
): { parameterNames: string[]; priceColumn: string | undefined } {
  const bound = Object.values(bindings).map(parameterOf);
  return { parameterNames: parameterNames.filter((name) => bound.includes(name)), priceColumn: priceColumn(bindings) };
}
