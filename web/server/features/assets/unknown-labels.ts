// The assets whose label a print job may or may not have put on paper. Only the job's own computer can tell.
import type { SelectQueryBuilder } from "kysely";
import type { Tables } from "../../platform/db/schema.ts";
import type { Scope } from "../../platform/scope/scope.ts";

export interface UnknownLabelRow {
  companyId: number;
  assetId: number;
  jobId: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    /** A row lasts from the job's start until the asset's last label is confirmed, or the job's count is final. */
    unknownLabels: UnknownLabelRow;
  }
}

export function unknownLabelIds(scope: Scope): SelectQueryBuilder<Tables, "unknownLabels", { assetId: number }> {
  return scope.select("unknownLabels").select("assetId");
}

export async function hasUnknownLabels(scope: Scope): Promise<boolean> {
  return (await unknownLabelIds(scope).limit(1).executeTakeFirst()) !== undefined;
}

export async function withUnknownLabel(scope: Scope, assetIds: readonly number[]): Promise<Set<number>> {
  const rows = await unknownLabelIds(scope).where(scope.among("assetId", assetIds)).execute();
  return new Set(rows.map(({ assetId }) => assetId));
}
