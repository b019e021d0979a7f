// PostgreSQL plans by statistics, which its autovacuum renews only minutes after a large import. Until then it would
// go through all of a company's assets to find a few.
import { sql } from "kysely";
import type { Database } from "../../platform/db/database.ts";
import type { Tables } from "../../platform/db/schema.ts";

const LARGE_IMPORT = 1000;

const FILLED = {
  assets: ["assets", "assetChanges", "assetIndex", "assetColumns", "assetAliases", "staff", "places"],
  staff: ["staff", "importedStaff"],
} as const satisfies Record<string, (keyof Tables)[]>;

/** It runs outside any transaction, so no writer waits for it. It never fails: autovacuum makes up for it. */
export async function analyseAfterImport(
  database: Database,
  kind: keyof typeof FILLED,
  created: number,
): Promise<void> {
  if (database.dialect !== "postgres" || created < LARGE_IMPORT) return;
  const tables = sql.join(FILLED[kind].map((table) => sql.table(table)));
  await sql`analyze (skip_locked) ${tables}`.execute(database.writer).catch(() => {});
}
