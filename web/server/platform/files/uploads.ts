// An uploaded file waits in the database, where every server finds it. Only its user can read it, until it expires.

import { HOUR } from "../../../common/calendar.ts";
import { downloadUpload, type GivenFile, type UploadedFile } from "../../../common/files/api.ts";
import { fileErrors, UPLOAD_HOURS, UPLOADS_KEPT } from "../../../common/files/limits.ts";
import { MEGABYTE } from "../../../common/limits.ts";
import type { ReceivedFile } from "../http/multipart.ts";
import { type Feature, route, type Services } from "../http/route.ts";
import type { Committed } from "../scope/commit.ts";
import type { RootScope, Scope, WriteScope } from "../scope/scope.ts";
import { withRoom } from "../work/room.ts";
import type { Caller } from "../work/turns.ts";
import { fromBase64 } from "./base64.ts";
import type { UploadRow } from "./tables.ts";

/** Each part is one transaction, so that other writers get their turn in between. */
const PART_SIZE = 2 * MEGABYTE;

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

async function addUpload(tx: WriteScope, { name, size }: ReceivedFile): Promise<Omit<UploadRow, "companyId">> {
  const { userId } = tx.actor;
  const upload = { id: await tx.newId(), userId, name, size, expiresAt: tx.now + UPLOAD_HOURS * HOUR };
  await tx.insert("uploads", [upload]);
  const newest = tx.select("uploads").select("id").where("userId", "=", userId).orderBy("id", "desc");
  await tx
    .update("uploads")
    .set({ expiresAt: 0 })
    .where("userId", "=", userId)
    .where("id", "not in", newest.limit(UPLOADS_KEPT))
    .execute();
  return upload;
}

/** The commit of an upload's route. */
export function keepUpload(scope: RootScope, file: ReceivedFile): Promise<Committed<UploadedFile>> {
  let upload: Omit<UploadRow, "companyId"> | undefined;
  let position = 0;
  return scope.commitInSteps(async (tx) => {
    upload ??= await addUpload(tx, file);
    const { id, name, size, expiresAt } = upload;
    const bytes = await file.read(position, PART_SIZE);
    await tx.insert("uploadParts", [{ uploadId: id, position, bytes }]);
    position += PART_SIZE;
    return position < size ? undefined : { fileId: id, name, size, expiresAt: new Date(expiresAt).toISOString() };
  });
}

async function readUpload(scope: Scope, id: number): Promise<NamedFile> {
  const upload = await scope
    .select("uploads")
    .select(["name", "size"])
    .where("id", "=", id)
    .where("userId", "=", scope.actor.userId)
    .where("expiresAt", ">", Date.now())
    .executeTakeFirst();
  if (!upload) throw fileErrors.uploadGone();
  const bytes = new Uint8Array(upload.size);
  const parts = scope.select("uploadParts").select("bytes").where("uploadId", "=", id);
  for (let position = 0; position < upload.size; position += PART_SIZE) {
    const part = await parts.where("position", "=", position).executeTakeFirst();
    if (!part) throw fileErrors.uploadGone();
    bytes.set(part.bytes, position);
  }
  return { name: upload.name, bytes };
}

/** The file that a call names by its id, or brings in base64. */
export async function readGivenFile(scope: Scope, { fileId, name, fileData }: GivenFile): Promise<NamedFile> {
  if (fileId && fileData === undefined) return readUpload(scope, fileId);
  if (fileId || !name || fileData === undefined) throw fileErrors.noFileGiven();
  return { name, bytes: fromBase64(fileData) };
}

/**
 * Runs `work`, which reads the file that a call names by its id, once there is room for that file in memory.
 * A file in base64 has its room already, as the request's body.
 */
export async function withRoomForFile<T>(
  scope: Scope,
  caller: Caller,
  { fileId, fileData }: GivenFile,
  work: () => Promise<T>,
): Promise<T> {
  if (!fileId || fileData !== undefined) return work();
  const upload = await scope.select("uploads").select("size").where("id", "=", fileId).executeTakeFirst();
  return withRoom(caller, upload?.size ?? 0, work);
}

export async function dropExpiredUploads({ database, stopping }: Services, now = Date.now()): Promise<void> {
  const expired = await database.reader.selectFrom("uploads").select("id").where("expiresAt", "<=", now).execute();
  for (const { id } of expired) {
    if (stopping.aborted) return;
    await database.write(async (db) => {
      await db.deleteFrom("uploadParts").where("uploadId", "=", id).execute();
      await db.deleteFrom("uploads").where("id", "=", id).execute();
    });
  }
}

export const uploads: Feature = {
  upkeep: dropExpiredUploads,
  routes: [
    route(downloadUpload, async ({ scope, input }) => ({
      ...(await readUpload(scope, input.fileId)),
      type: "application/octet-stream",
    })),
  ],
};
