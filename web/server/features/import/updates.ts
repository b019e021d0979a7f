// Changes to existing assets cannot be hidden, so they wait in the database until the import's last commit. That
// commit applies the first of them; the rest of a very long list follows it, on whichever server is alive.

import { batchesOf } from "../../../common/batches.ts";
import { idsOf } from "../../../common/collections.ts";
import { problem } from "../../../common/import/problems.ts";
import { COUNT } from "../../platform/db/count.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { deletedAmong } from "../assets/checks.ts";
import { readAssets } from "../assets/query/select.ts";
import { possibleAmong } from "../assets/store/bookings.ts";
import { type AssetUpdate, type Cause, editOf, UpdatePlan } from "../assets/store/index.ts";
import { PartTree } from "../assets/store/part-tree.ts";
import { type EarlyPlan, planEarly } from "../assets/store/planned.ts";
import { changeImport, saveProblems } from "./records.ts";
import { idsIn, settleWhole } from "./references.ts";
import { detailsOf, type PlannedUpdate, readStagedUpdates } from "./stored.ts";
import type { ImportRow } from "./tables.ts";

export const UPDATES_AT_ONCE = 3000;
/** Other requests are served between them. */
const PLANNED_AT_ONCE = 500;

export async function stageUpdates(
  tx: WriteScope,
  importId: number,
  position: number,
  updates: readonly PlannedUpdate[],
): Promise<void> {
  await tx.insert("importParts", [
    { importId, kind: "updates", position, bytes: Buffer.from(JSON.stringify({ version: 1, updates })) },
  ]);
}

/** A part may have moved with its whole in an earlier batch. That is no change by someone else. */
async function timesFollowed(
  scope: Scope,
  importId: number,
  updates: readonly PlannedUpdate[],
): Promise<Map<number, number>> {
  if (updates.length === 0) return new Map();
  const rows = await scope
    .select("assetChanges")
    .select(["assetId", COUNT])
    .where("sourceId", "=", importId)
    .where(scope.among("assetId", idsOf(updates)))
    .where("kind", "=", "follow")
    .groupBy("assetId")
    .execute();
  return new Map(rows.map(({ assetId, count }) => [assetId, count]));
}

interface BatchPlan {
  readonly updates: UpdatePlan;
  readonly applied: number;
  readonly overtaken: readonly PlannedUpdate[];
}

function readBatch(bytes: Uint8Array, record: ImportRow): PlannedUpdate[] {
  const staged = readStagedUpdates(bytes);
  for (const { patch } of staged) settleWhole(patch, record.hiddenFrom);
  return staged;
}

async function planBatch(scope: Scope, staged: readonly PlannedUpdate[], cause: Cause): Promise<BatchPlan> {
  const rows = await readAssets(scope, idsOf(staged));
  const current = new Map(rows.map((row) => [row.id, row]));
  const deleted = await deletedAmong(
    scope,
    staged.flatMap(({ patch }) => idsIn(patch)),
  );
  const followings = await timesFollowed(
    scope,
    cause.sourceId ?? 0,
    staged.filter(({ id, revision }) => current.get(id)?.revision !== revision),
  );
  const links = staged.flatMap(({ id, patch: { parentId } }) => {
    const before = current.get(id);
    return before && parentId !== undefined ? { before, patch: { parentId } } : [];
  });
  const impossibleLinks = await new PartTree().tryLinks(scope, links);

  const unchanged: AssetUpdate[] = [];
  for (const each of staged) {
    const before = current.get(each.id);
    const isAsPlanned = before?.revision === each.revision + (followings.get(each.id) ?? 0);
    const update =
      before && isAsPlanned && !impossibleLinks.has(each.id) ? { before, ...editOf(each.patch) } : undefined;
    const namesDeleted = idsIn(each.patch).some((id) => deleted.has(id));
    if (update && !namesDeleted) unchanged.push(update);
  }
  const possible = await possibleAmong(scope, unchanged);
  const possibleIds = new Set(possible.map(({ before }) => before.id));
  const overtaken = staged.filter(({ id }) => !possibleIds.has(id));
  const updates = new UpdatePlan(cause);
  // A link may be possible only once another has been undone, so links are tried all at once.
  for (const some of batchesOf(possible, links.length > 0 ? UPDATES_AT_ONCE : PLANNED_AT_ONCE)) {
    await updates.add(scope, some);
  }
  return { updates, applied: possible.length, overtaken };
}

/** Applies an import's staged batches. Each is worked out while the database saves the one before it. */
export class StagedUpdates {
  #cause?: Cause;
  #planning?: Promise<void>;
  #ahead?: { position: number; plan: EarlyPlan<BatchPlan> };

  /** Without a scope, nothing is worked out ahead. */
  constructor(private readonly scope?: RootScope) {}

  /** For between two transactions: none may wait for a reader while it keeps the writers waiting. */
  async ready(): Promise<void> {
    await this.#planning;
  }

  /** After the last batch, the import is done. */
  async applyNext(tx: WriteScope, record: ImportRow): Promise<void> {
    const staged = tx.select("importParts").where("importId", "=", record.id).where("kind", "=", "updates");
    const [part, next] = await staged.selectAll().orderBy("position").limit(2).execute();
    const { updates, applied, overtaken } =
      part && part.position === this.#ahead?.position
        ? await this.#ahead.plan(tx)
        : await planBatch(tx, part ? readBatch(part.bytes, record) : [], this.#causeOf(record));
    this.#ahead = undefined;
    // If it fails, the batch is worked out in its own transaction, which then meets the failure.
    if (next) this.#planning = this.#planAhead(record, next).catch(() => {});

    if (applied > 0) await updates.save(tx);
    await saveProblems(
      tx,
      record.id,
      overtaken.map(({ row }) => problem("changedMeanwhile", row, null)),
    );
    const refused = record.refused + overtaken.length;
    const parts = tx.delete("importParts").where("importId", "=", record.id);
    if (part) await parts.where("kind", "=", "updates").where("position", "=", part.position).execute();
    if (!next && refused === 0) await parts.execute();
    await changeImport(tx, record.id, {
      done: record.done + applied,
      updated: record.updated - overtaken.length,
      refused,
      ...(next ? { state: "updating" } : { state: "done", runner: null }),
    });
  }

  #causeOf(record: ImportRow): Cause {
    this.#cause ??= {
      kind: "import",
      sourceId: record.id,
      note: record.name,
      treatment: detailsOf(record).options.treatment,
    };
    return this.#cause;
  }

  async #planAhead(record: ImportRow, { position, bytes }: { position: number; bytes: Uint8Array }): Promise<void> {
    if (!this.scope) return;
    const staged = readBatch(bytes, record);
    const assetIds = staged.flatMap(({ id, patch }) => [id, patch.parentId ?? id]);
    const plan = await planEarly(this.scope, assetIds, (view) => planBatch(view, staged, this.#causeOf(record)));
    this.#ahead = { position, plan };
  }
}
