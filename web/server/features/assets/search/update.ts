import { type ColumnEdits, ColumnPlan, changesByBlock } from "../../../../common/assets/search/column-edits.ts";
import { editedPosting } from "../../../../common/assets/search/posting.ts";
import { IndexEdits, type PostingEdits } from "../../../../common/assets/search/terms.ts";
import { batchesOf } from "../../../../common/batches.ts";
import { orUpdate, unplanned } from "../../../platform/db/bulk.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";
import { eachInSlices, mapInSlices } from "../../../platform/work/slices.ts";
import type { RowChange } from "../tables.ts";
import { updateAliases } from "./aliases.ts";

/** Few enough to stay in the processor's cache while one field after another is compared. */
const CHANGES_AT_ONCE = 50;
const REPLACE_POSTING = orUpdate(["companyId", "term", "block", "field"], ["sets"]);
const REPLACE_COLUMN = orUpdate(["companyId", "field", "block"], ["cells", "keys"]);

const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)];

export async function savePostings(tx: WriteScope, block: number, postings: readonly PostingEdits[]): Promise<void> {
  if (postings.length === 0) return;
  const found = await tx
    .select("assetIndex")
    .select(["field", "term", "sets"])
    .where(tx.among("term", distinct(postings.map(({ term }) => term))))
    .where("block", "=", block)
    .where(unplanned(tx.among("field", distinct(postings.map(({ field }) => field)))))
    .execute();
  const stored = new Map(found.map(({ field, term, sets }) => [`${term} ${field}`, sets]));
  const rows = await mapInSlices(postings, ({ field, term, edits }) => ({
    term,
    block,
    field,
    sets: editedPosting(stored.get(`${term} ${field}`), edits),
  }));
  const kept = rows.filter(({ sets }) => sets.length > 0);
  await tx.insert("assetIndex", kept, REPLACE_POSTING);
  const emptied = rows.filter(({ sets }) => sets.length === 0);
  for (const field of distinct(emptied.map((row) => row.field))) {
    const terms = emptied.filter((row) => row.field === field).map(({ term }) => term);
    const ofField = tx.delete("assetIndex").where("block", "=", block).where("field", "=", field);
    await ofField.where(tx.among("term", terms)).execute();
  }
}

export async function saveColumns(tx: WriteScope, block: number, columns: ColumnEdits): Promise<void> {
  if (columns.size === 0) return;
  const inBlock = tx.select("assetColumns").select(["field", "cells", "keys"]).where("block", "=", block);
  const found = await inBlock.where(tx.among("field", [...columns.keys()])).execute();
  const stored = new Map(found.map((row) => [row.field, row]));
  const rows = await mapInSlices([...columns], ([field, edit]) => ({ field, block, ...edit(stored.get(field)) }));
  const kept = rows.filter(({ cells }) => cells.length > 0);
  await tx.insert("assetColumns", kept, REPLACE_COLUMN);
  const emptied = rows.filter(({ cells }) => cells.length === 0).map(({ field }) => field);
  if (emptied.length === 0) return;
  await tx.delete("assetColumns").where("block", "=", block).where(tx.among("field", emptied)).execute();
}

/**
 * A change has no `before` for a new asset, and no `after` for one that is gone. `planned` is what the changes do to the
 * index of texts, if that was worked out before the transaction.
 */
export async function reindex(
  tx: WriteScope,
  changes: readonly Partial<RowChange>[],
  planned?: IndexEdits,
): Promise<void> {
  const { blocks } = planned ?? new IndexEdits().add(changes);
  for (const [block, edits] of blocks) await savePostings(tx, block, edits.postings());
  for (const [block, inBlock] of changesByBlock(changes)) {
    const plan = new ColumnPlan(tx.firstId);
    await eachInSlices(batchesOf(inBlock, CHANGES_AT_ONCE), (some) => plan.add(some));
    await saveColumns(tx, block, plan.edits());
  }
  await updateAliases(tx, changes);
}
