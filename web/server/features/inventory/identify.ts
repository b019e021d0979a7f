// Which asset a scanned text stands for. That never depends on who scanned it: scope limits only what she is told.
import { aliasKey } from "../../../common/assets/aliases.ts";
import { batchesOf } from "../../../common/batches.ts";
import { addTo } from "../../../common/collections.ts";
import { codesInBarcode } from "../../../common/inventory/barcode-forms.ts";
import type { Scan } from "../../../common/inventory/items.ts";
import { codeOfScan } from "../../../common/inventory/model.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { codeKeysOf } from "../assets/query/named.ts";
import { readAssets } from "../assets/query/select.ts";
import { codeKeyOf } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { itemsOf } from "./access.ts";
import type { ItemRow } from "./tables.ts";

const TEXTS_AT_ONCE = 1000;

/** What a scan stands for. With neither `item` nor `asset`, it is a code that the order has not met. */
export interface Subject {
  readonly code: string;
  /** The order's row for it. */
  readonly item?: ItemRow;
  /** Absent for an asset that has been deleted since the order was made. */
  readonly asset?: AssetRow;
  /** The assets that it may be. Several where they share a serial number, say: then it counts for none. */
  readonly candidates: readonly number[];
}

/** Those of these assets that are in the register or in the order. */
async function countable(scope: Scope, orderId: number, ids: readonly number[]): Promise<Set<number>> {
  if (ids.length === 0) return new Set();
  const live = await scope.companyAssets().select("id").where(scope.among("id", ids)).execute();
  const listed = await itemsOf(scope, orderId).select("id").where(scope.among("id", ids)).execute();
  return new Set([...live, ...listed].map(({ id }) => id));
}

/** For each key: the asset that has this code, else the one that the order lists under it, else its last holder. */
async function ownersOfCodes(scope: Scope, orderId: number, keys: readonly string[]): Promise<Map<string, number>> {
  const owners = new Map<string, number>();
  const unowned = (): string[] => keys.filter((key) => !owners.has(key));
  if (keys.length === 0) return owners;
  const present = scope.companyAssets().select(["codeKey", "id"]).where(scope.among("codeKey", keys));
  for (const { codeKey, id } of await present.execute()) owners.set(codeKey, id);
  if (unowned().length === 0) return owners;

  const listed = itemsOf(scope, orderId).select(["codeKey", "id", "isAsset"]).where(scope.among("codeKey", unowned()));
  for (const { codeKey, id, isAsset } of await listed.execute()) if (isAsset) owners.set(codeKey, id);

  const former = await scope.select("formerCodes").selectAll().where(scope.among("codeKey", unowned())).execute();
  const formerIds = former.map(({ assetId }) => assetId);
  const existing = await countable(scope, orderId, formerIds);
  for (const { codeKey, assetId } of former) if (existing.has(assetId)) owners.set(codeKey, assetId);
  return owners;
}

async function ownersOfAliases(scope: Scope, orderId: number, keys: readonly string[]): Promise<Map<string, number[]>> {
  const rows = await scope.select("assetAliases").selectAll().where(scope.among("alias", keys)).execute();
  const ids = rows.map(({ assetId }) => assetId);
  const existing = await countable(scope, orderId, ids);
  const owners = new Map<string, number[]>();
  for (const { alias, assetId } of rows) if (existing.has(assetId)) addTo(owners, alias, assetId);
  return owners;
}

const barcodeKeysOf = (text: string): string[] => codesInBarcode(codeKeyOf(text));

/**
 * The assets that each text may stand for. A code, bare or in a label's link, settles it. Any other text is tried as
 * an EPC, as a serial number and as a code that its barcode has padded.
 */
export async function assetsNamedBy(
  scope: Scope,
  orderId: number,
  texts: readonly string[],
): Promise<Map<string, number[]>> {
  const named = new Map<string, number[]>();
  for (const batch of batchesOf([...new Set(texts)], TEXTS_AT_ONCE)) {
    const byCode = await ownersOfCodes(scope, orderId, batch.flatMap(codeKeysOf));
    for (const text of batch) {
      const [owner] = codeKeysOf(text).flatMap((key) => byCode.get(key) ?? []);
      if (owner) named.set(text, [owner]);
    }
    const others = batch.filter((text) => !named.has(text));
    if (others.length === 0) continue;

    const byAlias = await ownersOfAliases(scope, orderId, others.map(aliasKey));
    const byBarcode = await ownersOfCodes(scope, orderId, others.flatMap(barcodeKeysOf));
    for (const text of others) {
      const padded = barcodeKeysOf(text).flatMap((key) => byBarcode.get(key) ?? []);
      named.set(text, [...new Set([...(byAlias.get(aliasKey(text)) ?? []), ...padded])]);
    }
  }
  return named;
}

/** The order's rows for codes that no asset has, by their keys. */
export async function unknownCodeRows(
  scope: Scope,
  orderId: number,
  codes: readonly string[],
): Promise<Map<string, ItemRow>> {
  if (codes.length === 0) return new Map();
  const keys = codes.map(codeKeyOf);
  // The ids come from the index alone. Asked for whole rows at once, SQLite would read through the order.
  const ids = itemsOf(scope, orderId).select("id").where(scope.among("codeKey", keys)).where("isAsset", "=", 0);
  const rows = await itemsOf(scope, orderId).selectAll().where("id", "in", ids).execute();
  return new Map(rows.map((row) => [row.codeKey, row]));
}

/** What each scan stands for, in their order. */
export async function identify(scope: Scope, orderId: number, scans: readonly Scan[]): Promise<Subject[]> {
  const texts = scans.filter(({ assetId }) => !assetId).map(({ text }) => text);
  const named = await assetsNamedBy(scope, orderId, texts);
  const candidatesOf = ({ assetId, text }: Scan): number[] => (assetId ? [assetId] : (named.get(text) ?? []));
  const idOf = (scan: Scan): number => {
    const [first = 0, second] = candidatesOf(scan);
    return second ? 0 : first;
  };

  const ids = scans.map(idOf);
  const live = await readAssets(scope.wholeCompany(), ids);
  const listed = await itemsOf(scope, orderId).selectAll().where(scope.among("id", ids)).execute();
  const assets = new Map(live.map((asset) => [asset.id, asset]));
  const items = new Map(listed.map((item) => [item.id, item]));
  const unmatched = scans.filter((scan) => !assets.has(idOf(scan)) && !items.has(idOf(scan)));
  const unknownCodes = unmatched.map(({ text }) => codeOfScan(text));
  const unknownRows = await unknownCodeRows(scope, orderId, unknownCodes);

  return scans.map((scan) => {
    const scanned = codeOfScan(scan.text);
    const asset = assets.get(idOf(scan));
    const item = items.get(idOf(scan)) ?? (asset ? undefined : unknownRows.get(codeKeyOf(scanned)));
    return { code: (item ?? asset)?.code ?? scanned, item, asset, candidates: candidatesOf(scan) };
  });
}
