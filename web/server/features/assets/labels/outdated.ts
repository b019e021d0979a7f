// Keeps the set of outdated labels in step with the store's writes.

import { idsOf } from "../../../../common/collections.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";
import { leftLabelsUnchecked } from "../../accounts/renames.ts";
import { AssetSet } from "../search/asset-set.ts";
import type { AssetRow, RowChange } from "../tables.ts";
import { type Column, readsAny } from "./columns.ts";
import { compareLabels, readShows } from "./compare.ts";
import { removeFromQueue } from "./queue.ts";
import { editLabelSet } from "./sets.ts";

/** The labels of a write on more assets are checked after its commit, so that it holds no one up for longer. */
export const CHECKED_AT_ONCE = 2048;

/** `rows` are as they now are. Answers with those whose label is outdated. */
export async function checkLabels(tx: WriteScope, rows: readonly AssetRow[]): Promise<AssetSet> {
  const comparisons = await compareLabels(tx, rows);
  const changed = comparisons.filter(({ changes }) => changes.includes(true));
  const outdated = AssetSet.of(changed.map(({ assetId }) => assetId));
  const trueAgain = await editLabelSet(
    tx,
    "outdated",
    AssetSet.of(comparisons.map(({ assetId }) => assetId)),
    outdated,
  );
  if (trueAgain.size > 0) await removeFromQueue(tx, trueAgain.ids(), "outdated");
  return outdated;
}

async function checkLabelsLater(tx: WriteScope, assets: AssetSet): Promise<void> {
  await editLabelSet(tx, "unchecked", assets, assets);
  leftLabelsUnchecked.add(tx.actor);
}

/** A part's label may name its whole, by its code and only while that is not in the bin. */
async function printedPartsOf(tx: WriteScope, changes: readonly RowChange[]): Promise<AssetRow[]> {
  const wholes = changes.filter(
    ({ before, after }) => before.code !== after.code || before.deletedAt !== after.deletedAt,
  );
  if (wholes.length === 0) return [];
  const wholeIds = wholes.map(({ after }) => after.id);
  const parts = tx.db.selectFrom("assets").selectAll().where(tx.among("parentId", wholeIds));
  return parts.where("printedAt", "is not", null).execute();
}

/** Whether the label of any of these assets reads one of the columns. */
async function mayChange(tx: WriteScope, rows: readonly AssetRow[], columns: ReadonlySet<Column>): Promise<boolean> {
  // A rename passes over the assets in the bin, so one that comes back is always checked.
  if (columns.has("deletedAt")) return true;
  const ids = idsOf(rows);
  const formIds = tx.select("printedLabels").select("formId").where(tx.among("assetId", ids));
  const forms = await tx.db.selectFrom("labelForms").select("shows").distinct().where("id", "in", formIds).execute();
  return forms.some(({ shows }) => readShows(shows).sources.some((source) => readsAny(source, columns)));
}

/** For the store, once it has saved these changes of these columns. */
export async function checkChangedLabels(
  tx: WriteScope,
  changes: readonly RowChange[],
  columns: ReadonlySet<Column>,
): Promise<void> {
  // A print checks its own labels, once it has kept them.
  const printed = changes
    .filter(({ before, after }) => after.printedAt !== null && before.printedAt === after.printedAt)
    .map(({ after }) => after);
  const own = printed.length > 0 && (await mayChange(tx, printed, columns)) ? printed : [];
  const rows = [...own, ...(await printedPartsOf(tx, changes))];
  if (rows.length > CHECKED_AT_ONCE) await checkLabelsLater(tx, AssetSet.of(idsOf(rows)));
  else if (rows.length > 0) await checkLabels(tx, rows);
}

/** For assets that go for good. */
export async function forgetLabels(tx: WriteScope, ids: readonly number[]): Promise<void> {
  await tx.delete("printedLabels").where(tx.among("assetId", ids)).execute();
  await removeFromQueue(tx, ids);
  await editLabelSet(tx, "outdated", AssetSet.of(ids));
}
