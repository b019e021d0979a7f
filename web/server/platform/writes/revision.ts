import { createHash } from "node:crypto";
import { apiErrors } from "../../../common/api/errors.ts";

/** A mark of a small row's content, for tables that keep no counter. */
export function revisionOf(row: object): string {
  const fields = Object.entries(row).sort(([a], [b]) => (a < b ? -1 : 1));
  return createHash("sha256").update(JSON.stringify(fields)).digest("base64url").slice(0, 12);
}

export function refuseStale(row: object, revision: string | undefined): void {
  if (revision !== undefined && revision !== revisionOf(row)) throw apiErrors.stale();
}
