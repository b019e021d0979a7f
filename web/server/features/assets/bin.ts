// Deleting, restoring and purging. Each goes in short transactions, so that other writers get their turn.

import { sql } from "kysely";
import { deleteAsset, deleteAssets, listBin, purgeBin, resolveBin, restoreAssets } from "../../../common/assets/api.ts";
import { EVENT_RULES } from "../../../common/assets/events.ts";
import { lifeErrors } from "../../../common/assets/life-cycle.ts";
import type { SeenSelection } from "../../../common/assets/query.ts";
import { assetErrors, BIN_DAYS } from "../../../common/assets/rules.ts";
import { batchesOf } from "../../../common/batches.ts";
import { DAY } from "../../../common/calendar.ts";
import { idsOf } from "../../../common/collections.ts";
import type { Message } from "../../../common/language.ts";
import { worded } from "../../../common/messages/content.ts";
import { countOf } from "../../platform/db/count.ts";
import { route, type Services } from "../../platform/http/route.ts";
import type { Answer, Committed } from "../../platform/scope/commit.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { deletedAmong, refuseMissing } from "./checks.ts";
import { purgeBinned } from "./purge.ts";
import { presentAssets } from "./query/present.ts";
import { readAssets, selectedIds } from "./query/select.ts";
import { type Revisions, refuseChanged, seenRevisions, withRevisions } from "./revisions.ts";
import { assetsWith } from "./search/find.ts";
import { isInSet } from "./search/in-sql.ts";
import { withKeyword } from "./search/keyword.ts";
import { type AssetUpdate, holdersOfCodes, updateAssets } from "./store/index.ts";
import { withAssets } from "./store/refusals.ts";

const BATCH = 1000;

interface Progress {
  done: number;
  remaining: number;
}

const ACTS = {
  "asset.delete": { zh: "将 {{count}} 项资产移入回收站", en: "Moved assets to the recycle bin: {{count}}" },
  "asset.restore": { zh: "从回收站恢复 {{count}} 项资产", en: "Restored assets from the recycle bin: {{count}}" },
} satisfies Record<string, Message>;

interface Batches<T> {
  limit?: number;
  /** Checked again in each transaction. */
  seen?: Revisions;
  act?: keyof typeof ACTS;
  /** Answers with how many of its batch it did. */
  work: (tx: WriteScope, ids: number[]) => Promise<number>;
  answer: (progress: Progress) => T;
}

function inBatches<T extends Answer>(
  scope: RootScope,
  ids: readonly number[],
  { limit = ids.length, seen, act, work, answer }: Batches<T>,
): Promise<Committed<T>> {
  const progress = { done: 0, remaining: ids.length };
  return scope.commitInSteps(async (tx) => {
    const start = ids.length - progress.remaining;
    const batch = ids.slice(start, start + Math.min(BATCH, limit - progress.done));
    if (seen) await refuseChanged(tx, seen, batch);
    const count = batch.length > 0 ? await work(tx, batch) : 0;
    if (act && count > 0) await logActivity(tx, act, worded(ACTS[act], { count }));
    progress.done += count;
    progress.remaining -= batch.length;
    return progress.remaining > 0 && progress.done < limit ? undefined : answer(progress);
  });
}

/** Asked before the first batch, so that a large deletion does not stop half way. */
async function refuseOut(scope: Scope, ids: readonly number[]): Promise<void> {
  for (const some of batchesOf(ids, 10 * BATCH)) {
    const out = scope.assets().where(scope.among("id", some)).where("status", "not in", EVENT_RULES.delete.from);
    const rows = await out.selectAll().orderBy("id").limit(BATCH).execute();
    if (rows.length > 0) throw withAssets(lifeErrors.assetIsOut(), rows);
  }
}

export async function moveToBin<T extends Answer>(
  scope: RootScope,
  selection: SeenSelection,
  answer: (progress: Progress) => T,
  limit?: number,
): Promise<Committed<T>> {
  if (selection.ids?.length === 0) throw assetErrors.nothingSelected();
  const seen = seenRevisions(selection);
  await refuseChanged(scope, seen);
  const ids = await selectedIds(scope, selection);
  const known = new Set([...ids, ...(selection.except ?? [])]);
  const missing = selection.ids?.filter((id) => !known.has(id)) ?? [];
  if (missing.length > 0) await refuseMissing(scope, missing);
  await refuseOut(scope, ids);
  return inBatches(scope, ids, {
    limit,
    seen,
    act: "asset.delete",
    answer,
    async work(tx, batch) {
      const event = { kind: "delete", at: tx.now } as const;
      const updates = (await readAssets(tx, batch)).map((before) => ({ before, event }));
      return (await updateAssets(tx, updates, { kind: "delete" })).length;
    },
  });
}

/** Last deleted first, so that of two with one code it is the newer that comes back. */
async function binnedIds(scope: Scope, ids: readonly number[] | "all"): Promise<number[]> {
  if (ids.length === 0) throw assetErrors.nothingSelected();
  const chosen = ids === "all" ? scope.assets("binned") : scope.assets("binned").where(scope.among("id", ids));
  const rows = await chosen.select("id").orderBy("deletedAt", "desc").orderBy("id", "desc").execute();
  if (ids !== "all" && rows.length < new Set(ids).size) throw assetErrors.noLongerValid();
  return idsOf(rows);
}

/** Adds to `blocked` the codes of those that must stay. */
async function restore(tx: WriteScope, ids: readonly number[], blocked: string[]): Promise<number> {
  const rows = await readAssets(tx, ids, "binned");
  const holders = await holdersOfCodes(
    tx,
    rows.map(({ codeKey }) => codeKey),
  );
  // An older release deleted classifications without regard to the bin.
  const deleted = await deletedAmong(
    tx,
    rows.map((row) => row.classificationId),
  );
  const updates = rows.flatMap((before): AssetUpdate[] => {
    if (holders.has(before.codeKey)) {
      blocked.push(before.code);
      return [];
    }
    holders.set(before.codeKey, before.id);
    const patch = deleted.has(before.classificationId ?? 0) ? { classificationId: null } : {};
    return [{ before, event: { kind: "restore" }, patch }];
  });
  return (await updateAssets(tx, updates, { kind: "restore" })).length;
}

async function purge(tx: WriteScope, ids: readonly number[], deletedBy?: number): Promise<number> {
  let binned = tx.assets("binned").where(tx.among("id", ids));
  if (deletedBy !== undefined) binned = binned.where("deletedAt", "<=", deletedBy);
  const rows = await binned.selectAll().orderBy("id").execute();
  await purgeBinned(tx, rows, deletedBy === undefined ? "asked" : "expired");
  return rows.length;
}

export async function emptyOldEntries({ database, stopping }: Services, now = Date.now()): Promise<void> {
  const cutoff = now - BIN_DAYS * DAY;
  const old = database.reader.selectFrom("assets").where("deletedAt", "<=", cutoff);
  const companies = await database.reader
    .selectFrom("companies")
    .select("id")
    .where(({ exists }) => exists(old.select("assets.id").where("assets.companyId", "=", sql<number>`companies.id`)))
    .execute();
  for (const company of companies) {
    const scope = await scopeOfCompany(database, company.id);
    // The rest waits for the next round.
    const rows = await old
      .select("id")
      .where("companyId", "=", company.id)
      .limit(10 * BATCH)
      .execute();
    const ids = idsOf(rows);
    await inBatches(scope, ids, {
      work: async (tx, batch) => (stopping.aborted ? 0 : purge(tx, batch, cutoff)),
      answer: () => null,
    });
  }
}

export const binRoutes = [
  route(deleteAsset, ({ input: { id, revision }, scope }) =>
    moveToBin(scope, { ids: [id], revisions: revision === undefined ? undefined : [revision] }, () => null),
  ),
  route(deleteAssets, ({ input, scope }) => moveToBin(scope, input.selection, (progress) => progress, input.limit)),
  route(listBin, ({ input: { keyword, location, length }, scope }) =>
    scope.snapshot(async (view) => {
      const all = view.assets("binned");
      const found = keyword ? await withKeyword(view, await assetsWith(view, "binned"), keyword) : undefined;
      const query = found ? all.where(isInSet(view, found)) : all;
      const count = await countOf(query);
      const page = query.orderBy("deletedAt", "desc").orderBy("id", "desc").limit(length).offset(location);
      const rows = await page.selectAll().execute();
      const assets = (await presentAssets(view, rows)).map((asset, index) => ({
        ...asset,
        deleteTime: new Date(rows[index]?.deletedAt ?? 0).toISOString(),
      }));
      return { filterAssetCount: count, assets };
    }),
  ),
  route(resolveBin, ({ scope }) => scope.snapshot(async (view) => withRevisions(view, await binnedIds(view, "all")))),
  route(restoreAssets, async ({ input, scope }) => {
    const blocked: string[] = [];
    const seen = seenRevisions(input);
    await refuseChanged(scope, seen);
    const ids = await binnedIds(scope, input.ids);
    return inBatches(scope, ids, {
      limit: input.limit,
      seen,
      act: "asset.restore",
      work: (tx, batch) => restore(tx, batch, blocked),
      answer: (progress) => ({ ...progress, blocked: blocked.length, blockedCodes: blocked.slice(0, 10) }),
    });
  }),
  route(purgeBin, async ({ input, scope }) => {
    const seen = seenRevisions(input);
    await refuseChanged(scope, seen);
    return inBatches(scope, await binnedIds(scope, input.ids), {
      limit: input.limit,
      seen,
      work: purge,
      answer: (progress) => progress,
    });
  }),
];
