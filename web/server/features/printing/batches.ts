// A batch is the selected assets as they were when the print page opened, so that what is checked is what is printed.

import { z } from "zod";
import { readAttributes } from "../../../common/assets/model.ts";
import { batchesOf } from "../../../common/batches.ts";
import { DAY } from "../../../common/calendar.ts";
import { LIMITS } from "../../../common/limits.ts";
import { type freezeBatch, PART_ROWS, type PrintBatch, printBatch, printErrors } from "../../../common/printing/api.ts";
import type { LabelAsset } from "../../../common/printing/fields.ts";
import type { Services } from "../../platform/http/route.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope } from "../../platform/scope/scope.ts";
import { countUnknown } from "../assets/query/count.ts";
import { withTags } from "./epcs.ts";
import { hostedJobs } from "./job-rows.ts";
import { labelsOf } from "./read-labels.ts";
import { idsToPrint } from "./reprints.ts";
import { pack, unpack } from "./stored-part.ts";
import { dividerRow, walkPast } from "./walking-order.ts";

export const PARTS_A_WRITE = 10;
const ASSETS_A_WRITE = PARTS_A_WRITE * PART_ROWS;
const MAX_PARAMETER_NAMES = 1000;
/** Each visit to the print page makes a batch; a user's older unused ones expire early. */
const UNUSED_BATCHES_KEPT = 10;

const storedIds = z.array(z.number());

export function openBatch(scope: RootScope): Promise<number> {
  return scope.write(async (tx) => {
    const { userId } = tx.actor;
    const unused = await tx
      .select("printBatches")
      .select("id")
      .where("userId", "=", userId)
      .where("expiresAt", ">", tx.now)
      .orderBy("id", "desc")
      .execute();
    const surplus = unused.slice(UNUSED_BATCHES_KEPT - 1).map(({ id }) => id);
    await tx.update("printBatches").set({ expiresAt: tx.now }).where(tx.among("id", surplus)).execute();
    const id = await tx.newId();
    await tx.insert("printBatches", [
      { id, userId, createdAt: tx.now, expiresAt: tx.now + DAY, summary: null, untrimmed: 0 },
    ]);
    return id;
  });
}

function refuseTooMany(count: number): void {
  if (count > LIMITS.printAssets) throw printErrors.tooManyAssets({ count, limit: LIMITS.printAssets });
}

export async function freeze(
  scope: RootScope,
  { selection, walk, writesTags }: z.output<typeof freezeBatch.input>,
): Promise<Committed<PrintBatch>> {
  const { ids: selected, reprints } = await idsToPrint(scope, selection);
  refuseTooMany(selected.length);
  if (writesTags && selected.length > LIMITS.tagAssets)
    throw printErrors.tooManyTags({ count: selected.length, limit: LIMITS.tagAssets });
  const walked = walk && (await walkPast(scope, selected));
  const ids = walked?.ids ?? selected;
  const rooms = walk === "withDividers" ? walked?.rooms : undefined;
  if (rooms) refuseTooMany(ids.length + (walked?.roomCount ?? 0));
  const dividers: number[] = [];
  let lastRoom: string | undefined;
  const id = await openBatch(scope);
  const names = new Set<string>();
  let count = 0;
  let printedBefore = 0;
  let parts = 0;
  // An asset deleted meanwhile leaves a part short, so the rest waits for the next read.
  const waiting: LabelAsset[] = [];
  const store = async (length: number): Promise<void> => {
    const taken = waiting.splice(0, length);
    const assets = writesTags ? await withTags(scope, taken) : taken;
    const contents = await Promise.all([...batchesOf(assets, PART_ROWS)].map(pack));
    const rows = contents.map((packed) => ({ batchId: id, part: parts++, ...packed }));
    if (rows.length > 0) await scope.write((tx) => tx.insert("printParts", rows));
  };
  for await (const { assets, printed } of labelsOf(scope, ids, ASSETS_A_WRITE)) {
    printedBefore += printed;
    for (const asset of assets) {
      const room = rooms?.get(asset.id);
      if (room !== undefined && room !== lastRoom) {
        dividers.push(count + dividers.length);
        waiting.push(dividerRow(room));
        lastRoom = room;
      }
      waiting.push(asset);
      count++;
      if (asset.attributeValues === "{}" || names.size >= MAX_PARAMETER_NAMES) continue;
      for (const name of Object.keys(readAttributes(asset.attributeValues))) names.add(name);
    }
    await store(waiting.length - (waiting.length % PART_ROWS));
  }
  await store(waiting.length);

  const { filter } = selection;
  const excepted = new Set(selection.except);
  const asked = selection.ids ? new Set(selection.ids.filter((each) => !excepted.has(each))).size : count;
  const {
    companyName,
    settings: { publicAddress },
  } = scope.actor;
  const batch = {
    id,
    count: count + dividers.length,
    dividers: rooms && dividers,
    reprints,
    missing: asked - count,
    printedBefore,
    neverPrinted: filter?.neverPrinted ? { unknown: await countUnknown(scope, filter) } : undefined,
    parameterNames: [...names],
    companyName,
    publicAddress,
    currency: scope.currency,
    writesTags,
  };
  return closeBatch(scope, batch);
}

/** Once every part is written. */
export function closeBatch(scope: RootScope, batch: PrintBatch): Promise<Committed<PrintBatch>> {
  return scope.commit(async (tx) => {
    await tx
      .update("printBatches")
      .set({ summary: JSON.stringify(batch) })
      .where("id", "=", batch.id)
      .execute();
    return batch;
  });
}

/** A batch holds what its maker may see, so it is only theirs, the admin's, and that of the host who prints it. */
export async function findBatch(scope: Scope, id: number): Promise<PrintBatch> {
  const row = await scope.select("printBatches").select(["userId", "summary"]).where("id", "=", id).executeTakeFirst();
  if (!row?.summary) throw printErrors.batchGone();
  const isOwn = scope.actor.isAdmin || row.userId === scope.actor.userId;
  const hosted = hostedJobs(scope).select("jobId").where("batchId", "=", id).limit(1);
  if (!isOwn && !(await hosted.executeTakeFirst())) throw printErrors.batchGone();
  return printBatch.parse(JSON.parse(row.summary));
}

/** A job's own batch lacks the fields of any other label, so no new job starts from it. */
export async function findWholeBatch(scope: Scope, id: number): Promise<PrintBatch> {
  const row = await scope.select("printBatches").select("expiresAt").where("id", "=", id).executeTakeFirst();
  if (!row?.expiresAt) throw printErrors.batchGone();
  return findBatch(scope, id);
}

/** So many parts as they are stored, or fewer at the batch's end. */
export async function readContents(scope: Scope, batchId: number, first: number, count: number): Promise<Uint8Array[]> {
  const rows = await scope
    .select("printParts")
    .select("content")
    .where("batchId", "=", batchId)
    .where("part", ">=", first)
    .where("part", "<", first + count)
    .orderBy("part")
    .execute();
  return rows.map(({ content }) => content);
}

/** Empty beyond the last part. */
export async function readPart(scope: Scope, batchId: number, part: number): Promise<LabelAsset[]> {
  const [content] = await readContents(scope, batchId, part, 1);
  return content ? unpack(content) : [];
}

/** The ids in each of these parts. */
export async function readPartIds(
  scope: Scope,
  batchId: number,
  parts: readonly number[],
): Promise<Map<number, number[]>> {
  const rows = await scope
    .select("printParts")
    .select(["part", "assetIds"])
    .where("batchId", "=", batchId)
    .where(scope.among("part", parts))
    .execute();
  return new Map(rows.map(({ part, assetIds }) => [part, storedIds.parse(JSON.parse(assetIds))]));
}

export async function dropExpiredBatches({ database, stopping }: Services): Promise<void> {
  const now = Date.now();
  const expired = await database.reader.selectFrom("printBatches").select("id").where("expiresAt", "<=", now).execute();
  for (const { id } of expired) {
    if (stopping.aborted) return;
    await database.write(async (db) => {
      await db.deleteFrom("printBatches").where("id", "=", id).execute();
      await db.deleteFrom("printParts").where("batchId", "=", id).execute();
    });
  }
}
