// The next dates that records have set, in the form that the to-do list reads. For a category's plan they are columns
// like the search index's, with a cell for each asset that has a record. Any other asset's date follows from the plan,
// so a new plan writes one row however many assets it covers, and a new asset writes none.
import { blockOf, offsetOf } from "../../../common/assets/search/bits.ts";
import { type CellEdits, editedNumbers, readValues, type Values } from "../../../common/assets/search/column.ts";
import { dayNumber } from "../../../common/assets/search/fields.ts";
import { addTo } from "../../../common/collections.ts";
import { orUpdate, updateMany } from "../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { Remembered } from "../assets/search/remembered.ts";
import type { PlanRow } from "./tables.ts";

const REPLACE_CELLS = orUpdate(["planId", "block"], ["cells"]);

export interface NextDate {
  readonly plan: PlanRow;
  readonly assetId: number;
  /** Null for a task that has no record left. */
  readonly date: string | null;
}

async function editColumns(tx: WriteScope, planId: number, dates: readonly NextDate[]): Promise<void> {
  const editsByBlock = new Map<number, CellEdits<number>>();
  for (const { assetId, date } of dates) {
    const edits = editsByBlock.get(blockOf(assetId)) ?? { offsets: [], values: [] };
    editsByBlock.set(blockOf(assetId), edits);
    edits.offsets.push(offsetOf(assetId));
    edits.values.push(date === null ? null : dayNumber(date));
  }
  const ofPlan = tx.select("dueDates").select(["block", "cells"]).where("planId", "=", planId);
  const found = await ofPlan.where(tx.among("block", [...editsByBlock.keys()])).execute();
  const stored = new Map(found.map(({ block, cells }) => [block, { cells, keys: "" }]));
  const rows = await mapInSlices([...editsByBlock], ([block, edits]) => ({
    planId,
    block,
    cells: editedNumbers(stored.get(block), edits).cells,
  }));
  const kept = rows.filter(({ cells }) => cells.length > 0);
  await tx.insert("dueDates", kept, REPLACE_CELLS);
  const emptied = rows.filter(({ cells }) => cells.length === 0).map(({ block }) => block);
  if (emptied.length === 0) return;
  await tx.delete("dueDates").where("planId", "=", planId).where(tx.among("block", emptied)).execute();
}

export async function setNextDates(tx: WriteScope, dates: readonly NextDate[]): Promise<void> {
  const changed: PlanRow[] = [];
  const ofCategories = new Map<PlanRow, NextDate[]>();
  for (const next of dates) {
    const { plan, date } = next;
    if (plan.assetId !== null) changed.push({ ...plan, nextDueOn: date });
    else addTo(ofCategories, plan, next);
  }
  for (const [plan, ofPlan] of ofCategories) {
    await editColumns(tx, plan.id, ofPlan);
    // It keeps up with the clock, so a database that is put back to an earlier day never gives a number out again.
    changed.push({ ...plan, datesVersion: Math.max(plan.datesVersion + 1, tx.now) });
  }
  await updateMany(tx, "duePlans", changed, ["nextDueOn", "datesVersion"]);
}

/** By block: day numbers. */
export type DateColumns = ReadonlyMap<number, Values>;

/** Roughly what a column takes beside its assets, each of which takes four bytes. */
const COLUMN_BYTES = 300;

const remembered = new Remembered<DateColumns>(16 * 2 ** 20, (columns) =>
  [...columns.values()].reduce((sum, { members }) => sum + COLUMN_BYTES + 4 * members.length, 0),
);

/** By plan, for plans of categories. */
export async function readDateColumns(
  scope: Scope,
  plans: readonly Pick<PlanRow, "id" | "datesVersion">[],
): Promise<Map<number, DateColumns>> {
  const memory = remembered.memoryOf(scope);
  const byPlan = new Map<number, DateColumns>();
  const unread = new Map<number, Map<number, Values>>();
  for (const { id, datesVersion } of plans) {
    const known = memory?.get(String(id), String(datesVersion));
    if (known) byPlan.set(id, known);
    else if (datesVersion > 0) unread.set(id, new Map());
  }
  if (unread.size === 0) return byPlan;
  const stored = scope.select("dueDates").select(["planId", "block", "cells"]);
  for (const { planId, block, cells } of await stored.where(scope.among("planId", [...unread.keys()])).execute()) {
    // A copy, since the driver's bytes may be a small part of a large buffer.
    unread.get(planId)?.set(block, readValues(new Uint8Array(cells)));
  }
  for (const { id, datesVersion } of plans) {
    const columns = unread.get(id);
    if (!columns) continue;
    memory?.keep(String(id), String(datesVersion), columns);
    byPlan.set(id, columns);
  }
  return byPlan;
}
