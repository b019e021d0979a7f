// An order's expected assets for a counter's own copy, in pages, and from then on what changes.
import { type SqlBool, sql } from "kysely";
import type { z } from "zod";
import { idsOf } from "../../../common/collections.ts";
import { FEED_PAGE, type itemFeed } from "../../../common/inventory/items.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { readOrder, visibleItems } from "./access.ts";
import { whereaboutsOf } from "./holders.ts";

async function aliasesByAsset(scope: Scope, ids: readonly number[]): Promise<Map<number, string[]>> {
  const aliases = new Map<number, string[]>(ids.map((id) => [id, []]));
  const rows = await scope.select("assetAliases").selectAll().where(scope.among("assetId", ids)).execute();
  for (const { assetId, alias } of rows) aliases.get(assetId)?.push(alias);
  return aliases;
}

export async function readFeed(
  scope: Scope,
  cursor: z.output<typeof itemFeed.input>,
): Promise<z.output<typeof itemFeed.output>> {
  const order = await readOrder(scope, cursor.anlageninventurId);
  const rows = await visibleItems(scope, order.id)
    .select(["id", "code", "name", "epc", "location", "result", "version"])
    .where("result", "<>", "surplus")
    .where(sql<SqlBool>`(version, id) > (${cursor.version}, ${cursor.after})`)
    .orderBy("version")
    .orderBy("id")
    .limit(FEED_PAGE)
    .execute();
  const ids = idsOf(rows);
  const aliases = await aliasesByAsset(scope, ids);
  const whereabouts = await whereaboutsOf(scope, ids);
  const last = rows.at(-1);
  return {
    rows: rows.map(({ id, code, name, epc, location, result }) => ({
      id,
      code,
      name,
      epc,
      aliases: aliases.get(id) ?? [],
      location,
      placeId: whereabouts.get(id)?.placeId ?? null,
      holder: whereabouts.get(id)?.holder ?? "",
      counted: result === "found" || result === "elsewhere",
      removed: result === "removed",
    })),
    version: last?.version ?? cursor.version,
    after: last?.id ?? cursor.after,
    name: order.name,
    status: order.status,
    scopeRevision: revisionOf({ departments: scope.actor.departments?.toSorted((a, b) => a - b) }),
  };
}
