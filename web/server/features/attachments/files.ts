// An attachment's bytes. They are kept as they came, in parts, so that no transaction, download or backup holds many.
import { sql } from "kysely";
import { AppError } from "../../../common/api/errors.ts";
import { type Attachment, attachmentErrors, LOOSE_DAYS } from "../../../common/attachments/api.ts";
import { DAY } from "../../../common/calendar.ts";
import { LIMITS, MEGABYTE } from "../../../common/limits.ts";
import type { ReceivedFile } from "../../platform/http/multipart.ts";
import type { Services } from "../../platform/http/route.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { withRoom } from "../../platform/work/room.ts";
import type { Caller } from "../../platform/work/turns.ts";
import { pictureWorkers } from "./picture-workers.ts";
import { SIGNATURE_BYTES, startsLikePicture } from "./signatures.ts";
import type { FileRow } from "./tables.ts";

const PART_SIZE = MEGABYTE;
/** The position under which a picture's thumbnail is kept. */
export const THUMBNAIL = -1;
const FILES_A_ROUND = 200;

export function presentFile(file: FileRow): Attachment {
  return {
    id: file.id,
    name: file.name,
    size: file.size,
    isPicture: file.isPicture === 1,
    showsPrices: file.showsPrices === 1,
    userName: file.userName,
    createTime: new Date(file.createdAt).toISOString(),
  };
}

/** A picture that cannot be drawn is kept all the same, as a plain file. */
async function thumbnailOf(file: ReceivedFile, caller: Caller): Promise<Uint8Array | undefined> {
  if (!startsLikePicture(await file.read(0, SIGNATURE_BYTES))) return undefined;
  try {
    return await withRoom(caller, file.size, async () => pictureWorkers.run(caller, "preview", await file.read()));
  } catch (error) {
    if (error instanceof AppError && ["notAPicture", "tooManyPixels"].includes(error.code)) return undefined;
    throw error;
  }
}

async function refuseFull(tx: WriteScope, size: number): Promise<void> {
  const { used } = await tx
    .select("attachmentFiles")
    .select(sql<number>`cast(coalesce(sum(size), 0) as bigint)`.as("used"))
    .executeTakeFirstOrThrow();
  if (used + size > LIMITS.companyAttachmentBytes) throw attachmentErrors.attachmentsFull();
}

async function expireOldUploads(tx: WriteScope): Promise<void> {
  const waiting = tx
    .select("attachmentFiles")
    .select("id")
    .where("userId", "=", tx.actor.userId)
    .where("checkAt", ">", tx.now);
  const newest = waiting.orderBy("id", "desc").limit(LIMITS.looseAttachments);
  await tx
    .update("attachmentFiles")
    .set({ checkAt: tx.now })
    .where("id", "in", waiting)
    .where("id", "not in", newest)
    .execute();
}

async function addFile(
  tx: WriteScope,
  { name, size }: ReceivedFile,
  showsPrices: boolean,
  thumbnail?: Uint8Array,
): Promise<FileRow> {
  await refuseFull(tx, size);
  const file: FileRow = {
    id: await tx.newId(),
    companyId: tx.companyId,
    userId: tx.actor.userId,
    userName: tx.actor.userName,
    createdAt: tx.now,
    // A character that turns the writing round could make a name seem to end otherwise than it does.
    name: name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "_"),
    size,
    isWhole: 0,
    isPicture: Number(thumbnail !== undefined),
    showsPrices: Number(showsPrices),
    checkAt: tx.now + LOOSE_DAYS * DAY,
  };
  await tx.insert("attachmentFiles", [file]);
  if (thumbnail) await tx.insert("attachmentParts", [{ fileId: file.id, position: THUMBNAIL, bytes: thumbnail }]);
  await expireOldUploads(tx);
  return file;
}

/** Nobody can tell an invoice from its name or type, so by default a file shows prices if its sender sees them. */
export async function keepFile(
  scope: RootScope,
  file: ReceivedFile,
  caller: Caller,
  showsPrices = scope.seesPrices,
): Promise<Committed<Attachment>> {
  if (file.size === 0) throw attachmentErrors.attachmentEmpty({ name: file.name });
  const thumbnail = await thumbnailOf(file, caller);
  let row: FileRow | undefined;
  let position = 0;
  return scope.commitInSteps(async (tx) => {
    row ??= await addFile(tx, file, showsPrices, thumbnail);
    await tx.insert("attachmentParts", [{ fileId: row.id, position, bytes: await file.read(position, PART_SIZE) }]);
    position += PART_SIZE;
    if (position < file.size) return undefined;
    await tx.update("attachmentFiles").set({ isWhole: 1 }).where("id", "=", row.id).execute();
    return presentFile(row);
  });
}

export async function readPart(scope: Scope, fileId: number, position: number): Promise<Uint8Array> {
  const parts = scope.select("attachmentParts").select("bytes").where("fileId", "=", fileId);
  const part = await parts.where("position", "=", position).executeTakeFirst();
  if (!part) throw attachmentErrors.attachmentGone();
  return part.bytes;
}

export async function* readParts(scope: Scope, { id, size }: FileRow): AsyncGenerator<Uint8Array> {
  for (let position = 0; position < size; position += PART_SIZE) yield await readPart(scope, id, position);
}

export async function dropUnownedFiles({ database, stopping }: Services, now = Date.now()): Promise<void> {
  const due = database.reader.selectFrom("attachmentFiles").select(["id", "companyId"]).where("checkAt", "<=", now);
  for (const { id, companyId } of await due.limit(FILES_A_ROUND).execute()) {
    if (stopping.aborted) return;
    await (await scopeOfCompany(database, companyId)).write(async (tx) => {
      const owned = await tx.select("attachments").select("ownerId").where("fileId", "=", id).limit(1).execute();
      if (owned.length > 0) {
        await tx.update("attachmentFiles").set({ checkAt: null }).where("id", "=", id).execute();
        return;
      }
      await tx.delete("attachmentParts").where("fileId", "=", id).execute();
      await tx.delete("attachmentFiles").where("id", "=", id).execute();
    });
  }
}
