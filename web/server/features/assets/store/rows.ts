import { type AssetFields, AssetStatus } from "../../../../common/assets/model.ts";
import { addMonths, dayOf } from "../../../../common/calendar.ts";
import { fold } from "../../../../common/fold.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";
import { searchForm, searchTextOf } from "../search/terms.ts";
import type { AssetMarks, AssetRow } from "../tables.ts";

export type AssetPatch = Partial<AssetFields & AssetMarks>;
/** An `id` comes from `newIds`; without one the store takes the next. */
export type NewAsset = AssetPatch & Pick<AssetFields, "code" | "name"> & { id?: number };

const BLANK_FIELDS: AssetFields = {
  code: "",
  name: "",
  classificationId: null,
  specifications: "",
  unit: "",
  supplier: "",
  boughtOn: null,
  priceFen: null,
  residualFen: null,
  lifeMonths: null,
  depreciationMethod: null,
  expiresOn: null,
  departmentId: null,
  staffId: null,
  location: "",
  epc: "",
  tid: "",
  remark: "",
  quantity: 1,
  status: AssetStatus.idle,
  attributes: "{}",
  pictureId: null,
  storedOn: "",
  scrappedOn: null,
};

const BLANK_MARKS: AssetMarks = {
  deletedAt: null,
  printedAt: null,
  importId: null,
  lastTransactionId: null,
  lastTransactionKind: 0,
};

export const ASSET_FIELDS = Object.keys(BLANK_FIELDS) as (keyof AssetFields)[];
const PATCH_KEYS = [...ASSET_FIELDS, ...Object.keys(BLANK_MARKS)] as (keyof AssetPatch)[];

export function codeKeyOf(code: string): string {
  return fold(code.trim());
}

/** The row with the patch, and with the columns that follow from the others. Undefined leaves a value alone. */
export function patched(row: AssetRow, patch: AssetPatch): AssetRow {
  const next = { ...row };
  for (const key of PATCH_KEYS) if (patch[key] !== undefined) (next as Record<string, unknown>)[key] = patch[key];
  if (next.expiresOn === null && next.boughtOn !== null && next.lifeMonths) {
    next.expiresOn = addMonths(next.boughtOn, next.lifeMonths);
  }
  next.codeKey = codeKeyOf(next.code);
  next.locationKey = searchForm(next.location);
  next.searchText = searchTextOf(next);
  return next;
}

export function newRows(tx: WriteScope, assets: readonly NewAsset[], firstId: number): AssetRow[] {
  const derived = { codeKey: "", locationKey: "", searchText: "" };
  const own = { id: 0, companyId: tx.companyId, revision: 1, createdAt: tx.now, storedOn: dayOf(tx.now) };
  const blank: AssetRow = { ...BLANK_FIELDS, ...BLANK_MARKS, ...derived, ...own };
  return assets.map((asset, index) => {
    const row = patched(blank, asset);
    row.id = asset.id ?? firstId + index;
    if (asset.status === undefined && row.staffId !== null) row.status = AssetStatus.inUse;
    return row;
  });
}
