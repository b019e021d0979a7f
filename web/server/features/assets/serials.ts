// Two assets with one serial number. That is pointed out and never refused: makers do repeat their numbers.
import { sql } from "kysely";
import { serialKey } from "../../../common/assets/aliases.ts";
import { findSameSerials, type SameSerial } from "../../../common/assets/serials.ts";
import { addTo } from "../../../common/collections.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { namesAssetOf } from "./query/select.ts";

const HOLDERS_TOLD = 6;

/**
 * By `serialKey`: the first few assets that have it, whoever may see them. One that has the number as a parameter or
 * on its RFID tag counts too, since a scan could not tell them apart.
 */
export async function holdersOfSerials(scope: Scope, keys: readonly string[]): Promise<Map<string, number[]>> {
  const holders = new Map<string, number[]>();
  if (keys.length === 0) return holders;
  const numbered = scope
    .select("assetAliases")
    .select(["alias", "assetId", sql<number>`row_number() over (partition by alias order by "assetId")`.as("place")])
    .where(scope.among("alias", keys))
    .where(namesAssetOf("assetAliases.assetId", scope.companyAssets()));
  const first = scope.db.selectFrom(numbered.as("numbered")).selectAll().where("place", "<=", HOLDERS_TOLD);
  for (const { alias, assetId } of await first.orderBy("assetId").execute()) addTo(holders, alias, assetId);
  return holders;
}

async function sameSerials(scope: Scope, serials: readonly string[], except?: number): Promise<SameSerial[]> {
  const holders = await holdersOfSerials(
    scope,
    serials.flatMap((serial) => serialKey(serial) ?? []),
  );
  const rows = await scope
    .assets()
    .select(["id", "code as assetCoding", "name as assetName"])
    .where(scope.among("id", [...holders.values()].flat()))
    .execute();
  const visible = new Map(rows.map((row) => [row.id, row]));
  return serials.flatMap((serial) => {
    const ids = holders.get(serialKey(serial) ?? "")?.filter((id) => id !== except) ?? [];
    const assets = ids.flatMap((id) => visible.get(id) ?? []);
    return ids.length === 0 ? [] : { serial, assets, isUsedElsewhere: assets.length < ids.length };
  });
}

export const sameSerialsRoute = route(findSameSerials, ({ scope, input }) =>
  sameSerials(scope, input.serials, input.except),
);
