// A staff plan in the terms that every import shares: rows, errors, and old and new values.

import type { Problem } from "../../../../common/import/problems.ts";
import type { Outline } from "../../../../common/import/read-register.ts";
import { STAFF_HEADERS, type StaffTarget } from "../../../../common/import/staff/fields.ts";
import { asTyped, type Message } from "../../../../common/language.ts";
import { eachInSlices } from "../../../platform/work/slices.ts";
import { changedStaffFields, type StaffField } from "../../organization/staff-changes.ts";
import type { Directory } from "../directory/index.ts";
import type { Person } from "../directory/staff.ts";
import type { ValueChange } from "../shown.ts";
import type { StaffPlan } from "./plan.ts";

const TARGET_OF: Record<StaffField, StaffTarget> = {
  name: "name",
  departmentId: "department",
  position: "position",
  jobNumber: "jobNumber",
  email: "email",
  phone: "phone",
  managerId: "manager",
  hasLeft: "jobStatus",
};

export interface StaffReport {
  createdRows: number[];
  unchangedRows: number[];
  errors: Problem[];
  /** One for each updated row. */
  changes: { row: number; code: string; values: ValueChange[] }[];
}

function shown(person: Person, field: StaffField, directory: Directory): Message {
  if (field === "hasLeft") return person.hasLeft ? { zh: "离职", en: "Left" } : { zh: "在职", en: "On duty" };
  if (field === "departmentId") return asTyped(directory.departments.path(person.departmentId));
  if (field === "managerId") return asTyped(directory.staff.byId.get(person.managerId ?? 0)?.name ?? "");
  return asTyped(person[field]);
}

export async function reportOf(
  { entries }: StaffPlan,
  { columns, mapping }: Outline,
  directory: Directory,
): Promise<StaffReport> {
  const report: StaffReport = { createdRows: [], unchangedRows: [], errors: [], changes: [] };
  const headerOf = (target: StaffTarget): string | undefined => columns[mapping.indexOf(target)];
  await eachInSlices(entries, ({ given, before, after, departmentId, refusal }) => {
    if (given.isRefused) return;
    const { row } = given;
    const fields = before && after ? changedStaffFields(before, after) : [];
    if (refusal) report.errors.push(refusal.fault.at(row, headerOf(refusal.field) ?? null));
    else if ((after?.id ?? departmentId ?? 0) < 0) report.createdRows.push(row);
    else if (!before || !after || fields.length === 0) report.unchangedRows.push(row);
    else {
      const values = fields.map((field) => ({
        column: headerOf(TARGET_OF[field]) ?? STAFF_HEADERS[TARGET_OF[field]].zh,
        fieldName: headerOf(TARGET_OF[field]) ? undefined : STAFF_HEADERS[TARGET_OF[field]],
        from: shown(before, field, directory),
        to: shown(after, field, directory),
      }));
      report.changes.push({ row, code: before.name, values });
    }
  });
  return report;
}
