// Takes a staff import back. Whoever has changed since, or is needed as they are, is left alone.
import { problem } from "../../../../common/import/problems.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";
import { eachInSlices } from "../../../platform/work/slices.ts";
import { ApproverGuard } from "../../organization/approver-guard.ts";
import { peopleInCycles } from "../../organization/managers.ts";
import { OpenLogins } from "../../organization/open-logins.ts";
import { changedStaffFields, type StaffChange, saveStaffChanges } from "../../organization/staff-changes.ts";
import type { StaffRow } from "../../organization/tables.ts";
import { changeImport, saveProblems } from "../records.ts";
import type { ImportRow } from "../tables.ts";
import { leaves } from "./plan.ts";
import { readPerson } from "./stored.ts";

type People = ReadonlyMap<number, StaffRow>;

/** Drops the reversals that would leave a circle of managers, or a manager who is gone. True if it dropped any. */
function dropUnsound(people: People, reversals: Map<number, StaffChange>): boolean {
  const count = reversals.size;
  const after = new Map([...people].map(([id, person]) => [id, reversals.get(id)?.after ?? person]));
  const inCycles = peopleInCycles(new Map([...after].map(([id, { managerId }]) => [id, managerId])));
  for (const { id, managerId } of after.values()) {
    if (inCycles.has(id)) reversals.delete(id);
    if (managerId === null || after.get(managerId)?.hasLeft === 0) continue;
    reversals.delete(reversals.has(managerId) ? managerId : id);
  }
  return reversals.size < count;
}

/** Those of these people who hold an asset, also in the bin or under repair, or who have a sub-user. */
async function inUse(tx: WriteScope, ids: readonly number[]): Promise<Set<number | null>> {
  const assets = tx.companyAssets("both").distinct();
  const lists = [
    await assets.select("staffId").where(tx.among("staffId", ids)).execute(),
    await assets.select("resumeStaffId as staffId").where(tx.among("resumeStaffId", ids)).execute(),
    await tx.select("duePlans").select("staffId").where(tx.among("staffId", ids)).execute(),
    await tx.select("users").select("staffId").where(tx.among("staffId", ids)).execute(),
  ];
  return new Set(lists.flat().map(({ staffId }) => staffId));
}

/** Of the people whom the import added, those whom nobody who stays has as a manager. */
function withoutManagers(
  added: Set<number>,
  managerOf: (id: number) => number | null,
  everyone: Iterable<number>,
): Set<number> {
  const removable = new Set(added);
  for (const id of everyone) {
    if (added.has(id)) continue;
    let above = managerOf(id);
    while (above !== null && removable.delete(above)) above = managerOf(above);
  }
  return removable;
}

export async function undoStaff(tx: WriteScope, record: ImportRow): Promise<void> {
  const entries = await tx.select("importedStaff").selectAll().where("importId", "=", record.id).execute();
  const people: People = new Map((await tx.select("staff").selectAll().execute()).map((person) => [person.id, person]));
  const tree = await tx.departmentTree();
  const logins = await OpenLogins.read(tx);
  const guard = await ApproverGuard.read(tx);

  const reversals = new Map<number, StaffChange>();
  const added: number[] = [];
  await eachInSlices(entries, ({ staffId, former, imported }) => {
    const before = people.get(staffId);
    if (!before || changedStaffFields(before, readPerson(imported)).length > 0) return;
    if (!tx.coversDepartment(before.departmentId)) return;
    if (former === null) {
      added.push(staffId);
      return;
    }
    const after = { ...before, ...readPerson(former) };
    const hasPlace = after.departmentId === null || tree.byId.has(after.departmentId);
    const isAllowed =
      tx.coversDepartment(after.departmentId) && (!leaves({ before, after }) || logins.mayClose(staffId));
    if (hasPlace && isAllowed && !guard.refusal(before, after)) reversals.set(staffId, { before, after });
  });
  // To drop one reversal may make another unsound.
  let hasDropped = true;
  while (hasDropped) hasDropped = dropUnsound(people, reversals);

  const used = await inUse(tx, added);
  const managerOf = (id: number): number | null => (reversals.get(id)?.after ?? people.get(id))?.managerId ?? null;
  const removed = withoutManagers(new Set(added.filter((id) => !used.has(id))), managerOf, people.keys());

  const changes = [...reversals.values()];
  for (const { before } of changes.filter(leaves)) await logins.close(tx, before.id);
  await saveStaffChanges(tx, changes, { zh: `撤销导入“${record.name}”`, en: `undo of the import “${record.name}”` });
  await tx
    .delete("staff")
    .where(tx.among("id", [...removed]))
    .execute();

  const kept = entries.flatMap(({ staffId }) =>
    reversals.has(staffId) || removed.has(staffId) ? [] : (people.get(staffId) ?? []),
  );
  const named = kept.filter(({ departmentId }) => tx.coversDepartment(departmentId));
  await saveProblems(
    tx,
    record.id,
    named.map(({ name, jobNumber }) => problem("personKept", null, null, { value: `${name} ${jobNumber}`.trim() })),
  );
  await tx.delete("importedStaff").where("importId", "=", record.id).execute();
  await changeImport(tx, record.id, { undone: reversals.size + removed.size, leftAlone: kept.length });
}
