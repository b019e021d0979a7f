// Taking back what an import or a bulk edit did to many assets. One that has changed since is left alone.
import { AppError } from "../../../../common/api/errors.ts";
import { bulkErrors } from "../../../../common/assets/bulk.ts";
import { CHANGE_NAMES } from "../../../../common/assets/change-text.ts";
import { Refusal } from "../../../../common/assets/life-cycle.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { timeText } from "../../../platform/writes/revision.ts";
import { readSuccessors } from "../../organization/successors.ts";
import { deletedAmong } from "../checks.ts";
import { readAssets } from "../query/select.ts";
import type { AssetChangeRow, AssetRow } from "../tables.ts";
import { formerIds, type RecordedChange, readChanges, reversalOf } from "./changes.ts";
import { isUndo } from "./history.ts";
import { holdersOfCodes } from "./index.ts";
import { type AssetUpdate, circumstancesOf, codeKeyOf, nextRow } from "./rows.ts";

/** The change record that the import or the bulk edit left on one asset. */
export type SourceRecord = Pick<AssetChangeRow, "id" | "assetId" | "changes">;

type LaterRecord = Pick<AssetChangeRow, "kind" | "sourceId" | "userName" | "at">;

/**
 * By asset, its latest change after the record. Prints, a new name of its place, a merge of its department, and later
 * imports and bulk edits that were undone do not count.
 */
async function changesSince(
  scope: Scope,
  sourceId: number,
  records: readonly SourceRecord[],
): Promise<Map<number, LaterRecord | undefined>> {
  const marks = new Map(records.map(({ assetId, id }) => [assetId, id]));
  const history = await scope
    .select("assetChanges")
    .select(["id", "assetId", "kind", "sourceId", "userName", "at"])
    .where(scope.among("assetId", [...marks.keys()]))
    .where("kind", "not in", ["print", "place", "merge"])
    .orderBy("id")
    .execute();
  const later = new Map<number, LaterRecord[]>();
  for (const change of history) {
    if (change.id <= (marks.get(change.assetId) ?? 0) || change.sourceId === sourceId) continue;
    const stack = later.get(change.assetId) ?? [];
    // Neither an edit nor the deletion of a transaction has a source, and one does not cancel the other.
    const goesBack = isUndo(change.kind) || (change.kind === "follow" && stack.at(-1)?.kind === "follow");
    const cancelsLast = goesBack && change.sourceId !== null && stack.at(-1)?.sourceId === change.sourceId;
    if (cancelsLast) stack.pop();
    else stack.push(change);
    later.set(change.assetId, stack);
  }
  return new Map([...later].map(([assetId, stack]) => [assetId, stack.at(-1)]));
}

/** By asset, the changes in its record. A department that has been merged since stands for the one that it went into. */
export async function changesToTakeBack(
  scope: Scope,
  records: readonly Omit<SourceRecord, "id">[],
): Promise<Map<number, RecordedChange[]>> {
  const successorOf = await readSuccessors(scope);
  const present = (id: RecordedChange["from"]): number | null => (id === null ? null : successorOf(Number(id)));
  function asOfToday(change: RecordedChange): RecordedChange {
    if (change.field !== "departmentId" && change.field !== "resumeDepartmentId") return change;
    return { ...change, from: present(change.from), to: present(change.to) };
  }
  return new Map(records.map(({ assetId, changes }) => [assetId, readChanges(changes).map(asOfToday)]));
}

const formerCodeKeys = (changes: readonly RecordedChange[]): string[] =>
  changes.filter(({ field }) => field === "code").map(({ from }) => codeKeyOf(String(from)));

export interface Reversal {
  readonly asset: AssetRow;
  readonly changes: RecordedChange[];
  /** The update that takes the record back, or why the asset is left alone. */
  readonly outcome: AssetUpdate | AppError;
}

/** For those of the records' assets that the user may see. `instead` gives the update for one that goes another way. */
export async function reversalsOf(
  scope: Scope,
  sourceId: number,
  records: readonly SourceRecord[],
  instead?: (asset: AssetRow) => AssetUpdate | undefined,
): Promise<Reversal[]> {
  const since = await changesSince(scope, sourceId, records);
  const changesOf = await changesToTakeBack(scope, records);
  const assets = await readAssets(scope, [...changesOf.keys()], "both");
  const gone = await deletedAmong(scope, formerIds([...changesOf.values()].flat()));
  const codeHolders = await holdersOfCodes(scope, formerCodeKeys([...changesOf.values()].flat()));
  const now = circumstancesOf(scope);

  function outcomeFor(asset: AssetRow, changes: readonly RecordedChange[]): AssetUpdate | AppError {
    const later = since.get(asset.id);
    if (later) {
      const { kind, userName, at } = later;
      return bulkErrors.changedAfterEdit({ what: CHANGE_NAMES[kind], userName, time: timeText(scope, at) });
    }
    if (formerIds(changes).some((id) => gone.has(id))) return bulkErrors.formerValueGone();
    const isCodeTaken = formerCodeKeys(changes).some((key) => (codeHolders.get(key) ?? asset.id) !== asset.id);
    if (isCodeTaken) return bulkErrors.formerCodeTaken();
    const update = instead?.(asset) ?? reversalOf(asset, changes, { of: "edit", gone });
    const next = nextRow(update, now);
    return next instanceof Refusal ? next.error : update;
  }

  return assets.map((asset) => {
    const changes = changesOf.get(asset.id) ?? [];
    return { asset, changes, outcome: outcomeFor(asset, changes) };
  });
}

export function partReversals(reversals: readonly Reversal[]): { updates: AssetUpdate[]; leftAlone: AssetRow[] } {
  return {
    updates: reversals.flatMap(({ outcome }) => (outcome instanceof AppError ? [] : outcome)),
    leftAlone: reversals.flatMap(({ asset, outcome }) => (outcome instanceof AppError ? asset : [])),
  };
}
