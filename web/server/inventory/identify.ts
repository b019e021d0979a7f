import type { Scan } from "../../common/inventory/items.ts";
import { codeOfScan, epcKey } from "../../common/inventory/model.ts";
import { readAssets } from "../assets/query/select.ts";
import { codeKeyOf, holdersOfCodes } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import type { Scope } from "../scope/scope.ts";
import { visibleItems } from "./access.ts";
import type { ItemRow } from "./tables.ts";

/** What a scan stands for. An asset outside the user's scope is no different from none. */
export interface Subject {
  readonly code: string;
  readonly item?: ItemRow;
  readonly asset?: AssetRow;
}

const keysOf = ({ text }: Scan): string[] => [codeKeyOf(text), codeKeyOf(codeOfScan(text))];

/** A text is a present code, else a former code, else an EPC, else a code that only the order still has. */
export async function identify(scope: Scope, orderId: number, scans: readonly Scan[]): Promise<Subject[]> {
  const keys = [...new Set(scans.flatMap(keysOf))];
  const byCode = await holdersOfCodes(scope, keys);
  const others = scans.filter((scan) => !scan.assetId && !keysOf(scan).some((key) => byCode.has(key)));
  const byEpc = new Map<string, number>();
  if (others.length > 0) {
    const otherKeys = others.flatMap(keysOf);
    const former = await scope.select("formerCodes").selectAll().where(scope.among("codeKey", otherKeys)).execute();
    const listed = await visibleItems(scope, orderId)
      .select(["codeKey", "id"])
      .where(scope.among("codeKey", otherKeys))
      .execute();
    const spellings = others.flatMap(({ text }) => [text, epcKey(text), epcKey(text).toUpperCase()]);
    const tagged = scope
      .assets()
      .select(["epc", "id"])
      .where(scope.among("epc", spellings.filter(Boolean)));
    for (const { codeKey, id } of listed) byCode.set(codeKey, id);
    for (const { codeKey, assetId } of former) byCode.set(codeKey, assetId);
    for (const { epc, id } of await tagged.execute()) byEpc.set(epcKey(epc), id);
  }
  const ids = scans.map(
    (scan) =>
      scan.assetId ??
      keysOf(scan)
        .map((key) => byCode.get(key))
        .find(Boolean) ??
      byEpc.get(epcKey(scan.text)) ??
      0,
  );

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
    const [asset, item] = [assets.get(ids[index] ?? 0), items.get(ids[index] ?? 0)];
    return { asset, item, code: (item ?? asset)?.code ?? codeOfScan(scan.text) };
  });
}
