import { sql } from "kysely";
import { allows } from "../../../common/api/permissions.ts";
import { EVENT_RULES } from "../../../common/assets/events.ts";
import { idsOf } from "../../../common/collections.ts";
import { type Problem, problem } from "../../../common/import/problems.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { readScopeDepartments } from "../../platform/scope/stored-rights.ts";
import { purgeBinned } from "../assets/purge.ts";
import { type AssetUpdate, updateAssets } from "../assets/store/index.ts";
import { partReversals, reversalsOf } from "../assets/store/taking-back.ts";
import type { AssetRow } from "../assets/tables.ts";
import { withUnknownLabel } from "../assets/unknown-labels.ts";
import { keepNames } from "../organization/former-names.ts";
import { removeEmptyPlaces } from "./places.ts";
import { changeImport, saveProblems } from "./records.ts";
import { undoStaff } from "./staff/undo.ts";
import { detailsOf } from "./stored.ts";
import type { ImportRow } from "./tables.ts";

const BATCH = 1000;

/** Removes the departments, people and classifications that the import added, where nothing uses them or will return to them. */
async function removeAdditions(tx: WriteScope, record: ImportRow): Promise<void> {
  const { from, to } = detailsOf(record).addedIds;
  const unusedBy = (table: string, column: string) =>
    sql<boolean>`id between ${from} and ${to} and id not in (select ${sql.ref(column)} from ${sql.table(table)}
      where "companyId" = ${tx.companyId} and ${sql.ref(column)} between ${from} and ${to})`;
  const classifications = await tx
    .delete("classifications")
    .where(unusedBy("assets", "classificationId"))
    .where(unusedBy("duePlans", "classificationId"))
    .where("parameters", "=", "[]")
    .returningAll()
    .execute();
  await keepNames(tx, "classification", classifications);
  // The log has an entry for each person who has been edited. A staff import's own undo has dealt with its people.
  const unusedPeople = tx
    .delete("staff")
    .where(unusedBy("assets", "staffId"))
    .where(unusedBy("assets", "resumeStaffId"))
    .where(unusedBy("users", "staffId"))
    .where(unusedBy("duePlans", "staffId"))
    .where(unusedBy("staff", "managerId"))
    .where(unusedBy("activity", "subjectId"));
  if (record.kind === "assets") await unusedPeople.execute();
  const users = await tx.select("users").select("scopeDepartments").execute();
  const inScopes = users.flatMap(({ scopeDepartments }) => readScopeDepartments(scopeDepartments));
  const childless = tx
    .delete("departments")
    .where(unusedBy("assets", "departmentId"))
    .where(unusedBy("assets", "resumeDepartmentId"))
    .where(unusedBy("staff", "departmentId"))
    .where(unusedBy("departments", "parentId"))
    .where(({ not }) => not(tx.among("id", inScopes)));
  for (;;) {
    const departments = await childless.returningAll().execute();
    if (departments.length === 0) return;
    await keepNames(tx, "department", departments);
  }
}

/** So that assets which wait in the bin do not keep the import's departments, people and categories alive. */
async function releaseAdditions(tx: WriteScope, record: ImportRow, rows: readonly AssetRow[]): Promise<void> {
  if (!allows(tx.actor, EVENT_RULES.release.access)) return;
  const { from, to } = detailsOf(record).addedIds;
  const isAdded = (id: number | null): id is number => id !== null && id >= from && id <= to;
  const updates = rows.map((before): AssetUpdate => {
    const gone = new Set([before.departmentId, before.staffId].filter(isAdded));
    const patch = isAdded(before.classificationId) ? { classificationId: null } : {};
    return { before, event: { kind: "release", gone }, patch };
  });
  await updateAssets(tx, updates, { kind: "edit" });
}

/** An asset whose label exists, or may, waits in the recycle bin. So do all of a sub-user's: only the admin purges. */
async function dispose(tx: WriteScope, record: ImportRow, withdrawn: readonly AssetRow[]): Promise<void> {
  const unprinted = withdrawn.filter(({ printedAt }) => printedAt === null);
  const mayHaveLabel = await withUnknownLabel(tx, idsOf(unprinted));
  const unlabelled = unprinted.filter(({ id }) => !mayHaveLabel.has(id));
  if (unlabelled.length === 0) return;
  if (tx.actor.isAdmin) await purgeBinned(tx, unlabelled, "undoneImport");
  else await releaseAdditions(tx, record, unlabelled);
}

function leftAloneProblem({ id, code, name }: AssetRow): Problem & { assetId: number } {
  return { ...problem("changedSince", null, null, { value: `${code} ${name}` }), assetId: id };
}

export async function undoStaffImport(tx: WriteScope, record: ImportRow): Promise<void> {
  await undoStaff(tx, record);
  await removeAdditions(tx, record);
  await changeImport(tx, record.id, { state: "undone", runner: null });
}

/** Undoes the import for its next assets. After the last, it is undone. */
export async function undoBatch(tx: WriteScope, record: ImportRow): Promise<void> {
  const entries = await tx
    .select("assetChanges")
    .select(["id", "assetId", "changes"])
    .where("sourceId", "=", record.id)
    .where("kind", "=", "import")
    .where("assetId", ">", record.undoneUpTo)
    .orderBy("assetId")
    .limit(BATCH)
    .execute();
  const withdrawal = (before: AssetRow): AssetUpdate | undefined =>
    before.importId === record.id ? { before, event: { kind: "withdraw", at: tx.now } } : undefined;
  const { updates: undone, leftAlone: kept } = partReversals(await reversalsOf(tx, record.id, entries, withdrawal));

  const cause = { kind: "undo", sourceId: record.id, note: record.name, undoesImport: true } as const;
  const after = undone.length > 0 ? await updateAssets(tx, undone, cause) : [];
  await dispose(
    tx,
    record,
    after.filter(({ deletedAt }) => deletedAt !== null),
  );
  await saveProblems(tx, record.id, kept.map(leftAloneProblem));
  const isLast = entries.length < BATCH;
  if (isLast) {
    await removeAdditions(tx, record);
    await removeEmptyPlaces(tx, record.id);
  }
  await changeImport(tx, record.id, {
    undoneUpTo: entries.at(-1)?.assetId ?? record.undoneUpTo,
    undone: record.undone + undone.length,
    // With those that have left the user's scope, which are counted but not named.
    leftAlone: record.leftAlone + entries.length - undone.length,
    ...(isLast && { state: "undone", runner: null }),
  });
}
