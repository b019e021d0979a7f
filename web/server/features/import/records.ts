// The history of imports.

import { type AppError, apiErrors } from "../../../common/api/errors.ts";
import { allows } from "../../../common/api/permissions.ts";
import { IMPORT_ACCESS, type ImportRecord, type ImportState, ImportStatus } from "../../../common/import/api.ts";
import { IMPORT_KINDS, type ImportKind } from "../../../common/import/options.ts";
import type { Problem } from "../../../common/import/problems.ts";
import { importFinished, importUndone } from "../../../common/import/webhook.ts";
import type { Language } from "../../../common/language.ts";
import { toYuan } from "../../../common/money.ts";
import { emit } from "../../platform/messages/events.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { readMessage } from "./stored.ts";
import type { ImportProblemRow, ImportRow } from "./tables.ts";

export const STATUS_OF_STATE: Record<ImportState, ImportRecord["importStatus"]> = {
  running: ImportStatus.importing,
  updating: ImportStatus.importing,
  failed: ImportStatus.failed,
  done: ImportStatus.succeeded,
  undoing: ImportStatus.succeeded,
  undone: ImportStatus.succeeded,
};

export function allowedKinds({ actor }: Scope): ImportKind[] {
  return IMPORT_KINDS.filter((kind) => allows(actor, IMPORT_ACCESS[kind]));
}

/** A user with a scope sees only their own imports: the others' rows may be outside it. */
export function visibleImports(scope: Scope): Query<"imports"> {
  const all = scope.select("imports").where(scope.among("kind", allowedKinds(scope)));
  return scope.actor.departments === null ? all : all.where("userId", "=", scope.actor.userId);
}

export async function findImport(scope: Scope, id: number): Promise<ImportRow> {
  const record = await visibleImports(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!record) throw apiErrors.notFound();
  return record;
}

/** Cancelling and undoing are for whoever made the import, and for the admin. */
export function mayChange({ actor }: Scope, record: ImportRow): boolean {
  return actor.isAdmin || record.userId === actor.userId;
}

export async function changeImport(tx: WriteScope, id: number, changes: Partial<ImportRow>): Promise<void> {
  await tx.update("imports").set(changes).where("id", "=", id).execute();
  if (changes.state !== "done" && changes.state !== "undone") return;
  const counts = tx.select("imports").select(["id", "kind", "created", "updated"]).where("id", "=", id);
  await emit(tx, changes.state === "done" ? importFinished : importUndone, await counts.executeTakeFirstOrThrow());
}

export function failure(cause: AppError): Partial<ImportRow> {
  return { state: "failed", failCause: JSON.stringify(cause.wording) };
}

/** From 0 to 1. */
function progressOf({ state, created, updated, done, undone, leftAlone }: ImportRow): number {
  const shareOf = (count: number): number => Math.min(count / Math.max(created + updated, 1), 1);
  if (state === "undoing") return shareOf(undone + leftAlone);
  return STATUS_OF_STATE[state] === ImportStatus.importing ? shareOf(done) : 1;
}

export function presentImport(scope: Scope, record: ImportRow, language: Language): ImportRecord {
  const { state, skipped, refused, undone, leftAlone } = record;

  const saved = (count: number): number => (state === "failed" ? 0 : count);
  return {
    recordID: record.id,
    kind: record.kind,
    name: record.name,
    importDate: scope.dayOf(record.createdAt),
    importTime: new Date(record.createdAt).toISOString(),
    importStatus: STATUS_OF_STATE[state],
    state,
    userName: record.userName,
    progress: progressOf(record),
    created: saved(record.created),
    updated: saved(record.updated),
    unchanged: saved(record.unchanged),
    totalValue: toYuan(saved(record.valueFen)),
    failCause: record.failCause && readMessage(record.failCause)[language],
    isCancelled: record.isCancelled === 1,
    skipped,
    refused,
    undone,
    leftAlone,
  };
}

export async function saveProblems(
  tx: WriteScope,
  importId: number,
  problems: readonly (Problem & { assetId?: number })[],
): Promise<void> {
  if (problems.length === 0) return;
  const firstId = await tx.newIds(problems.length);
  const rows = problems.map(({ kind, row, column, message, assetId = null }, index) => ({
    id: firstId + index,
    importId,
    kind,
    assetId,
    rowNumber: row,
    header: column,
    message: JSON.stringify(message),
  }));
  await tx.insert("importProblems", rows);
}

export function problemsOf(scope: Scope, importId: number, leftAlone: boolean): Query<"importProblems"> {
  return scope
    .select("importProblems")
    .where("importId", "=", importId)
    .where("rowNumber", leftAlone ? "is" : "is not", null);
}

export function readProblem({ kind, rowNumber, header, message }: ImportProblemRow): Problem {
  return { kind, row: rowNumber, column: header, message: readMessage(message) };
}
