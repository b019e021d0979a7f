// Which files belong to which records. The callers have checked that the user may see or change those records.
import { type Attachment, attachmentErrors } from "../../../common/attachments/api.ts";
import { LIMITS } from "../../../common/limits.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { presentFile } from "./files.ts";
import type { FileRow } from "./tables.ts";

export interface Link {
  readonly ownerId: number;
  readonly file: FileRow;
}

/** Leaves out those that show prices, for a user who may not see any. */
export function toldFiles(scope: Scope): Query<"attachmentFiles"> {
  const files = scope.select("attachmentFiles").where("isWhole", "=", 1);
  return scope.seesPrices ? files : files.where("showsPrices", "=", 0);
}

export function filesOf(scope: Scope, ownerId: number): Query<"attachmentFiles"> {
  return toldFiles(scope).where(
    "id",
    "in",
    scope.select("attachments").select("fileId").where("ownerId", "=", ownerId),
  );
}

/** Answers with a function that gives the attachments of each of these owners. */
export async function attachmentsOf(
  scope: Scope,
  ownerIds: readonly number[],
): Promise<(ownerId: number) => Attachment[]> {
  const links = await scope.select("attachments").selectAll().where(scope.among("ownerId", ownerIds)).execute();
  const fileIds = links.map(({ fileId }) => fileId);
  const rows = await toldFiles(scope).selectAll().where(scope.among("id", fileIds)).execute();
  const files = new Map(rows.map((file) => [file.id, presentFile(file)]));
  const owned = new Map<number, Attachment[]>(ownerIds.map((id) => [id, []]));
  for (const { ownerId, fileId } of links.sort((a, b) => a.fileId - b.fileId)) {
    const file = files.get(fileId);
    if (file) owned.get(ownerId)?.push(file);
  }
  return (ownerId) => owned.get(ownerId) ?? [];
}

/** Attaches each of the user's own uploads to each owner. Answers with the links that are new. */
export async function attachFiles(
  tx: WriteScope,
  ownerIds: readonly number[],
  fileIds: readonly number[],
): Promise<Link[]> {
  if (fileIds.length === 0) return [];
  const own = toldFiles(tx).selectAll().where("userId", "=", tx.actor.userId);
  const files = await own.where(tx.among("id", fileIds)).orderBy("id").execute();
  if (files.length < new Set(fileIds).size) throw attachmentErrors.uploadNotKept();

  const held = new Map(ownerIds.map((id) => [id, new Set<number>()]));
  const existing = await tx.select("attachments").selectAll().where(tx.among("ownerId", ownerIds)).execute();
  for (const { ownerId, fileId } of existing) held.get(ownerId)?.add(fileId);
  const links: Link[] = [];
  for (const [ownerId, heldIds] of held) {
    const added = files.filter(({ id }) => !heldIds.has(id));
    if (heldIds.size + added.length > LIMITS.attachments) throw attachmentErrors.tooManyAttachments();
    for (const file of added) links.push({ ownerId, file });
  }
  await tx.insert(
    "attachments",
    links.map(({ ownerId, file }) => ({ ownerId, fileId: file.id })),
  );
  if (held.size > 0) await tx.update("attachmentFiles").set({ checkAt: null }).where(tx.among("id", fileIds)).execute();
  return links;
}

/** Takes one file, or all, from these owners. Other owners may still have a file, so upkeep decides whether it goes. */
export async function detachFiles(tx: WriteScope, ownerIds: readonly number[], fileId?: number): Promise<void> {
  const all = tx.delete("attachments").where(tx.among("ownerId", ownerIds));
  const links = await (fileId === undefined ? all : all.where("fileId", "=", fileId)).returning("fileId").execute();
  if (links.length === 0) return;
  const released = [...new Set(links.map((link) => link.fileId))];
  await tx.update("attachmentFiles").set({ checkAt: tx.now }).where(tx.among("id", released)).execute();
}
