import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import { idsOf } from "../../../common/collections.ts";
import { isOpen } from "../../../common/inventory/model.ts";
import * as api from "../../../common/inventory/notes.ts";
import { countOf } from "../../platform/db/count.ts";
import { type Feature, route, type Services } from "../../platform/http/route.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { attachFiles, attachmentsOf, detachFiles } from "../attachments/links.ts";
import type { Owner } from "../attachments/owners.ts";
import { changeOrder, readOrder, readOrderToCount, visibleOrders } from "./access.ts";

const DROPPED_A_ROUND = 2000;

export function visibleNotes(scope: Scope): Query<"inventoryNotes"> {
  return scope.select("inventoryNotes").where(scope.inScope("departmentId"));
}

async function addNote(tx: WriteScope, input: z.output<typeof api.addNote.input>): Promise<number> {
  const order = await readOrderToCount(tx, input.anlageninventurId);
  // Senders choose their ids, so each has a space of their own.
  const key = `${tx.actor.userId}:${input.id}`;
  const notes = tx.select("inventoryNotes").select("id").where("orderId", "=", order.id);
  const earlier = await notes.where("key", "=", key).executeTakeFirst();
  if (earlier) return earlier.id;

  const scans = tx.select("inventoryScans").where("orderId", "=", order.id);
  const scan = await scans
    .select(["assetId", "departmentId", "code", "name", "location"])
    .where("id", "=", `${tx.actor.userId}:${input.scanId}`)
    .executeTakeFirst();
  if (!scan) throw apiErrors.notFound();
  const id = await tx.newId();
  await tx.insert("inventoryNotes", [
    {
      ...scan,
      id,
      orderId: order.id,
      key,
      text: input.text,
      userName: tx.actor.userName,
      at: Math.max(Math.round(tx.now - input.ageMs), order.createdAt),
      isLate: Number(!isOpen(order.status)),
    },
  ]);
  if (input.photoId) await attachFiles(tx, [id], [input.photoId]);
  await changeOrder(tx, order);
  return id;
}

async function listNotes(
  scope: Scope,
  { anlageninventurId, location, length }: z.output<typeof api.listNotes.input>,
): Promise<z.output<typeof api.listNotes.output>> {
  const order = await readOrder(scope, anlageninventurId);
  const query = visibleNotes(scope).where("orderId", "=", order.id);
  const rows = await query.selectAll().orderBy("at", "desc").orderBy("id").limit(length).offset(location).execute();
  const photosOfNote = await attachmentsOf(scope, idsOf(rows));
  const notes = rows.map((row) => ({
    id: row.id,
    assetId: row.assetId,
    assetCoding: row.code,
    assetName: row.name,
    depositSite: row.location,
    text: row.text,
    photos: photosOfNote(row.id),
    userName: row.userName,
    createTime: new Date(row.at).toISOString(),
    isLate: row.isLate === 1,
  }));
  return { total: await countOf(query), notes };
}

async function dropNotesOfDeletedOrders({ database }: Services): Promise<void> {
  const { reader } = database;
  const orphans = await reader
    .selectFrom("inventoryNotes")
    .select(["id", "companyId"])
    .where("orderId", "not in", reader.selectFrom("inventoryOrders").select("id"))
    .limit(DROPPED_A_ROUND)
    .execute();
  for (const companyId of new Set(orphans.map((note) => note.companyId))) {
    const ids = orphans.filter((note) => note.companyId === companyId).map(({ id }) => id);
    const scope = await scopeOfCompany(database, companyId);
    await scope.write(async (tx) => {
      await detachFiles(tx, ids);
      await tx.delete("inventoryNotes").where(tx.among("id", ids)).execute();
    });
  }
}

/** A note's photo is evidence: whoever sees the note may look at it, and nobody may change it. */
export const notePhotos: Owner = {
  async rights(scope, ids) {
    const notes = visibleNotes(scope).where("orderId", "in", visibleOrders(scope).select("id"));
    if ((await countOf(notes.where(scope.among("id", ids)))) < new Set(ids).size) throw apiErrors.notFound();
    return "see";
  },
  record: () => Promise.resolve(),
};

export const countNotes: Feature = {
  routes: [
    route(api.addNote, ({ input, scope }) => scope.commit((tx) => addNote(tx, input))),
    route(api.listNotes, ({ input, scope }) => listNotes(scope, input)),
  ],
  upkeep: dropNotesOfDeletedOrders,
};
