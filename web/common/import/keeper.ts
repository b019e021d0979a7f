// Registers often name who looks after an idle asset. An idle asset has no user, so the name goes into the remark.
import { AssetStatus } from "../assets/model.ts";
import type { SheetAsset } from "./sheet-asset.ts";

export function keeperOf({ staff, jobNumber }: SheetAsset): string {
  return staff ?? jobNumber ?? "";
}

export function hasKeeper(asset: SheetAsset): boolean {
  return asset.status === AssetStatus.idle && keeperOf(asset) !== "";
}

export function keeperNote(asset: SheetAsset): string {
  const keeper = keeperOf(asset);
  return /\p{Script=Han}/u.test(keeper + asset.name) ? `保管人：${keeper}` : `Kept by ${keeper}`;
}

export function withKeeperNoted(asset: SheetAsset): SheetAsset {
  if (!hasKeeper(asset)) return asset;
  const remark = [asset.remark, keeperNote(asset)].filter(Boolean).join("\n");
  return { ...asset, staff: undefined, jobNumber: undefined, remark };
}
