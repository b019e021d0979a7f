// What people hold: the assets that they use or have borrowed, and those that will come back to them from repair.
import { sql } from "kysely";
import { type HeldAssets, heldAssets, MAX_HELD_LISTED } from "../../../common/assets/held.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { unplanned } from "../../platform/db/bulk.ts";
import { COUNT, countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import type { HeldCount } from "../organization/holdings.ts";
import { requirePerson } from "../organization/lists.ts";
import { presentAssets } from "./query/present.ts";

/** During a repair an asset's user may be whoever sees to it. Its holder is the one who will get it back. */
export const HOLDER = sql<number>`case when "resumeStatus" is null then "staffId" else "resumeStaffId" end`;
export const HOME_DEPARTMENT = sql<
  number | null
>`case when "resumeStatus" is null then "departmentId" else "resumeDepartmentId" end`;

/** In the whole company. */
export function heldBy(scope: Scope, staffIds: readonly number[]): Query<"assets"> {
  const ids = scope.companyAssets().select("assets.id");
  // Each half has an index.
  const used = ids.where(scope.among("staffId", staffIds)).where("resumeStatus", "is", null);
  const isInRepair = unplanned(sql`status = ${AssetStatus.maintenance}`);
  const inRepair = ids.where(scope.among("resumeStaffId", staffIds)).where(isInRepair);
  return scope
    .companyAssets()
    .where("assets.id", "in", used.unionAll(inRepair))
    .where("status", "<>", AssetStatus.scrapped);
}

/** What the caller holds, whatever her departments. A login without a person holds nothing. */
export function heldByCaller(scope: Scope): Query<"assets"> {
  return heldBy(scope, [scope.actor.staffId ?? 0]);
}

export async function countHeldBy(scope: Scope, staffIds: readonly number[]): Promise<HeldCount[]> {
  if (staffIds.length === 0) return [];
  return heldBy(scope, staffIds)
    .select([HOLDER.as("staffId"), "departmentId", COUNT])
    .groupBy([HOLDER, "departmentId"])
    .execute();
}

async function readHeld(scope: Scope, staffId: number): Promise<HeldAssets> {
  const person = await requirePerson(scope, staffId);
  const all = heldBy(scope, [staffId]);
  const visible = all.where(scope.inScope("departmentId"));
  const rows = await visible
    .selectAll()
    .orderBy(sql`case when "departmentId" = ${person.departmentId ?? 0} then 1 else 0 end`)
    .orderBy("codeOrder")
    .orderBy("id")
    .limit(MAX_HELD_LISTED)
    .execute();
  const assetCount = await countOf(visible);
  return {
    affiliatedDept: person.departmentId,
    deptLabel: (await scope.departmentTree()).label(person.departmentId),
    assets: await presentAssets(scope, rows),
    assetCount,
    hiddenCount: (await countOf(all)) - assetCount,
  };
}

export const heldRoute = route(heldAssets, ({ scope, input }) => scope.snapshot((view) => readHeld(view, input.id)));
