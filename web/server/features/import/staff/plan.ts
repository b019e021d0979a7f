// What a staff sheet would do to the company's people and departments. It writes nothing.

import { importErrors } from "../../../../common/import/errors.ts";
import { Fault } from "../../../../common/import/problems.ts";
import type { SheetPerson } from "../../../../common/import/staff/sheet-person.ts";
import { LIMITS } from "../../../../common/limits.ts";
import type { HandOver } from "../../../../common/organization/staff.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { eachInSlices, giveWay, mapInSlices } from "../../../platform/work/slices.ts";
import { holdings } from "../../assets/holdings.ts";
import { ApproverGuard } from "../../organization/approver-guard.ts";
import { handOversAfter } from "../../organization/hand-overs.ts";
import { OpenLogins } from "../../organization/open-logins.ts";
import { changedStaffFields } from "../../organization/staff-changes.ts";
import type { Directory } from "../directory/index.ts";
import type { Person } from "../directory/staff.ts";
import { type Entry, isAccepted, refuse } from "./entries.ts";
import { peopleAfter, planManagers, reportsPassedUp } from "./managers.ts";
import { type KnownPeople, Matching } from "./match.ts";

export interface PersonChange {
  readonly before: Person;
  readonly after: Person;
}

export interface StaffPlan {
  readonly entries: readonly Entry[];
  /** Also of those on no row, whose manager leaves. */
  readonly changes: readonly PersonChange[];
  /** The names of the leavers whose sub-users it closes. */
  readonly closedLogins: string[];
  readonly handOvers: HandOver[];
}

export const leaves = ({ before, after }: PersonChange): boolean => after.hasLeft === 1 && before.hasLeft === 0;

function place(given: SheetPerson, directory: Directory): Entry {
  const entry: Entry = { given };
  if (!given.department) return entry;
  if (given.isRefused) return { given, departmentId: directory.departments.storedAs(given.department) };
  directory.row = given.row;
  const id = directory.department(given.department);
  if (id instanceof Fault) refuse(entry, "department", id);
  else entry.departmentId = id;
  return entry;
}

/** Sets `after`, but for the manager. */
function describe(entry: Entry, directory: Directory, blankClears: boolean): void {
  const { given, before, departmentId } = entry;
  const named = { name: given.name, jobNumber: null, email: null };
  const after = before ? { ...before } : directory.staff.draft(named, directory.homeDepartment);
  entry.after = after;
  if (departmentId !== undefined) after.departmentId = departmentId;
  else if (before && blankClears && given.department === null) after.departmentId = null;
  if (!directory.covers(after.departmentId)) refuse(entry, "department", new Fault("departmentNeeded"));

  // A name or a number that differs only in its spelling stays as it is stored.
  if (given.name && !directory.staff.withName(given.name).some(({ id }) => id === after.id)) after.name = given.name;
  after.jobNumber ||= given.jobNumber ?? "";
  after.hasLeft = Number(given.hasLeft ?? after.hasLeft);
  for (const field of ["position", "email", "phone"] as const) {
    after[field] = given[field] ?? (blankClears && given[field] === null ? "" : after[field]);
  }
}

/** As in the form: a sub-user neither moves their own record, which is their scope, nor closes a wider login. */
function checkRights(entry: Entry, { actor }: Scope, logins: OpenLogins): void {
  const { before, after } = entry;
  if (!before || !after) return;
  if (leaves({ before, after }) && !logins.mayClose(before.id)) {
    refuse(entry, "jobStatus", new Fault("loginBeyondOwnRights", { value: before.name }));
  }
  if (!actor.isAdmin && before.id === actor.staffId && before.departmentId !== after.departmentId) {
    refuse(entry, "department", new Fault("ownRecord"));
  }
}

/** Answers with the changes of those who are on no accepted row. */
function passReportsUp(directory: Directory, entries: readonly Entry[]): PersonChange[] {
  const people = peopleAfter(directory, entries);
  const entryOf = new Map(entries.filter(isAccepted).map((entry) => [entry.after, entry]));
  const others: PersonChange[] = [];
  for (const [person, managerId] of reportsPassedUp(people)) {
    const entry = entryOf.get(person);
    directory.warnings.add("managerLeft", entry?.given.row ?? null, null, {
      value: people.get(person.managerId ?? 0)?.name ?? "",
    });
    if (entry) person.managerId = managerId;
    else others.push({ before: person, after: { ...person, managerId } });
  }
  return others;
}

export async function planStaff(
  scope: Scope,
  directory: Directory,
  rows: readonly SheetPerson[],
  {
    blankClears,
    isRefusedRows,
    knownPeople,
  }: { blankClears: boolean; isRefusedRows: boolean; knownPeople: KnownPeople },
): Promise<StaffPlan> {
  const limit = LIMITS.staffSheetPeople;
  if (rows.filter(({ name }) => name !== null).length > limit) throw importErrors.tooManyStaffRows({ limit });
  const entries = await mapInSlices(rows, (given) => place(given, directory));
  const people = entries.filter(({ given }) => given.name !== null);
  await new Matching(directory, isRefusedRows).match(people, knownPeople);

  const logins = await OpenLogins.read(scope);
  await eachInSlices(people.filter(isAccepted), (entry) => {
    describe(entry, directory, blankClears);
    checkRights(entry, scope, logins);
  });
  await planManagers(directory, people, blankClears, await ApproverGuard.read(scope));

  await giveWay();
  const changes = passReportsUp(directory, people);
  await giveWay();
  await eachInSlices(entries.filter(isAccepted), ({ before, after, departmentId }) => {
    directory.use({ departmentId, staffId: after?.id });
    directory.use({ staffId: after?.managerId });
    if (before && after && changedStaffFields(before, after).length > 0) changes.push({ before, after });
  });
  if (changes.length > LIMITS.staffSheetChanges) {
    throw importErrors.tooManyStaffChanges({ limit: LIMITS.staffSheetChanges, count: changes.length });
  }
  return {
    entries,
    changes,
    closedLogins: changes
      .filter((change) => leaves(change) && logins.has(change.before.id))
      .map(({ after }) => after.name),
    handOvers: await handOversAfter(scope, changes, holdings),
  };
}
