// Imports departments and staff, in one transaction.

import type { OutputOf } from "../../../common/api/endpoint.ts";
import type { importOrganization } from "../../../common/import/api.ts";
import { PATH_SEPARATOR } from "../../../common/import/fields.ts";
import type { People, SheetPerson } from "../../../common/import/people.ts";
import { byRow, Fault, showProblem } from "../../../common/import/problems.ts";
import type { Language } from "../../../common/language.ts";
import { matchKey } from "../../../common/spreadsheet/text.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import { type Scope, WriteScope } from "../../platform/scope/scope.ts";
import { Directory } from "./directory/index.ts";
import type { Person } from "./directory/staff.ts";
import { realId } from "./references.ts";

const SHOWN_ERRORS = 1000;

/** A list of departments names each one's parent, which may stand on any row. */
function pathMaker(people: readonly SheetPerson[]): (person: SheetPerson) => string | null {
  const parents = new Map<string, string | null>();
  for (const { department, parent } of people) {
    const key = matchKey(department ?? "");
    // A name with two different parents says nothing about a row that gives none.
    if (parent) parents.set(key, parents.has(key) && parents.get(key) !== parent ? null : parent);
  }
  return ({ department, parent }) => {
    if (!department) return null;
    const path = [department];
    let above = parent ?? parents.get(matchKey(department));
    for (; above && !path.includes(above); above = parents.get(matchKey(above))) path.unshift(above);
    return path.join(PATH_SEPARATOR);
  };
}

/** With a `WriteScope` it saves; with any other it is a dry run. */
export async function importPeople(
  scope: Scope,
  { people, headers, ignoredColumns, errors: readErrors, warnings }: People,
  language: Language,
): Promise<OutputOf<typeof importOrganization>> {
  const directory = await Directory.read(scope);
  const pathOf = pathMaker(people);
  const errors = [...readErrors];
  const changed = new Map<number, Person>();
  let unchanged = 0;

  for (const entry of people) {
    const path = pathOf(entry);
    const departmentId = path === null ? directory.homeDepartment : directory.department(path);
    if (departmentId instanceof Fault || !directory.covers(departmentId)) {
      const fault = departmentId instanceof Fault ? departmentId : new Fault("departmentNeeded");
      errors.push(fault.at(entry.row, headers.department ?? null));
      continue;
    }
    const person = entry.name === null ? null : directory.person(entry.name, entry.jobNumber, departmentId);
    if (person instanceof Fault) {
      errors.push(person.at(entry.row, headers.name ?? null));
      continue;
    }
    directory.use({ departmentId, staffId: person?.id });
    const before = JSON.stringify(person);
    if (person) {
      if (path !== null) person.departmentId = departmentId;
      person.jobNumber ||= entry.jobNumber ?? "";
      person.position = entry.position ?? person.position;
      person.hasLeft = Number(entry.hasLeft ?? person.hasLeft);
    }
    if ((person?.id ?? departmentId ?? 0) < 0) continue;
    if (person && JSON.stringify(person) !== before) changed.set(person.id, person);
    else unchanged++;
  }

  if (scope instanceof WriteScope) {
    const firstId = await scope.newIds(directory.draftCount);
    await directory.save(scope, firstId);
    const rows = [...changed.values()].map((row) => ({
      ...row,
      departmentId: row.departmentId && realId(row.departmentId, firstId),
    }));
    await scope.insert("staff", rows, orUpdate(["id"], ["departmentId", "jobNumber", "position", "hasLeft"]));
  }
  return {
    additions: directory.additions(),
    updated: changed.size,
    unchanged,
    refused: new Set(errors.map(({ row }) => row)).size,
    ignoredColumns,
    errors: errors
      .sort(byRow)
      .slice(0, SHOWN_ERRORS)
      .map((error) => showProblem(error, language)),
    warnings: warnings.map((warning) => showProblem(warning, language)),
  };
}
