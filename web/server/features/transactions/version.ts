import { orAdd } from "../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";

export async function readVersion(scope: Scope): Promise<number> {
  return (await scope.select("transactionVersions").select("version").executeTakeFirst())?.version ?? 0;
}

const ADD = orAdd("transactionVersions", ["companyId"], ["version", "lastSerial"]);

export async function bumpVersion(tx: WriteScope): Promise<void> {
  await tx.insert("transactionVersions", [{ version: 1, lastSerial: 0 }], ADD);
}

/** Such as LY20270131-0042. Operations, the books' slips and requests share one counter. It moves the version too. */
export async function nextNumber(tx: WriteScope, prefix: string): Promise<string> {
  await tx.insert("transactionVersions", [{ version: 1, lastSerial: 1 }], ADD);
  const { lastSerial } = await tx.select("transactionVersions").select("lastSerial").executeTakeFirstOrThrow();
  const serial = String(lastSerial).padStart(4, "0");
  return `${prefix}${tx.today().replaceAll("-", "")}-${serial}`;
}
