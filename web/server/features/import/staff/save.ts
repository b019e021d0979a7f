import { importErrors } from "../../../../common/import/errors.ts";
import { readNamesVersion } from "../../../platform/scope/names-version.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";
import { mapInSlices } from "../../../platform/work/slices.ts";
import { OpenLogins } from "../../organization/open-logins.ts";
import { changedStaffFields, saveStaffChanges } from "../../organization/staff-changes.ts";
import type { Directory } from "../directory/index.ts";
import { realId } from "../references.ts";
import { detailsOf } from "../stored.ts";
import type { ImportRow } from "../tables.ts";
import { leaves, type StaffPlan } from "./plan.ts";
import { personJson } from "./stored.ts";

/** Any person may be the namesake or the manager that a row was matched against, so none may have changed. */
export async function refuseIfStaffChanged(tx: WriteScope, directory: Directory): Promise<void> {
  if ((await readNamesVersion(tx)) === directory.namesVersion) return;
  const stored = await tx.select("staff").selectAll().execute();
  const seenCount = [...directory.staff.byId.keys()].filter((id) => id > 0).length;
  const isAsSeen = stored.every((person) => {
    const seen = directory.staff.byId.get(person.id);
    return seen !== undefined && changedStaffFields(seen, person).length === 0;
  });
  if (!isAsSeen || stored.length !== seenCount) throw importErrors.importOvertaken();
}

/** Once the directory has saved the new people and departments. */
export async function saveStaffPlan(tx: WriteScope, record: ImportRow, plan: StaffPlan): Promise<void> {
  const { from, to } = detailsOf(record).addedIds;
  const { companyId } = tx;
  const real = (id: number | null): number | null => id && realId(id, from);
  const changes = plan.changes.map(({ before, after }) => ({
    before: { ...before, companyId },
    after: { ...after, companyId, departmentId: real(after.departmentId), managerId: real(after.managerId) },
  }));

  const logins = await OpenLogins.read(tx);
  for (const { before } of changes.filter(leaves)) {
    if (!logins.mayClose(before.id)) throw importErrors.importOvertaken();
    await logins.close(tx, before.id);
  }
  await saveStaffChanges(tx, changes, { zh: `导入“${record.name}”`, en: `import “${record.name}”` });

  const added = await tx.select("staff").selectAll().where("id", ">=", from).where("id", "<=", to).execute();
  const rows = await mapInSlices(
    [...changes, ...added.map((after) => ({ before: null, after }))],
    ({ before, after }) => ({
      importId: record.id,
      staffId: after.id,
      former: before && personJson(before),
      imported: personJson(after),
    }),
  );
  await tx.insert("importedStaff", rows);
}
