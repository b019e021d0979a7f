import { orUpdate } from "../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";

export async function readVersion(scope: Scope): Promise<number> {
  return (await scope.select("transactionVersions").select("version").executeTakeFirst())?.version ?? 0;
}

/** Answers with the new version. */
export async function bumpVersion(tx: WriteScope): Promise<number> {
  const version = (await readVersion(tx)) + 1;
  await tx.insert("transactionVersions", [{ version }], orUpdate(["companyId"], ["version"]));
  return version;
}
