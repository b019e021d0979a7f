// Which assets a job's labels belong to, and what other jobs have done with them.
import { batchesOf } from "../../../common/batches.ts";
import { PART_ROWS } from "../../../common/printing/api.ts";
import type { Portion } from "../../../common/printing/plan.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { hasUnknownLabels, withUnknownLabel } from "../assets/unknown-labels.ts";
import { readPartIds } from "./batches.ts";

export const IDS_A_READ = 10_000;

/** In the order of the portions. None for a divider, or for a job of the template's own rows. */
export async function assetsOf(scope: Scope, batchId: number | null, portions: Iterable<Portion>): Promise<number[]> {
  if (batchId === null) return [];
  const rows = Array.from(portions, ({ row }) => row);
  const partOf = (row: number): number => Math.floor(row / PART_ROWS);
  const idsOfParts = await readPartIds(scope, batchId, [...new Set(rows.map(partOf))]);
  return rows.map((row) => idsOfParts.get(partOf(row))?.[row % PART_ROWS] ?? 0).filter((id) => id !== 0);
}

export async function printedAfter(scope: Scope, assetIds: readonly number[], moment: number): Promise<Set<number>> {
  const found = new Set<number>();
  for (const some of batchesOf(assetIds, IDS_A_READ)) {
    const printed = await scope
      .companyAssets("both")
      .select("assets.id")
      .where(scope.among("assets.id", some))
      .where("assets.printedAt", ">", moment)
      .execute();
    for (const { id } of printed) found.add(id);
  }
  return found;
}

/** Those of the assets that were printed after this moment, or that a job may be printing. */
export async function printedSince(scope: Scope, assetIds: readonly number[], moment: number): Promise<Set<number>> {
  const found = await printedAfter(scope, assetIds, moment);
  if (!(await hasUnknownLabels(scope))) return found;
  for (const some of batchesOf(assetIds, IDS_A_READ)) {
    for (const id of await withUnknownLabel(scope, some)) found.add(id);
  }
  return found;
}
