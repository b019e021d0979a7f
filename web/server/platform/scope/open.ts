import { apiErrors } from "../../../common/api/errors.ts";
import type { Database } from "../db/database.ts";
import { readActor } from "./actor.ts";
import { RootScope } from "./scope.ts";

export async function scopeOfUser(database: Database, userId: number): Promise<RootScope> {
  const actor = await readActor(database.reader, userId);
  if (!actor) throw apiErrors.loggedOut();
  return new RootScope(database, actor);
}

/** For work that no user asked for, such as emptying old entries of the recycle bin. */
export async function scopeOfCompany(database: Database, companyId: number): Promise<RootScope> {
  const admin = await database.reader
    .selectFrom("users")
    .select("id")
    .where("companyId", "=", companyId)
    .where("isAdmin", "=", 1)
    .executeTakeFirstOrThrow();
  return scopeOfUser(database, admin.id);
}
