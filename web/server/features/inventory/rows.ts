// How scans make a row of an order. The result does not depend on the order in which they arrive.
import { removalOf, uncountedResult } from "../assets/count-rows.ts";
import { codeKeyOf } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { namesPlace } from "./places.ts";
import type { Count, ItemRow, ScanRow } from "./tables.ts";

const UNCOUNTED: Count = {
  seenLocation: null,
  seenPlaceId: null,
  seenDepartmentId: null,
  seenStaffId: null,
  seenById: null,
  seenByName: null,
  seenAt: null,
  seenRevision: null,
  isOwnWord: 0,
};

/** A row and its scans have the same key: the asset's id, or else the unknown code. */
export type RowKey = number | string;
export const keyOfItem = (item: ItemRow): RowKey => (item.isAsset ? item.id : item.codeKey);
export const keyOfScan = (scan: ScanRow): RowKey => scan.assetId ?? codeKeyOf(scan.code);

/** A counter's scan beats the user's own word. Then one that says where it was made wins, and then the earliest. */
function beats(count: Count, shown: Count): boolean {
  if (shown.seenAt === null) return true;
  if (count.isOwnWord !== shown.isOwnWord) return count.isOwnWord === 0;
  if (namesPlace(count) !== namesPlace(shown)) return namesPlace(count);
  return (count.seenAt ?? 0) < shown.seenAt;
}

/** The row with this scan counted in. */
export function withScan(item: ItemRow, scan: ScanRow): ItemRow {
  const count: Count = {
    seenLocation: scan.location || null,
    seenPlaceId: scan.seenPlaceId,
    seenDepartmentId: scan.seenDepartmentId,
    seenStaffId: scan.seenStaffId,
    seenById: scan.userId,
    seenByName: scan.userName,
    seenAt: scan.at,
    seenRevision: scan.assetRevision,
    isOwnWord: scan.isOwnWord,
  };
  if (!beats(count, item)) return item;
  if (item.result === "surplus") return { ...item, ...count };
  return { ...item, ...count, result: scan.isElsewhere ? "elsewhere" : "found" };
}

export function withoutScans(item: ItemRow): ItemRow {
  const result = item.result === "surplus" ? "surplus" : uncountedResult(item.removedAs);
  return { ...item, ...UNCOUNTED, result };
}

/** An uncounted row for an asset that the order did not expect, or for a code that no asset has. */
export function surplusRow(id: number, scan: ScanRow, asset: AssetRow | undefined): ItemRow {
  return {
    orderId: scan.orderId,
    id,
    companyId: scan.companyId,
    result: "surplus",
    version: 0,
    isAsset: asset ? 1 : 0,
    departmentId: scan.departmentId,
    staffId: asset?.staffId ?? null,
    code: scan.code,
    codeKey: codeKeyOf(scan.code),
    name: scan.name,
    specifications: asset?.specifications ?? "",
    epc: asset?.epc ?? "",
    location: asset?.location ?? "",
    quantity: asset?.quantity ?? null,
    priceFen: asset?.priceFen ?? null,
    removedAs: asset ? removalOf(asset) : null,
    resolution: null,
    writeOffId: null,
    foundAt: null,
    foundByName: null,
    foundLocation: null,
    foundBeforeFinish: 0,
    ...UNCOUNTED,
  };
}
