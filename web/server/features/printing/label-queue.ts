import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import { listQueuedLabels, queueLabels, unqueueLabels } from "../../../common/printing/outdated.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { addToQueue, removeFromQueue } from "../assets/labels/queue.ts";
import { readIds } from "../assets/query/select.ts";
import { beingReprinted } from "./reprints.ts";

function visibleAmong(scope: Scope, ids: readonly number[]): Promise<number[]> {
  return readIds(scope.assets().where(scope.among("assets.id", ids)));
}

async function pageOfQueue(
  scope: Scope,
  { location, length }: z.output<typeof listQueuedLabels.input>,
): Promise<OutputOf<typeof listQueuedLabels>> {
  // The queue is read first, and each of its assets by its id.
  const queued = scope
    .select("queuedLabels")
    .crossJoin("assets")
    .whereRef("assets.id", "=", "queuedLabels.assetId")
    .where("assets.deletedAt", "is", null)
    .where(scope.inScope("assets.departmentId"));
  const rows = await queued
    .select(["assetId", "code", "name", "location", "reason", "userName", "at"])
    .orderBy("at", "desc")
    .orderBy("assetId")
    .limit(length)
    .offset(location)
    .execute();
  const inJobs = await beingReprinted(
    scope,
    rows.map(({ assetId }) => assetId),
  );
  const labels = rows.map((row) => ({
    assetId: row.assetId,
    assetCoding: row.code,
    assetName: row.name,
    depositSite: row.location,
    reason: row.reason,
    userName: row.userName,
    createTime: new Date(row.at).toISOString(),
    isInJob: inJobs.has(row.assetId),
  }));
  return { count: await countOf(queued), labels };
}

export const labelQueueRoutes = [
  route(listQueuedLabels, ({ input, scope }) => scope.snapshot((view) => pageOfQueue(view, input))),
  route(queueLabels, ({ input: { ids, reason = "damaged" }, scope }) =>
    scope.commit(async (tx) => {
      const visible = await visibleAmong(tx, ids);
      if (visible.length < new Set(ids).size) throw apiErrors.notFound();
      await addToQueue(tx, visible, reason);
      return null;
    }),
  ),
  route(unqueueLabels, ({ input, scope }) =>
    scope.commit(async (tx) => {
      await removeFromQueue(tx, await visibleAmong(tx, input.ids));
      return null;
    }),
  ),
];
