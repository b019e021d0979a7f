// A directory as the rows of a staff sheet.
import type { StaffTarget } from "../../../common/import/staff/fields.ts";
import { matchKey } from "../../../common/spreadsheet/text.ts";
import { eachInSlices } from "../../platform/work/slices.ts";
import type { StaffRow } from "../organization/tables.ts";
import { type DirectoryPerson, dnKey } from "./entries.ts";

export const SYNC_COLUMNS = [
  "name",
  "jobNumber",
  "department",
  "position",
  "email",
  "phone",
  "manager",
  "jobStatus",
] as const satisfies StaffTarget[];

export interface SyncRow {
  /** A blank cell keeps the stored value. So nobody who is marked as left comes back by a sync. */
  readonly cells: Partial<Record<(typeof SYNC_COLUMNS)[number], string>>;
  /** Absent for someone who is no longer in the directory. */
  readonly entry?: DirectoryPerson;
  /** Whom an earlier sync has linked it to. */
  readonly staffId?: number;
}

type Marked = Pick<StaffRow, "name" | "jobNumber" | "email">;

/** What shows that two records are about one person. */
function marksOf({ name, jobNumber, email }: Marked): string[] {
  return [jobNumber, email].filter(Boolean).map((mark) => `${matchKey(name)} ${matchKey(mark)}`);
}

async function marksOfAll(people: Iterable<Marked>): Promise<(person: Marked) => boolean> {
  const marks = new Set<string>();
  await eachInSlices(people, (person) => {
    for (const mark of marksOf(person)) marks.add(mark);
  });
  return (person) => marksOf(person).some((mark) => marks.has(mark));
}

/** `links` lead from an entry's id to a stored person. `leftWord` is the job status of a leaver. */
export async function syncRows(
  entries: readonly DirectoryPerson[],
  links: ReadonlyMap<string, StaffRow>,
  staff: readonly StaffRow[],
  leftWord: string,
): Promise<SyncRow[]> {
  const active = entries.filter(({ isActive }) => isActive);
  const byDn = new Map<string, DirectoryPerson>();
  await eachInSlices(active, (entry) => void byDn.set(dnKey(entry.dn), entry));

  const rows: SyncRow[] = [];
  await eachInSlices(active, (entry) => {
    const { name, jobNumber, department, position, email, phone } = entry;
    const above = byDn.get(dnKey(entry.managerDn));
    const manager = above && (links.get(above.id)?.jobNumber || above.jobNumber || above.email || above.name);
    const cells = { name, jobNumber, department, position, email, phone, manager };
    rows.push({ cells, entry, staffId: links.get(entry.id)?.id });
  });

  // Someone whose account was deleted and made anew has not left.
  const hasNewAccount = await marksOfAll(active.filter(({ id }) => !links.has(id)));
  const activeIds = new Set(active.map(({ id }) => id));
  await eachInSlices(links, ([id, person]) => {
    if (activeIds.has(id) || person.hasLeft || hasNewAccount(person)) return;
    rows.push({ cells: { name: person.name, jobStatus: leftWord }, staffId: person.id });
  });

  // An account that was disabled before its first sync closes its owner, if the staff has them. It adds nobody.
  const linkedIds = new Set([...links.values()].map(({ id }) => id));
  const isOnStaff = await marksOfAll(staff.filter(({ id, hasLeft }) => !hasLeft && !linkedIds.has(id)));
  await eachInSlices(entries, (entry) => {
    if (entry.isActive || links.has(entry.id) || !isOnStaff(entry) || hasNewAccount(entry)) return;
    const { name, jobNumber, email } = entry;
    rows.push({ cells: { name, jobNumber, email, jobStatus: leftWord }, entry });
  });
  return rows;
}
