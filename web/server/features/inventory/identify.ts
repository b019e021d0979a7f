import { type SqlBool, sql } from "kysely";
import type { Scan } from "../../../common/inventory/items.ts";
import { codeOfScan, epcKey } from "../../../common/inventory/model.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { readAssets } from "../assets/query/select.ts";
import { codeKeyOf, holdersOfCodes } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { visibleItems } from "./access.ts";
import type { ItemRow } from "./tables.ts";

/** What a scan stands for. An asset outside the user's scope is no different from none. */
export interface Subject {
  readonly code: string;
  readonly item?: ItemRow;
  readonly asset?: AssetRow;
}

const keysOf = ({ text }: Scan): string[] => [codeKeyOf(text), codeKeyOf(codeOfScan(text))];

/** The user's assets by `epcKey`. The usual spellings are looked up; only for the rest is every stored EPC read. */
async function taggedWith(scope: Scope, texts: readonly string[]): Promise<Map<string, number>> {
  const tagged = scope.assets().select(["epc", "id"]);
  const keys = texts.map(epcKey).filter(Boolean);
  const spellings = [...texts.filter(Boolean), ...keys, ...keys.map((key) => key.toUpperCase())];
  const rows = await tagged.where(scope.among("epc", spellings)).execute();
  const found = new Set(rows.map(({ epc }) => epcKey(epc)));
  const rest = keys.filter((key) => !found.has(key));
  if (rest.length > 0) {
    const sameKey = sql<SqlBool>`lower(replace(replace(epc, ' ', ''), '-', '')) in (${sql.join(rest)})`;
    rows.push(...(await tagged.where("epc", ">", "").where(sameKey).execute()));
  }
  return new Map(rows.map(({ epc, id }) => [epcKey(epc), id]));
}

/** A text is a present code, else a former code, else a code that only the order still has, else an EPC. */
export async function identify(scope: Scope, orderId: number, scans: readonly Scan[]): Promise<Subject[]> {
  const keys = [...new Set(scans.flatMap(keysOf))];
  const byCode = await holdersOfCodes(scope, keys);
  const byItsCode = (scan: Scan): number | undefined =>
    scan.assetId ||
    keysOf(scan)
      .map((key) => byCode.get(key))
      .find(Boolean);
  const unnamed = (): Scan[] => scans.filter((scan) => !byItsCode(scan));
  const otherKeys = unnamed().flatMap(keysOf);
  if (otherKeys.length > 0) {
    const former = await scope.select("formerCodes").selectAll().where(scope.among("codeKey", otherKeys)).execute();
    const listed = await visibleItems(scope, orderId)
      .select(["codeKey", "id"])
      .where(scope.among("codeKey", otherKeys))
      .execute();
    for (const { codeKey, id } of listed) byCode.set(codeKey, id);
    for (const { codeKey, assetId } of former) byCode.set(codeKey, assetId);
  }
  const texts = unnamed().map(({ text }) => text);
  const byEpc = texts.length > 0 ? await taggedWith(scope, texts) : undefined;
  const ids = scans.map((scan) => byItsCode(scan) ?? byEpc?.get(epcKey(scan.text)) ?? 0);

  const assets = new Map((await readAssets(scope, ids)).map((asset) => [asset.id, asset]));
  // An asset that has since moved into the user's departments is theirs to count, wherever the order lists it.
  const rows = await scope
    .select("inventoryItems")
    .selectAll()
    .where("orderId", "=", orderId)
    .where(scope.among("id", ids))
    .where(({ or }) => or([scope.inScope("departmentId"), scope.among("id", [...assets.keys()])]))
    .execute();
  const items = new Map(rows.map((item) => [item.id, item]));
  return scans.map((scan, index) => {
    const asset = assets.get(ids[index] ?? 0);
    const item = items.get(ids[index] ?? 0);
    return { asset, item, code: (item ?? asset)?.code ?? codeOfScan(scan.text) };
  });
}
