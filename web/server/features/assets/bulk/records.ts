// Reading bulk edits, and what each did to its assets.
import { type RawBuilder, type SqlBool, sql } from "kysely";
import { apiErrors } from "../../../../common/api/errors.ts";
import type { BulkEdit } from "../../../../common/assets/bulk.ts";
import { momentOrNull } from "../../../../common/calendar.ts";
import type { Language } from "../../../../common/language.ts";
import type { Query, Scope } from "../../../platform/scope/scope.ts";
import { namesAssetOf } from "../query/select.ts";
import type { BulkEditRow } from "./tables.ts";

/** A colleague's edit may be of other departments, so only a user who sees all assets sees it. */
export function visibleEdits(scope: Scope): Query<"bulkEdits"> {
  const all = scope.select("bulkEdits");
  return scope.actor.departments ? all.where("userId", "=", scope.actor.userId) : all;
}

export async function requireEdit(scope: Scope, id: number): Promise<BulkEditRow> {
  const row = await visibleEdits(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return row;
}

export function presentEdit(row: BulkEditRow, language: Language): BulkEdit {
  return {
    id: row.id,
    title: row[language],
    userName: row.userName,
    createTime: new Date(row.at).toISOString(),
    changedCount: row.changed,
    undoneCount: row.undone,
    undoTime: momentOrNull(row.undoneAt),
  };
}

/** The edit's change records, of the assets that the user may see. */
export function recordsOf(scope: Scope, id: number): Query<"assetChanges"> {
  return scope
    .select("assetChanges")
    .where("sourceId", "=", id)
    .where("kind", "=", "bulkEdit")
    .where(namesAssetOf("assetChanges.assetId", scope.assets("both")));
}

/** Of one of `recordsOf`. */
export const IS_UNDONE: RawBuilder<SqlBool> = sql`exists (select 1 from "assetChanges" as undo
  where undo."sourceId" = "assetChanges"."sourceId" and undo."assetId" = "assetChanges"."assetId"
    and undo.kind = 'bulkUndo')`;
