// Past months show departments and classifications as they were then, so each is noted before it changes.
import { monthAfter, monthOf } from "../../../common/books/months.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";

export interface FormerNameRow {
  companyId: number;
  id: number;
  kind: "department" | "classification";
  /** The last month that ended with this name and parent. */
  month: string;
  name: string;
  parentId: number | null;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    formerNames: FormerNameRow;
  }
}

type Named = Pick<FormerNameRow, "id" | "name"> & { parentId?: number | null };

/** For those that are deleted. Only a month's first note of each counts. */
export function keepNames(tx: WriteScope, kind: FormerNameRow["kind"], rows: readonly Named[]): Promise<void> {
  const month = monthAfter(monthOf(tx.today()), -1);
  const notes = rows.map(({ id, name, parentId = null }) => ({ id, kind, month, name, parentId }));
  return tx.insert("formerNames", notes, "on conflict do nothing");
}

/** For one that is about to be renamed or moved. In a company's first month, that only tidies what was imported. */
export async function keepFormerName(tx: WriteScope, kind: FormerNameRow["kind"], row: Named): Promise<void> {
  const { createdAt } = await tx.company().select("createdAt").executeTakeFirstOrThrow();
  if (monthOf(tx.dayOf(createdAt)) < monthOf(tx.today())) await keepNames(tx, kind, [row]);
}
