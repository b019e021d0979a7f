// Merging departments. Slips, finished stock-takes and closed months have their own copies, and are not touched.

import type { z } from "zod";
import { AssetStatus } from "../../../common/assets/model.ts";
import { batchesOf } from "../../../common/batches.ts";
import { idsOf } from "../../../common/collections.ts";
import { LIMITS } from "../../../common/limits.ts";
import {
  type DepartmentMerge,
  type MergePreview,
  type mergeDepartments,
  peopleErrors,
} from "../../../common/people/actions.ts";
import { KINDS, TransactionKind } from "../../../common/transactions/kinds.ts";
import { updateMany } from "../../platform/db/bulk.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import { noteRenames } from "../accounts/renames.ts";
import { readAssets } from "../assets/query/select.ts";
import { hiddenRange } from "../assets/store/hidden.ts";
import { UpdatePlan } from "../assets/store/index.ts";
import { commitPlanned } from "../assets/store/planned.ts";
import type { AssetRow } from "../assets/tables.ts";
import { storeAccounts } from "../books/settings.ts";
import { isAnyOrderBeingWritten, mergeInOrders, openOrdersNaming } from "../inventory/merged-departments.ts";
import { visibleDepartment } from "../organization/departments.ts";
import { keepNames } from "../organization/former-names.ts";
import { saveStaffChanges } from "../organization/staff-changes.ts";
import { keepSuccessors } from "../organization/successors.ts";
import type { StaffRow } from "../organization/tables.ts";
import { BATCH } from "../transactions/apply.ts";
import { mergeInViews } from "../views/following.ts";
import { mergeAccounts } from "./merge-accounts.ts";
import { readScopeEffects, type ScopeEffects, saveScopes } from "./merge-scopes.ts";
import { mergeTree, type TreeMerge } from "./merge-tree.ts";

type Named = Pick<AssetRow, "id" | "revision" | "deletedAt">;

interface Merge {
  readonly tree: TreeMerge;
  readonly people: readonly StaffRow[];
  readonly assets: readonly Named[];
  readonly scopes: ScopeEffects;
}

/** With those that will come back to one of the departments from a repair. */
function assetsNaming(scope: Scope, departmentIds: readonly number[]): Promise<Named[]> {
  const ids = scope.companyAssets("both").select("assets.id");
  const own = ids.where(scope.among("departmentId", departmentIds));
  const inRepair = ids
    .where("status", "=", AssetStatus.maintenance)
    .where(scope.among("resumeDepartmentId", departmentIds));
  return scope
    .companyAssets("both")
    .select(["id", "revision", "deletedAt"])
    .where("assets.id", "in", own.unionAll(inRepair))
    .orderBy("id")
    .limit(LIMITS.bulkAssets + 1)
    .execute();
}

async function readMerge(scope: Scope, { id, intoId }: DepartmentMerge): Promise<Merge> {
  const before = await scope.departmentTree();
  const tree = mergeTree(before, visibleDepartment(scope, before, id).id, visibleDepartment(scope, before, intoId).id);
  // Rows that are still to be written may name the department.
  if ((await hiddenRange(scope)) || (await isAnyOrderBeingWritten(scope))) throw peopleErrors.mergeMustWait();
  const endingIds = [...tree.successors.keys()];
  const staff = scope.select("staff").selectAll().where(scope.among("departmentId", endingIds));
  const people = await staff
    .orderBy("id")
    .limit(LIMITS.bulkAssets + 1)
    .execute();
  const assets = await assetsNaming(scope, endingIds);
  if (people.length + assets.length > LIMITS.bulkAssets) throw peopleErrors.mergeTooLarge({ limit: LIMITS.bulkAssets });
  if (assets.some(({ deletedAt }) => deletedAt === null)) scope.require(KINDS[TransactionKind.alter].access);
  return { tree, people, assets, scopes: await readScopeEffects(scope, tree) };
}

function departmentsOf({ before, after, successors, moved }: TreeMerge): MergePreview["departments"] {
  const line = (id: number, toId: number): MergePreview["departments"][number] => ({
    id,
    from: before.pathText(id),
    to: after.pathText(toId),
    merges: id !== toId,
  });
  return [...[...successors].map(([id, successor]) => line(id, successor)), ...moved.map(({ id }) => line(id, id))];
}

/** What the preview rests on. An edit of an asset that stays in the department does not outdate it. */
function contentOf({ tree, people, assets, scopes }: Merge): object {
  return {
    departments: departmentsOf(tree),
    staffIds: idsOf(people),
    assetIds: idsOf(assets),
    scopes,
  };
}

export async function previewMerge(scope: Scope, input: DepartmentMerge): Promise<MergePreview> {
  const merge = await readMerge(scope, input);
  const { tree, people, assets, scopes } = merge;
  const binnedCount = assets.filter(({ deletedAt }) => deletedAt !== null).length;
  return {
    departments: departmentsOf(tree),
    staffCount: people.length,
    assetCount: assets.length - binnedCount,
    binnedCount,
    orderCount: (await openOrdersNaming(scope, [...tree.successors.keys()])).length,
    narrowedUsers: scopes.naming.filter(({ needsChoice }) => needsChoice).map(({ id, name }) => ({ id, name })),
    gainingUsers: [...scopes.gaining],
    changesExpense: (await mergeAccounts(scope, tree)).changesExpense,
    revision: revisionOf(contentOf(merge)),
  };
}

async function planAssets(scope: Scope, { tree, assets }: Merge): Promise<UpdatePlan> {
  const plan = new UpdatePlan({ kind: "merge" });
  const event = { kind: "merge", successors: tree.successors } as const;
  for (const batch of batchesOf(assets, BATCH)) {
    // One that another department is repairing changes only in where it comes back to.
    const ids = idsOf(batch);
    const rows = await readAssets(scope.wholeCompany(), ids, "both");
    await plan.add(
      scope,
      rows.map((before) => ({ before, event })),
    );
  }
  return plan;
}

async function saveTree(tx: WriteScope, { before, successors, moved }: TreeMerge): Promise<void> {
  const ending = tx.delete("departments").where(tx.among("id", [...successors.keys()]));
  const ended = await ending.returningAll().execute();
  await keepNames(tx, "department", [...ended, ...moved.flatMap(({ id }) => before.byId.get(id) ?? [])]);
  await keepSuccessors(tx, successors);
  if (moved.length > 0) await updateMany(tx, "departments", moved, ["parentId"]);
  const movedIds = idsOf(moved);
  await noteRenames(tx, "department", movedIds);
}

async function saveMerge(
  tx: WriteScope,
  merge: Merge,
  updates: UpdatePlan,
  widenedIds: readonly number[],
): Promise<void> {
  const { tree, people } = merge;
  const { successors } = tree;
  // First, since it asks which departments have had assets.
  const { settings } = await mergeAccounts(tx, tree);
  if (settings) await storeAccounts(tx, settings);
  await updates.save(tx);
  await saveStaffChanges(
    tx,
    people.map((before) => ({
      before,
      after: { ...before, departmentId: successors.get(before.departmentId ?? 0) ?? null },
    })),
    { zh: "合并部门", en: "departments merged" },
  );
  await saveScopes(tx, tree, merge.scopes, new Set(widenedIds));
  await saveTree(tx, tree);
  await mergeInOrders(tx, successors);
  await mergeInViews(tx, successors);
}

export async function commitMerge(
  scope: RootScope,
  input: z.output<typeof mergeDepartments.input>,
): Promise<Committed<{ id: number }>> {
  const { id, intoId } = input;
  const early = await scope.snapshot((view) => readMerge(view, input));
  const { revision } = await refuseStale(scope, id, contentOf(early), input.revision);
  const assetIds = idsOf(early.assets);
  return commitPlanned(scope, assetIds, {
    plan: (view) => planAssets(view, early),
    async save(tx, updates) {
      const merge = await readMerge(tx, input);
      await refuseStale(tx, id, contentOf(merge), revision);
      await saveMerge(tx, merge, updates, input.widenedUserIds);
      const from = merge.tree.before.pathText(id);
      const to = merge.tree.after.pathText(intoId);
      const text = {
        zh: `将部门“${from}”并入“${to}”：${merge.people.length} 名员工，${assetIds.length} 项资产`,
        en: `Merged the department “${from}” into “${to}”, with its people (${merge.people.length}) and assets (${assetIds.length})`,
      };
      await logActivity(tx, "department.merge", text, { subject: { id: intoId, revision: "" } });
      return { id: intoId };
    },
  });
}
