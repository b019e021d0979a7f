// The one way to change people, so that the log has each change and a later stale write is told who made it.

import { batchesOf } from "../../../common/batches.ts";
import type { Message } from "../../../common/language.ts";
import { staffErrors } from "../../../common/organization/staff.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { type Change, describeChanges, logEntries } from "../../platform/writes/activity.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { noteRenames } from "../accounts/renames.ts";
import { ApproverGuard } from "./approver-guard.ts";
import { endLinks } from "./personal-links.ts";
import type { StaffRow } from "./tables.ts";

const STAFF_FIELDS = [
  "name",
  "departmentId",
  "position",
  "jobNumber",
  "email",
  "phone",
  "managerId",
  "hasLeft",
] as const satisfies (keyof StaffRow)[];
export type StaffField = (typeof STAFF_FIELDS)[number];

export interface StaffChange {
  /** The whole row, read in this transaction. */
  readonly before: StaffRow;
  readonly after: StaffRow;
}

const LABELS: Record<StaffField, Message> = {
  name: { zh: "姓名", en: "name" },
  departmentId: { zh: "部门", en: "department" },
  position: { zh: "职位", en: "position" },
  jobNumber: { zh: "工号", en: "job number" },
  email: { zh: "邮箱", en: "e-mail" },
  phone: { zh: "电话", en: "phone" },
  managerId: { zh: "直属上级", en: "manager" },
  hasLeft: { zh: "已离职", en: "has left" },
};

const BATCH = 1000;

export function changedStaffFields(
  before: Pick<StaffRow, StaffField>,
  after: Pick<StaffRow, StaffField>,
): StaffField[] {
  return STAFF_FIELDS.filter((field) => before[field] !== after[field]);
}

async function managerNames(tx: WriteScope, changes: readonly StaffChange[]): Promise<Map<number | null, string>> {
  const ids = new Set(changes.flatMap(({ before, after }) => [before.managerId ?? 0, after.managerId ?? 0]));
  const rows = await tx
    .select("staff")
    .select(["id", "name", "jobNumber"])
    .where(tx.among("id", [...ids]))
    .execute();
  return new Map(rows.map(({ id, name, jobNumber }) => [id, jobNumber ? `${name} (${jobNumber})` : name]));
}

/** A leaver's links stay dead if she comes back. Those sent to a former address may have reached someone else. */
function losesLinks({ before, after }: StaffChange): boolean {
  return after.hasLeft === 1 || (before.email !== "" && before.email !== after.email);
}

/** `before` is undefined for someone new. */
export function checkApprovers(guard: ApproverGuard, before: StaffRow | undefined, after: StaffRow): void {
  const refusal = guard.refusal(before, after);
  if (refusal) throw staffErrors[refusal]({ name: after.name });
}

/** The caller has checked the other rules. `cause` is added to each entry of the log, as an import's name is. */
export async function saveStaffChanges(tx: WriteScope, all: readonly StaffChange[], cause?: Message): Promise<void> {
  const changes = all.filter(({ before, after }) => changedStaffFields(before, after).length > 0);
  if (changes.length === 0) return;
  const guard = await ApproverGuard.read(tx);
  for (const { before, after } of changes) checkApprovers(guard, before, after);
  const renamed = changes.filter(
    ({ before, after }) => before.name !== after.name || before.jobNumber !== after.jobNumber,
  );
  const renamedIds = renamed.map(({ before }) => before.id);
  await noteRenames(tx, "staff", renamedIds);
  const unlinkedIds = changes.filter(losesLinks).map(({ before }) => before.id);
  await endLinks(tx, unlinkedIds);
  const tree = await tx.departmentTree();
  for (const batch of batchesOf(changes, BATCH)) {
    const managers = await managerNames(tx, batch);
    const shown = (row: StaffRow, field: StaffField): string | boolean => {
      if (field === "departmentId") return tree.pathText(row.departmentId);
      if (field === "managerId") return managers.get(row.managerId) ?? "";
      return field === "hasLeft" ? row.hasLeft === 1 : row[field];
    };
    const entries = batch.map(({ before, after }) => {
      const what = {
        zh: `修改员工“${after.name}”${cause ? `（${cause.zh}）` : ""}`,
        en: `Changed the staff member “${after.name}”${cause ? ` (${cause.en})` : ""}`,
      };
      const fields = changedStaffFields(before, after).map(
        (field): Change => [LABELS[field], shown(before, field), shown(after, field)],
      );
      return { text: describeChanges(what, fields), subject: { id: before.id, revision: revisionOf(before) } };
    });
    await logEntries(tx, "staff.edit", entries);
    await tx.insert(
      "staff",
      batch.map(({ after }) => after),
      orUpdate(["id"], STAFF_FIELDS),
    );
  }
}
