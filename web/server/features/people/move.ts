// Many people go to another department. What they take along moves by one ordinary Modify.
import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import { AssetScope } from "../../../common/api/permissions.ts";
import { idsOf } from "../../../common/collections.ts";
import { LIMITS } from "../../../common/limits.ts";
import {
  type movePeople,
  type PeopleMove,
  type PeopleMovePreview,
  peopleErrors,
} from "../../../common/people/actions.ts";
import { personKey, sortedByText } from "../../../common/text/order.ts";
import { transactionErrors } from "../../../common/transactions/api.ts";
import { KINDS, TransactionKind } from "../../../common/transactions/kinds.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import { HOLDER, HOME_DEPARTMENT, heldBy } from "../assets/held.ts";
import { commitPlanned } from "../assets/store/planned.ts";
import { visibleDepartment } from "../organization/departments.ts";
import { visibleStaff } from "../organization/lists.ts";
import { saveStaffChanges } from "../organization/staff-changes.ts";
import type { StaffRow } from "../organization/tables.ts";
import { planNewTransaction, saveTransaction } from "../transactions/apply.ts";
import { askAsClerk } from "./asking.ts";

interface Held {
  readonly id: number;
  readonly revision: number;
  readonly holderId: number;
}

/** All that a move rests on. Its revision is the preview's. */
interface Move {
  readonly departmentId: number;
  readonly people: readonly StaffRow[];
  readonly assets: readonly Held[];
}

/** What the people hold in the user's scope, and is not in the new department yet. */
function heldElsewhere(scope: Scope, staffIds: readonly number[], departmentId: number) {
  return heldBy(scope, staffIds)
    .where(scope.inScope("departmentId"))
    .where(({ eb, or }) => or([eb("departmentId", "is", null), eb("departmentId", "<>", departmentId)]));
}

/** An asset that belongs to a third department stays there, as it does when one person is moved. */
async function assetsTakenAlong(scope: Scope, people: readonly StaffRow[], departmentId: number): Promise<Held[]> {
  scope.require(KINDS[TransactionKind.alter].access);
  const departmentOf = new Map(people.map((person) => [person.id, person.departmentId]));
  const held = await heldElsewhere(scope, [...departmentOf.keys()], departmentId)
    .select(["id", "revision", HOLDER.as("holderId"), HOME_DEPARTMENT.as("homeId")])
    .orderBy("id")
    .limit(LIMITS.transactionAssets + 1)
    .execute();
  if (held.length > LIMITS.transactionAssets)
    throw transactionErrors.tooManyAssets({ limit: LIMITS.transactionAssets });
  return held.filter(({ holderId, homeId }) => homeId === departmentOf.get(holderId));
}

async function readMove(scope: Scope, { staffIds, affiliatedDept, withAssets }: PeopleMove): Promise<Move> {
  const departmentId = visibleDepartment(scope, await scope.departmentTree(), affiliatedDept).id;
  const chosen = await visibleStaff(scope).selectAll().where(scope.among("id", staffIds)).orderBy("id").execute();
  if (chosen.length < new Set(staffIds).size) throw apiErrors.notFound();
  const people = chosen.filter((person) => person.departmentId !== departmentId);
  if (people.length === 0) throw peopleErrors.nobodyMoves();
  return { departmentId, people, assets: withAssets ? await assetsTakenAlong(scope, people, departmentId) : [] };
}

export async function previewMove(scope: Scope, input: PeopleMove): Promise<PeopleMovePreview> {
  const move = await readMove(scope, input);
  const tree = await scope.departmentTree();
  const ids = idsOf(move.people);
  const held = await heldElsewhere(scope, ids, move.departmentId)
    .select(({ fn }) => [HOLDER.as("holderId"), fn.countAll<number>().as("assets")])
    .groupBy(HOLDER)
    .execute();
  const heldCounts = new Map(held.map(({ holderId, assets }) => [holderId, assets]));
  const movingCounts = new Map<number, number>();
  for (const { holderId } of move.assets) movingCounts.set(holderId, (movingCounts.get(holderId) ?? 0) + 1);
  const users = scope.select("users").select("staffId").where("assetScope", "=", AssetScope.ownDepartment);
  const following = new Set((await users.execute()).map(({ staffId }) => staffId));
  const people = sortedByText(move.people, ({ name }) => name, personKey).map(({ id, name, departmentId }) => {
    const movingCount = movingCounts.get(id) ?? 0;
    return {
      id,
      name,
      affiliatedDept: departmentId,
      deptLabel: tree.label(departmentId),
      movingCount,
      stayingCount: (heldCounts.get(id) ?? 0) - movingCount,
      scopeFollows: following.has(id),
    };
  });
  return { people, alreadyThereCount: new Set(input.staffIds).size - ids.length, revision: revisionOf(move) };
}

export async function commitMove(
  scope: RootScope,
  input: z.output<typeof movePeople.input>,
): Promise<Committed<OutputOf<typeof movePeople>>> {
  const move = await scope.snapshot((view) => readMove(view, input));
  const { departmentId, people } = move;
  await refuseStale(scope, departmentId, move, input.revision);
  const assetIds = idsOf(move.assets);
  const modify = { kind: TransactionKind.alter, assetIds, departmentId, operator: scope.actor.userName };
  const enteredIds = input.asRequests ? [] : assetIds;
  const askedIds = input.asRequests ? assetIds : [];
  return commitPlanned(scope, enteredIds, {
    plan: async (view) => (enteredIds.length > 0 ? planNewTransaction(scope, view, modify) : undefined),
    async save(tx, plan) {
      await refuseStale(tx, departmentId, await readMove(tx, input), revisionOf(move));
      await saveStaffChanges(
        tx,
        people.map((before) => ({ before, after: { ...before, departmentId } })),
      );
      const asked = await askAsClerk(tx, { kind: "alter", assetIds: askedIds, affiliatedDept: departmentId });
      const businessId = plan ? await saveTransaction(tx, plan) : asked.businessId;
      const assetCount = businessId === null ? 0 : assetIds.length;
      const tree = await tx.departmentTree();
      const path = tree.pathText(departmentId);
      const text = {
        zh: `将 ${people.length} 名员工和 ${assetCount} 项资产调入“${path}”`,
        en: `Moved people (${people.length}) and their assets (${assetCount}) to “${path}”`,
      };
      await logActivity(tx, "staff.move", text, { subject: { id: departmentId, revision: "" } });
      return { staffCount: people.length, assetCount, businessId, requests: asked.requests };
    },
  });
}
