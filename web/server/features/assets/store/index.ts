// The only code that writes assets, so that history, search and summaries always change with them.
// It asks the life cycle about every event. It trusts its callers for the scope, and that departments, people and
// classifications are the company's.

import { setImmediate } from "node:timers/promises";
import { defineErrors } from "../../../../common/api/errors.ts";
import { TRANSACTION_NAMES } from "../../../../common/assets/events.ts";
import { IndexEdits } from "../../../../common/assets/search/terms.ts";
import { insertMany, orUpdate, together, updateMany } from "../../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { eachInSlices, giveWay } from "../../../platform/work/slices.ts";
import { detachFiles } from "../../attachments/links.ts";
import { tellOpenOrders } from "../count-rows.ts";
import { forgetTasks } from "../due-rows.ts";
import { checkChangedLabels, forgetLabels } from "../labels/outdated.ts";
import { readAssets } from "../query/select.ts";
import { reindex } from "../search/update.ts";
import type { AssetRow, RowChange } from "../tables.ts";
import { Additions } from "./additions.ts";
import { possibleAmong, refuseBooked } from "./bookings.ts";
import { changedFields, type RecordedChange } from "./changes.ts";
import { dateChanges, noteUnclosed } from "./dating.ts";
import { fillDefaults } from "./defaults.ts";
import { followersOf } from "./following.ts";
import { type Cause, type ChangeRecordText, isUndo, recordChanges, recordsOfEntries } from "./history.ts";
import { PartTree, partIdsOf } from "./part-tree.ts";
import { placeRows, withCurrentPaths } from "./placing.ts";
import { nextRows } from "./refusals.ts";
import {
  type AssetPatch,
  type AssetUpdate,
  blankRow,
  circumstancesOf,
  codeKeyOf,
  editOf,
  type NewAsset,
} from "./rows.ts";
import { Tally } from "./tally.ts";
import { raiseVersions } from "./versions.ts";

export { Additions, type AssetPatch, type AssetUpdate, type Cause, codeKeyOf, editOf, type NewAsset };

const storeErrors = defineErrors({
  duplicateCode: { http: 409, statusCode: 10, zh: "资产编码重复：{{code}}", en: "Asset code duplication: {{code}}" },
});

/** The assets that hold these code keys, whoever may see them, those of a running import included. */
export async function holdersOfCodes(scope: Scope, keys: readonly string[]): Promise<Map<string, number>> {
  const rows = await scope.db
    .selectFrom("assets")
    .select(["codeKey", "id"])
    .where("companyId", "=", scope.companyId)
    .where("deletedAt", "is", null)
    .where(scope.among("codeKey", keys))
    .execute();
  return new Map(rows.map(({ codeKey, id }) => [codeKey, id]));
}

async function refuseDuplicates(scope: Scope, rows: readonly AssetRow[]): Promise<void> {
  if (rows.length === 0) return;
  const holders = await holdersOfCodes(
    scope,
    rows.map(({ codeKey }) => codeKey),
  );
  for (const { id, code, codeKey } of rows) {
    if ((holders.get(codeKey) ?? id) !== id) throw storeErrors.duplicateCode({ code });
    holders.set(codeKey, id);
  }
}

/** The rows of new assets, with the ids from `firstId`. It uses `tx` only for its user and its time. */
export function newRows(tx: WriteScope, assets: readonly NewAsset[], firstId: number): AssetRow[] {
  const blank = blankRow(tx);
  const entries = assets.map((asset) => ({ before: blank, ...editOf(asset, "enter") }));
  const rows = nextRows(entries, circumstancesOf(tx));
  for (const [index, row] of rows.entries()) row.id = assets[index]?.id ?? firstId + index;
  return rows;
}

export async function insertAssets(
  tx: WriteScope,
  assets: readonly NewAsset[],
  cause: Cause,
  deferred?: Additions,
): Promise<AssetRow[]> {
  const firstId = assets.every(({ id }) => id !== undefined) ? 0 : await tx.newIds(assets.length);
  return insertRows(tx, newRows(tx, assets, firstId), cause, deferred);
}

/** With `deferred`, the index and the summaries are the caller's to save: an import does so when it becomes visible. */
export async function insertRows(
  tx: WriteScope,
  rows: AssetRow[],
  cause: Cause,
  deferred?: Additions,
): Promise<AssetRow[]> {
  await fillDefaults(tx, rows);
  const additions = deferred ?? new Additions();
  await placeRows(tx, rows, cause, additions.placeIds);
  // An import tells where assets are already, so it adds nothing to the history of their places and holders.
  const arrive = cause.kind !== "import";
  const records = rows.map(({ id, placeId, staffId, departmentId }) => ({
    assetId: id,
    changes: "[]",
    toPlaceId: arrive ? placeId : null,
    toStaffId: arrive ? staffId : null,
    toDepartmentId: arrive ? departmentId : null,
  }));
  // The index's read goes first. While the database then checks and inserts the rows, this thread works on the index.
  const indexing = additions.isDueBefore(rows[0]) ? additions.index(tx) : Promise.resolve();
  const inserting = refuseDuplicates(tx, rows)
    .then(() => insertMany(tx, "assets", rows))
    .then(() => recordChanges(tx, records, cause));
  const adding = setImmediate().then(() => additions.add(tx, rows));
  await together(indexing, inserting, adding);
  await raiseVersions(tx, rows);
  if (!deferred) await additions.save(tx);
  return rows;
}

/** The columns in which these rows differ are added to `columns`. False if there is none. */
function noteDifferences(before: AssetRow, after: AssetRow, columns: Set<keyof AssetRow>): boolean {
  let differs = false;
  let column: keyof AssetRow;
  for (column in after) {
    if (before[column] === after[column]) continue;
    columns.add(column);
    differs = true;
  }
  return differs;
}

/** An asset whose location is a new text. */
interface Relocation extends RowChange {
  readonly changes: readonly RecordedChange[];
  readonly record: ChangeRecordText;
}

/** Updates that are first worked out and then saved. Only the saving needs the transaction: see `commitPlanned`. */
export class UpdatePlan {
  readonly #changed: RowChange[] = [];
  readonly #columns = new Set<keyof AssetRow>();
  readonly #records: ChangeRecordText[] = [];
  readonly #indexEdits = new IndexEdits();
  readonly #tally = new Tally();
  readonly #datedIds: number[] = [];
  readonly #relocations: Relocation[] = [];
  readonly #partTree = new PartTree();

  constructor(private readonly cause: Cause) {}

  /**
   * Answers with the rows as they will be. Each asset gets a change record, but for an edit or import that changes
   * no field. No asset may be added twice. A new `placeId` is known only once they are saved.
   */
  async add(scope: Scope, updates: readonly AssetUpdate[]): Promise<AssetRow[]> {
    if (this.#changed.length > 0) await giveWay();
    const possible = await this.#withPossibleLinks(scope, await withCurrentPaths(scope, updates));
    const rows = nextRows(possible, circumstancesOf(scope));
    const all = updates.map(({ before }, index) => {
      const after = rows[index] as AssetRow;
      return { before, after, assetId: before.id, changes: changedFields(before, after) };
    });
    const { kind } = this.cause;
    const needsChange = kind === "edit" || kind === "import";
    const recorded = all.filter(({ changes }) => changes.length > 0 || !needsChange);
    if (kind !== "print") for (const { after } of recorded) after.revision += 1;
    const records = await recordsOfEntries(scope, recorded);
    for (const [index, { before, after, changes }] of recorded.entries()) {
      const record = records[index] as ChangeRecordText;
      this.#records.push(record);
      if (before.location !== after.location) this.#relocations.push({ before, after, changes, record });
    }

    for (const id of await dateChanges(scope, all, this.cause)) this.#datedIds.push(id);
    const changed = all.filter(({ before, after }) => noteDifferences(before, after, this.#columns));
    this.#indexEdits.add(changed);
    for (const { before, after } of changed) {
      this.#changed.push({ before, after });
      this.#tally.count(before, -1);
      this.#tally.count(after, 1);
    }
    return rows;
  }

  /** An undo or an import goes on without a link that has become impossible. Any other write is refused. */
  async #withPossibleLinks(scope: Scope, updates: readonly AssetUpdate[]): Promise<readonly AssetUpdate[]> {
    const refusals = await this.#partTree.tryLinks(scope, updates);
    const [refusal] = refusals.values();
    if (!refusal) return updates;
    if (!isUndo(this.cause.kind) && this.cause.kind !== "import") throw refusal;
    return updates.map((update) =>
      refusals.has(update.before.id) ? { ...update, patch: { ...update.patch, parentId: undefined } } : update,
    );
  }

  async #takePartsAlong(tx: WriteScope, note: string | undefined): Promise<void> {
    const { kind, sourceId, undoes = isUndo(kind) ? sourceId : undefined } = this.cause;
    // An operation has the parts among its own lines, and a place's new name reaches every asset by itself.
    if (kind in TRANSACTION_NAMES || kind === "place" || kind === "follow") return;
    const all = await followersOf(tx, this.#changed);
    // An import cannot stop halfway for a part that is booked or needs approval, so that part stays.
    const followers = kind === "import" ? await possibleAmong(tx, all) : all;
    if (followers.length > 0) await updateAssets(tx, followers, { ...this.cause, kind: "follow", note, undoes });
  }

  /** A text may make its place, which only the transaction can do. */
  async #settlePlaces(tx: WriteScope): Promise<void> {
    const relocated = this.#relocations.map(({ after }) => after);
    await placeRows(tx, relocated, this.cause);
    await eachInSlices(this.#relocations, ({ before, after, changes, record }) => {
      if (before.placeId === after.placeId) return;
      const move: RecordedChange = { field: "placeId", from: before.placeId, to: after.placeId };
      record.changes = JSON.stringify([...changes, move]);
      record.fromPlaceId = before.placeId;
      record.toPlaceId = after.placeId;
      this.#columns.add("placeId");
    });
  }

  /** `note` is for what is known only now, such as a transaction's number. */
  async save(tx: WriteScope, note = this.cause.note): Promise<void> {
    const changed = this.#changed;
    const recoded = changed.filter(({ before, after }) => before.codeKey !== after.codeKey);
    const restored = changed.filter(({ before, after }) => before.deletedAt !== null && after.deletedAt === null);
    await refuseDuplicates(
      tx,
      [...recoded, ...restored].map(({ after }) => after),
    );
    if (!isUndo(this.cause.kind) && this.cause.undoes === undefined) await refuseBooked(tx, changed);
    await this.#settlePlaces(tx);
    await noteUnclosed(tx, this.#datedIds);
    const rows = changed.map(({ after }) => after);
    await updateMany(tx, "assets", rows, [...this.#columns]);
    await raiseVersions(tx, rows);

    const formerCodes = recoded.map(({ before }) => ({ codeKey: before.codeKey, assetId: before.id }));
    await tx.insert("formerCodes", formerCodes, orUpdate(["companyId", "codeKey"], ["assetId"]));
    await reindex(tx, changed, this.#indexEdits);
    await tellOpenOrders(tx, changed);
    await checkChangedLabels(tx, changed, this.#columns);
    await recordChanges(tx, this.#records, { ...this.cause, note });
    await this.#tally.save(tx);
    await this.#takePartsAlong(tx, note);
  }
}

/** Answers with the rows as they now are. */
export async function updateAssets(tx: WriteScope, updates: readonly AssetUpdate[], cause: Cause): Promise<AssetRow[]> {
  const plan = new UpdatePlan(cause);
  const rows = await plan.add(tx, updates);
  await plan.save(tx);
  return rows;
}

/** `sourceId` is the import that is being undone, whose undo must not take this for a later edit. */
async function freeParts(tx: WriteScope, wholeIds: readonly number[], sourceId?: number): Promise<void> {
  const going = new Set(wholeIds);
  const partIds = (await partIdsOf(tx, wholeIds)).filter((id) => !going.has(id));
  if (partIds.length === 0) return;
  const parts = await readAssets(tx.wholeCompany(), partIds, "both");
  const updates = parts.map((before) => ({ before, patch: { parentId: null } }));
  await updateAssets(tx, updates, { kind: "edit", sourceId });
}

/** Removes for good, with their history, assets that no summary counts: those in the bin or of an abandoned import. */
export async function purgeAssets(tx: WriteScope, ids: readonly number[], undoneImportId?: number): Promise<void> {
  await freeParts(tx, ids, undoneImportId);
  const own = tx.db.selectFrom("assets").selectAll().where("companyId", "=", tx.companyId);
  const rows = await own.where(tx.among("id", ids)).execute();
  await raiseVersions(tx, rows);
  await reindex(
    tx,
    rows.map((before) => ({ before })),
  );
  await detachFiles(tx, ids);
  await forgetLabels(tx, ids);
  await forgetTasks(tx, ids);
  await tx.delete("assetChanges").where(tx.among("assetId", ids)).execute();
  await tx.delete("formerCodes").where(tx.among("assetId", ids)).execute();
  await tx.db.deleteFrom("assets").where("companyId", "=", tx.companyId).where(tx.among("id", ids)).execute();
}
