import { sql } from "kysely";
import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import { allows, Permission } from "../../../common/api/permissions.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import type { Language } from "../../../common/language.ts";
import { toYuan } from "../../../common/money.ts";
import type * as api from "../../../common/people/pages.ts";
import { COUNT, countOf } from "../../platform/db/count.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { heldBy } from "../assets/held.ts";
import { holdings } from "../assets/holdings.ts";
import { ownChanges, pageOfMoves } from "../assets/query/moves.ts";
import { readChanges } from "../assets/store/changes.ts";
import { readDepartments } from "../organization/department-list.ts";
import { visibleDepartment } from "../organization/departments.ts";
import { requirePerson } from "../organization/lists.ts";
import { readStaff } from "../organization/staff-list.ts";

type HistoryQuery = z.output<typeof api.personHistory.input>;

export async function readPerson(scope: Scope, id: number): Promise<api.PersonDetails> {
  await requirePerson(scope, id);
  const { staffs } = await readStaff(scope, { id, withSelf: true, location: 0 }, "withSubdepartments", holdings);
  const [person] = staffs;
  if (!person) throw apiErrors.notFound();
  const used = scope.assets().where("staffId", "=", id).where("status", "<>", AssetStatus.scrapped);
  const sums = await used
    .select([COUNT, sql<number>`coalesce(sum("priceFen"), 0)`.as("priceFen")])
    .executeTakeFirstOrThrow();
  const held = heldBy(scope, [id]).where(scope.inScope("departmentId"));
  return {
    ...person,
    assetCount: sums.count,
    buyPrice: toYuan(sums.priceFen),
    awayCount: await countOf(held.where(sql<number>`coalesce("staffId", 0)`, "<>", id)),
    isEditable: scope.actor.isAdmin || scope.actor.staffId !== id,
  };
}

export async function readDepartment(scope: Scope, id: number): Promise<api.DepartmentDetails> {
  const tree = await scope.departmentTree();
  const { departments } = await readDepartments(scope);
  const byId = new Map(departments.map((each) => [each.id, each]));
  const department = byId.get(id);
  if (!department?.inScope) throw apiErrors.notFound();
  const above: api.DepartmentDetails["above"] = [];
  for (let parent = byId.get(department.affiliatedDept); parent; parent = byId.get(parent.affiliatedDept)) {
    above.unshift(parent);
  }
  const sums = await scope
    .select("assetTotals")
    .select([
      sql<number>`coalesce(sum(assets), 0)`.as("assets"),
      sql<number>`coalesce(sum("valueFen"), 0)`.as("valueFen"),
    ])
    .where(scope.among("departmentId", tree.withDescendants([id])))
    .where("status", "<>", AssetStatus.scrapped)
    .executeTakeFirstOrThrow();
  return {
    ...department,
    assetCount: sums.assets,
    buyPrice: toYuan(sums.valueFen),
    above,
    below: departments.filter(({ affiliatedDept }) => affiliatedDept === id),
  };
}

const ENDS = { staffId: ["fromStaffId", "toStaffId"], departmentId: ["fromDepartmentId", "toDepartmentId"] } as const;

interface Holders {
  readonly field: keyof typeof ENDS;
  readonly ids: readonly number[];
  /** Today's name. The record of an asset's entry holds none. */
  nameOf(id: number | null): string;
}

async function historyOf(
  scope: Scope,
  { field, ids, nameOf }: Holders,
  query: HistoryQuery,
  language: Language,
): Promise<api.HolderHistory> {
  const [from, to] = ENDS[field];
  const { moveCount, page } = await pageOfMoves(scope, ENDS[field], ids, query);
  const moves = page.map(({ record, move }): api.HolderMove => {
    const change = readChanges(record.changes).find((each) => each.field === field);
    return {
      ...move,
      fromId: record[from],
      from: change?.fromName ?? "",
      toId: record[to],
      to: change ? (change.toName ?? "") : nameOf(record[to]),
    };
  });
  // The log holds contact details, which only those who manage staff may see.
  const seesLog = allows(scope.actor, [Permission.organization]);
  return { moveCount, moves, changes: seesLog ? await ownChanges(scope, ids, language) : [] };
}

export async function historyOfPerson(
  scope: Scope,
  query: HistoryQuery,
  language: Language,
): Promise<api.HolderHistory> {
  const { id, name } = await requirePerson(scope, query.id);
  return historyOf(scope, { field: "staffId", ids: [id], nameOf: () => name }, query, language);
}

export async function historyOfDepartment(
  scope: Scope,
  query: HistoryQuery,
  language: Language,
): Promise<api.HolderHistory> {
  const tree = await scope.departmentTree();
  const ids = tree.withDescendants([visibleDepartment(scope, tree, query.id).id]);
  return historyOf(scope, { field: "departmentId", ids, nameOf: (id) => tree.label(id) }, query, language);
}
