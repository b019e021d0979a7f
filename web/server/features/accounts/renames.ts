// A new name changes the labels of assets that are themselves not written to. Whoever changes a name notes it here, in
// the same transaction, and assets/labels/checks.ts then looks at those labels in steps.
import type { Actor } from "../../platform/scope/actor.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";

/** `company` is for whatever any label may show, such as the company's name. */
export type Renamed = "department" | "staff" | "classification" | "company";

declare module "../../platform/db/schema.ts" {
  interface Tables {
    /** A row lasts until its labels are in the set `unchecked`. */
    renames: { companyId: number; kind: Renamed; id: number };
  }
}

/** Each request has an actor of its own, so only the request that has left labels to check waits for them. */
export const leftLabelsUnchecked = new WeakSet<Actor>();

export async function noteRenames(tx: WriteScope, kind: Renamed, ids: readonly number[]): Promise<void> {
  if (ids.length === 0) return;
  const rows = ids.map((id) => ({ kind, id }));
  await tx.insert("renames", rows, "on conflict do nothing");
  leftLabelsUnchecked.add(tx.actor);
}
