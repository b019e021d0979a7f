// The departments, people and classifications that imported rows refer to. A draft has a negative id.
import type { Scope } from "../../platform/scope/scope.ts";

export interface References {
  departmentId?: number | null;
  staffId?: number | null;
  classificationId?: number | null;
}

const REFERENCES = [
  ["departmentId", "departments"],
  ["staffId", "staff"],
  ["classificationId", "classifications"],
] as const;

/** Which of the ids that these rows refer to do not exist. */
export async function missingReferences(scope: Scope, rows: readonly References[]): Promise<Set<number>> {
  const missing = new Set<number>();
  for (const [field, table] of REFERENCES) {
    const ids = [...new Set(rows.flatMap((row) => row[field] ?? []))];
    if (ids.length === 0) continue;
    for (const id of ids) missing.add(id);
    for (const { id } of await scope.select(table).select("id").where(scope.among("id", ids)).execute())
      missing.delete(id);
  }
  return missing;
}

export function refersToAny(row: References, ids: ReadonlySet<number>): boolean {
  return REFERENCES.some(([field]) => ids.has(row[field] ?? 0));
}

export function realId(id: number, firstId: number): number {
  return id < 0 ? firstId - id - 1 : id;
}

/** Gives the row's drafts the ids that `Directory.save` gives them. */
export function settleReferences(row: References, firstId: number): void {
  for (const [field] of REFERENCES) {
    const id = row[field];
    if (id) row[field] = realId(id, firstId);
  }
}
