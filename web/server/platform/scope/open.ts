import { apiErrors } from "../../../common/api/errors.ts";
import type { Database } from "../db/database.ts";
import type { Db, Dialect } from "../db/schema.ts";
import { readActor, type UserId } from "./actor.ts";
import { lockCompany, RootScope, WriteScope } from "./scope.ts";

export async function scopeOfUser(database: Database, userId: UserId): Promise<RootScope> {
  const actor = await readActor(database.reader, userId);
  if (!actor) throw apiErrors.loggedOut();
  return new RootScope(database, actor);
}

async function adminIdOf(db: Db, companyId: number): Promise<number> {
  const admin = db.selectFrom("users").select("id").where("companyId", "=", companyId).where("isAdmin", "=", 1);
  return (await admin.executeTakeFirstOrThrow()).id;
}

/** For work that no user asked for, such as emptying old entries of the recycle bin. */
export async function scopeOfCompany(database: Database, companyId: number): Promise<RootScope> {
  return scopeOfUser(database, await adminIdOf(database.reader, companyId));
}

/** The same, inside a transaction that is not that company's. */
export async function companyInTransaction(db: Db, dialect: Dialect, companyId: number): Promise<WriteScope> {
  await lockCompany(db, dialect, companyId);
  const actor = await readActor(db, await adminIdOf(db, companyId));
  if (!actor) throw apiErrors.notFound();
  return new WriteScope(db, dialect, actor);
}
