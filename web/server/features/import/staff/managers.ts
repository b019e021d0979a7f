// The managers that a staff sheet names. One may be stored already, or stand on any row of the file.

import { addTo } from "../../../../common/collections.ts";
import { Fault } from "../../../../common/import/problems.ts";
import { matchKey } from "../../../../common/spreadsheet/text.ts";
import { eachInSlices, giveWay } from "../../../platform/work/slices.ts";
import type { ApproverGuard } from "../../organization/approver-guard.ts";
import { peopleInCycles } from "../../organization/managers.ts";
import type { Directory } from "../directory/index.ts";
import { MAX_NAMESAKES, type Person } from "../directory/staff.ts";
import { NEW } from "../directory/surroundings.ts";
import { type Entry, isAccepted, refuse } from "./entries.ts";

const NOBODY = "nobody";

/** Everyone as the accepted rows leave them. */
export function peopleAfter(directory: Directory, entries: readonly Entry[]): Map<number, Person> {
  const people = new Map([...directory.staff.byId].filter(([id]) => id > 0));
  for (const { after } of entries.filter(isAccepted)) if (after) people.set(after.id, after);
  return people;
}

class ManagerFinder {
  /** By job number, e-mail address and name alike: one column may hold any of them. */
  readonly #byMark = new Map<string, Person[]>();
  /** Managers who are on no row, by name. */
  readonly #added = new Map<string, Person>();

  constructor(private readonly directory: Directory) {}

  add(person: Person): void {
    if (!this.directory.staff.isVisible(person)) return;
    const marks = new Set([person.jobNumber, person.email, person.name].filter(Boolean).map(matchKey));
    for (const mark of marks) addTo(this.#byMark, mark, person);
  }

  /** Null is nobody. */
  find({ given, before }: Entry, person: Person): number | null | Fault {
    const cell = given.managerNumber ?? given.manager ?? "";
    // A manager whom the user may not see stays, as long as the file repeats them.
    const present = this.directory.staff.byId.get(before?.managerId ?? 0);
    const isHidden = present && !this.directory.staff.isVisible(present);
    if (isHidden && [present.name, present.jobNumber].map(matchKey).includes(matchKey(cell))) return present.id;

    const named = this.#named(cell);
    // Whoever is at the top is often given as their own manager.
    if (named.length === 1 && named[0]?.id === person.id) return null;
    const others = named.slice(0, MAX_NAMESAKES + 1).filter(({ id }) => id !== person.id);
    const working = others.filter(({ hasLeft }) => !hasLeft);
    const candidates = working.length > 0 ? working : others;
    const sure = candidates.length === 1 ? candidates[0] : candidates.find(({ id }) => id === present?.id);
    if (sure) return sure.id;
    return candidates.length === 0
      ? this.#askAboutUnknown(given.manager ?? cell, person)
      : this.#askWho(cell, candidates, person);
  }

  /** Directories also write `张三 (007)` and `Ann Lee <ann@example.com>`. */
  #named(cell: string): readonly Person[] {
    const key = matchKey(cell);
    const [, name = "", mark = ""] = /^([^(<]+)[(<]([^)>]+)[)>]$/.exec(key) ?? [];
    const marked = this.#byMark.get(mark)?.filter((person) => matchKey(person.name) === name);
    return this.#byMark.get(key) ?? marked ?? [];
  }

  #askWho(cell: string, candidates: readonly Person[], person: Person): number | null | Fault {
    const { staff, departments } = this.directory;
    const path = departments.path(person.departmentId);
    // Someone new has no id yet that would stay the same from the dry run to the import.
    const answerOf = (each: Person): string => (each.id > 0 ? String(each.id) : `#${matchKey(staff.label(each))}`);
    const colleague = candidates.find(({ departmentId }) => departmentId === person.departmentId);
    const doubt = {
      kind: "manager",
      subject: matchKey(`${cell} (${path})`),
      column: null,
      text: {
        zh: `${path && `${path}的`}上级“${cell}”指的是谁？`,
        en: `Who is the manager “${cell}”${path && ` in ${path}`}?`,
      },
      choices: candidates.map((each) => ({ value: answerOf(each), label: staff.label(each) })),
      likely: colleague && answerOf(colleague),
    };
    const answer = this.directory.ask(doubt, cell);
    return answer instanceof Fault ? answer : (candidates.find((each) => answerOf(each) === answer)?.id ?? null);
  }

  #askAboutUnknown(cell: string, person: Person): number | null | Fault {
    const key = matchKey(cell);
    const add = { value: NEW, label: { zh: "新建这名员工", en: "Add this person" } };
    const doubt = {
      kind: "unknownManager",
      subject: key,
      column: null,
      text: {
        zh: `上级“${cell}”不在员工名单中，也不在本文件可导入的行中。`,
        en: `The manager “${cell}” is neither on the staff nor on a row that can be imported.`,
      },
      choices: [
        { value: NOBODY, label: { zh: "不填上级", en: "Leave the manager blank" } },
        ...(/[\d@]/.test(cell) ? [] : [add]),
      ],
      likely: NOBODY,
    };
    const answer = this.directory.ask(doubt, cell);
    if (answer instanceof Fault) return answer;
    if (answer === NOBODY) return null;
    const departmentId = this.directory.covers(null) ? null : person.departmentId;
    const manager =
      this.#added.get(key) ?? this.directory.staff.draft({ name: cell, jobNumber: null, email: null }, departmentId);
    this.#added.set(key, manager);
    return manager.id;
  }
}

/** A new person whose row is refused will not exist, so those who report to them wait too. */
function refuseOrphans(entries: readonly Entry[]): void {
  const reports = new Map<number | null, Entry[]>();
  for (const entry of entries) if (entry.after) addTo(reports, entry.after.managerId, entry);
  const missing = entries.filter((entry) => !isAccepted(entry) && !entry.before);
  for (const { after, given } of missing) {
    for (const report of (after && reports.get(after.id)?.filter(isAccepted)) ?? []) {
      refuse(report, "manager", new Fault("managerRefused", { value: given.name ?? "", row: given.row }));
      if (!report.before) missing.push(report);
    }
  }
}

/** Answers whether it refused any. Their stored managers then stand again, which may close another circle. */
function refuseCycles(directory: Directory, entries: readonly Entry[]): boolean {
  const people = [...peopleAfter(directory, entries).values()];
  const inCycles = peopleInCycles(new Map(people.map(({ id, managerId }) => [id, managerId])));
  const culprits = entries.filter(
    (entry) =>
      isAccepted(entry) &&
      entry.after &&
      inCycles.has(entry.after.id) &&
      entry.after.managerId !== entry.before?.managerId,
  );
  for (const entry of culprits) refuse(entry, "manager", new Fault("managerCycle", { value: entry.given.name ?? "" }));
  return culprits.length > 0;
}

function checkApprovers(entry: Entry, guard: ApproverGuard): void {
  const { given, before, after } = entry;
  const refusal = after && guard.refusal(before, after);
  if (!refusal) return;
  if (refusal !== "newManagerNeedsAdmin") {
    refuse(entry, "email", new Fault(refusal, { value: (before ?? after).name }));
  } else {
    const fault = new Fault(refusal, { value: given.manager ?? given.managerNumber ?? "" });
    refuse(entry, given.manager ? "manager" : "managerNumber", fault);
  }
}

export async function planManagers(
  directory: Directory,
  entries: readonly Entry[],
  blankClears: boolean,
  guard: ApproverGuard,
): Promise<void> {
  const finder = new ManagerFinder(directory);
  await eachInSlices(peopleAfter(directory, entries).values(), (person) => finder.add(person));
  await eachInSlices(entries.filter(isAccepted), (entry) => {
    const { given, after } = entry;
    if (!after) return;
    if (!given.manager && !given.managerNumber) {
      if (blankClears && (given.manager === null || given.managerNumber === null)) after.managerId = null;
      return;
    }
    directory.row = given.row;
    const managerId = finder.find(entry, after);
    if (managerId instanceof Fault) refuse(entry, given.manager ? "manager" : "managerNumber", managerId);
    else after.managerId = managerId;
  });
  await eachInSlices(entries.filter(isAccepted), (entry) => checkApprovers(entry, guard));
  do {
    refuseOrphans(entries);
    await giveWay();
  } while (refuseCycles(directory, entries));
}

/** Those whose manager has left, each with the nearest one above who has not. `people` has no cycles. */
export function reportsPassedUp(people: ReadonlyMap<number, Person>): Map<Person, number | null> {
  const successors = new Map<number, number | null>();
  const hasLeft = (id: number | null): id is number => people.get(id ?? 0)?.hasLeft === 1;
  const passed = new Map<Person, number | null>();
  for (const person of people.values()) {
    const leavers: number[] = [];
    let id = person.managerId;
    while (hasLeft(id)) {
      leavers.push(id);
      id = (successors.has(id) ? successors.get(id) : people.get(id)?.managerId) ?? null;
    }
    for (const leaver of leavers) successors.set(leaver, id);
    if (leavers.length > 0) passed.set(person, id);
  }
  return passed;
}
