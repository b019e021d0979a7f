// A number for each span of ids, which goes up with every write to its assets. What was worked out from those assets
// holds for as long as the number stands, whichever server did the writing. It keeps up with the clock, so a database
// that is put back to an earlier day never gives a number out again.
import { orRaise } from "../../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";

/** Ids to a span. */
export const SPAN = 2048;
/** The span of a write that may have reached any asset. */
export const EVERY_SPAN = -1;

declare module "../../../platform/db/schema.ts" {
  interface Tables {
    assetVersions: { companyId: number; span: number; version: number };
  }
}

const RAISE = orRaise("assetVersions", ["companyId", "span"], "version");

export async function raiseVersions(tx: WriteScope, assets: readonly { id: number }[] | "all"): Promise<void> {
  const spans = assets === "all" ? [EVERY_SPAN] : new Set(assets.map(({ id }) => Math.floor(id / SPAN)));
  const rows = Array.from(spans, (span) => ({ span, version: Date.now() }));
  await tx.insert("assetVersions", rows, RAISE);
}

/** By span. One that was never written to has none. */
export async function readVersions(scope: Scope): Promise<Map<number, number>> {
  const rows = await scope.select("assetVersions").select(["span", "version"]).execute();
  return new Map(rows.map(({ span, version }) => [span, version]));
}
