import { sql } from "kysely";
import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { momentOrNull } from "../../../common/calendar.ts";
import { type Me, myAssets, myProfile } from "../../../common/my/assets.ts";
import { containsTyped } from "../../platform/db/bulk.ts";
import { countOf } from "../../platform/db/count.ts";
import { type Route, route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { heldByCaller } from "../assets/held.ts";

async function readProfile(scope: Scope): Promise<Me> {
  const { staffId, userName, companyName, settings, byLink = false } = scope.actor;
  const person = await scope
    .select("staff")
    .leftJoin("departments", "departments.id", "staff.departmentId")
    .select(["staff.name", "departments.name as departmentName"])
    .where("staff.id", "=", staffId ?? 0)
    .executeTakeFirst();
  return {
    staffId,
    name: person?.name ?? userName,
    departmentName: person?.departmentName ?? "",
    companyName,
    timeZone: settings.timeZone,
    byLink,
    isOpen: settings.myAssets,
  };
}

async function readAssets(
  scope: Scope,
  { keyword, location, length }: z.output<typeof myAssets.input>,
): Promise<OutputOf<typeof myAssets>> {
  let held = heldByCaller(scope);
  if (keyword) held = held.where(containsTyped(scope.dialect, sql<string>`code || ' ' || name`, keyword));
  const rows = await held
    .select(["id", "code", "name", "specifications", "serial", "quantity", "unit", "location", "status", "dueAt"])
    // An expression, or the database would go through the whole company's codes in the order of their index.
    .orderBy(sql`"codeOrder" || ''`)
    .orderBy("id")
    .limit(length)
    .offset(location)
    .execute();
  const isAll = location === 0 && rows.length < length;
  return {
    total: isAll ? rows.length : await countOf(held),
    assets: rows.map(({ dueAt, ...row }) => ({
      ...row,
      dueTime: momentOrNull(dueAt),
    })),
  };
}

export const assetRoutes: Route[] = [
  route(myProfile, ({ scope }) => readProfile(scope)),
  route(myAssets, ({ scope, input }) => scope.snapshot((view) => readAssets(view, input))),
];
