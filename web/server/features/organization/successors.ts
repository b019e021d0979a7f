// Where merged departments went, so that an undo can put an asset back into what its department has become.
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";

export interface MergedDepartmentRow {
  companyId: number;
  id: number;
  /** It may have been merged since, too. */
  intoId: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    mergedDepartments: MergedDepartmentRow;
  }
}

export function keepSuccessors(tx: WriteScope, successors: ReadonlyMap<number, number>): Promise<void> {
  const rows = [...successors].map(([id, intoId]) => ({ id, intoId }));
  return tx.insert("mergedDepartments", rows);
}

/** Gives the function from a department to the one that it is today: itself, unless it was merged. */
export async function readSuccessors(scope: Scope): Promise<(id: number) => number> {
  const rows = await scope.select("mergedDepartments").select(["id", "intoId"]).execute();
  const successors = new Map(rows.map(({ id, intoId }) => [id, intoId]));
  return (id) => {
    let present = id;
    for (let next = successors.get(id); next !== undefined; next = successors.get(next)) present = next;
    return present;
  };
}
