import { addTo } from "../../../../common/collections.ts";
import { NAME_NOTE, type NotedName, ONLY_A_NOTE, splitNote } from "../../../../common/import/name-notes.ts";
import { Fault } from "../../../../common/import/problems.ts";
import type { Choice, Doubt } from "../../../../common/import/questions.ts";
import { lacksZerosOf } from "../../../../common/import/values/words.ts";
import { matchKey } from "../../../../common/spreadsheet/text.ts";
import type { StaffRow } from "../../organization/tables.ts";
import type { Departments } from "./departments.ts";
import { namesWithin, ONE_NAME, sharedUsers } from "./shared-cells.ts";
import { NEW, type Surroundings } from "./surroundings.ts";

export type Person = Omit<StaffRow, "companyId">;

/** How a row names someone. */
export interface Named {
  readonly name: string | null;
  readonly jobNumber: string | null;
  readonly email: string | null;
}

export const SAME = "same";
const KEEP = "keep";
const NOBODY = "nobody";
/** More namesakes than this are told apart by job number, not by a question. */
export const MAX_NAMESAKES = 50;

export const SOMEONE_ELSE: Choice = { value: NEW, label: { zh: "是另一个人，新建", en: "Someone else: add them" } };

const HOLDERS_AFTER_LEAVING: Choice[] = [
  { value: NOBODY, label: { zh: "不填使用人", en: "Nobody" } },
  { value: KEEP, label: { zh: "仍在其名下，等待交接", en: "They still do, until they are handed over" } },
];

const NOTED_LEAVER: Doubt = {
  kind: "leaver",
  subject: "noted",
  column: null,
  text: {
    zh: "文件注明这些使用人已离职。资产由谁使用？",
    en: "The file notes that these users have left. Who has their assets?",
  },
  choices: HOLDERS_AFTER_LEAVING,
  likely: KEEP,
  once: true,
};

/** A draft's id depends on the other answers, so an answer names a draft by what tells it from its namesakes. */
function answerFor({ id, jobNumber, email }: Person): string {
  return id > 0 ? String(id) : `#${jobNumber || email}`;
}

/** 张伟（大） and 张伟（小） are two people, and 李四（借用） and 李四（保管） are one. */
function otherNoteDoubt(cell: string, earlier: string): Doubt {
  return {
    kind: "otherNote",
    subject: matchKey(cell),
    column: null,
    text: { zh: `“${cell}”与“${earlier}”是同一个人吗？`, en: `Is “${cell}” the same person as “${earlier}”?` },
    choices: [{ value: SAME, label: { zh: "是同一个人", en: "The same person" } }, SOMEONE_ELSE],
    likely: NEW,
  };
}

/** Finds people by job number, then by e-mail address, then by name, and drafts those that are missing. */
export class Staff {
  readonly byId = new Map<number, Person>();
  /** The cells that list several people, of whom one was chosen. */
  readonly sharedCells = new Set<string>();
  /** The cells whose note was taken off the name. */
  readonly notedCells = new Set<string>();
  /** By name: the first note that was taken off it. */
  readonly #firstNotes = new Map<string, string>();
  readonly #byNumber = new Map<string, Person>();
  readonly #byEmail = new Map<string, Person[]>();
  readonly #byName = new Map<string, Person[]>();
  /** By person: the departments, besides their own, whose assets they keep. */
  readonly #kept = new Map<number, (number | null)[]>();

  constructor(
    private readonly departments: Departments,
    private readonly around: Surroundings,
  ) {}

  add(person: Person): Person {
    this.byId.set(person.id, person);
    this.#index(person, person);
    addTo(this.#byName, matchKey(person.name), person);
    return person;
  }

  draft({ name, jobNumber, email }: Named, departmentId: number | null): Person {
    return this.add({
      id: this.around.draftId(),
      name: name ?? "",
      jobNumber: jobNumber ?? "",
      email: email ?? "",
      phone: "",
      departmentId,
      managerId: null,
      position: "",
      hasLeft: 0,
    });
  }

  keeps(staffId: number, departmentId: number | null): void {
    addTo(this.#kept, staffId, departmentId);
  }

  /** Questions never name people whom the user may not see. */
  isVisible(person: Person): boolean {
    return this.around.covers(person.departmentId);
  }

  withNumber(jobNumber: string | null): Person | undefined {
    return jobNumber ? this.#byNumber.get(matchKey(jobNumber)) : undefined;
  }

  /** A spreadsheet may have dropped the number's leading zeros, which the name makes up for. */
  withOwnNumber(name: string | null, jobNumber: string | null): Person | undefined {
    if (!jobNumber) return undefined;
    const hasIt = (person: Person): boolean => lacksZerosOf(jobNumber, person.jobNumber);
    return this.withNumber(jobNumber) ?? this.withName(name ?? "").find(hasIt);
  }

  withEmail(email: string | null): readonly Person[] {
    return this.#byEmail.get(email ?? "") ?? [];
  }

  withName(name: string): readonly Person[] {
    return this.#byName.get(matchKey(name)) ?? [];
  }

  label(person: Person): string {
    const { name, jobNumber, departmentId, position } = person;
    const place = this.isVisible(person) ? this.departments.path(departmentId) : "";
    const details = [jobNumber, place, position].filter(Boolean).join(", ");
    return details ? `${name} (${details})` : name;
  }

  /** The user of an asset of this department. Null is nobody. */
  find(named: Named, departmentId: number | null, takesLeaver: boolean): Person | null | Fault {
    const cell = named.name ?? "";
    const noted = this.#noteIn(cell);
    if (noted?.saysLeft) {
      this.notedCells.add(cell);
      return this.#notedLeaver({ ...named, name: noted.name }, cell, departmentId, takesLeaver);
    }
    const identified = this.#identified(named, departmentId, noted);
    if (identified instanceof Fault) return identified;
    if (identified?.hasLeft && identified.id > 0 && !takesLeaver) return this.#askAboutLeaver(identified, []) ?? null;
    if (identified) return this.#completed(identified, named);

    const name = noted ? this.#withoutNote(cell, noted, named, departmentId) : this.#oneName(cell);
    if (name instanceof Fault) return name;
    if (name !== cell) return this.find({ ...named, name }, departmentId, takesLeaver);
    const isKnownName = this.withName(name).some(({ id }) => id > 0 || !noted);
    const found = isKnownName ? this.#byNameAlone(named, departmentId) : this.#writtenOtherwise(named, departmentId);
    if (found instanceof Fault) return found;
    const person = found?.hasLeft && !takesLeaver ? this.#askAboutLeaver(found, [SOMEONE_ELSE]) : found;
    if (person === null || person instanceof Fault) return person;
    return person ?? this.#newcomer(named, departmentId);
  }

  /** A stored name is whole as it is, and a list of people is parted first. */
  #noteIn(cell: string): NotedName | undefined {
    const noted = splitNote(cell);
    if (!noted || sharedUsers(noted.name) || this.withName(cell).some(({ id }) => id > 0)) return undefined;
    return noted;
  }

  /** Someone new is added as having left. Stored people are changed only by the staff import. */
  #notedLeaver(named: Named, cell: string, departmentId: number | null, takesLeaver: boolean): Person | null | Fault {
    const answer = takesLeaver ? KEEP : this.around.ask(NOTED_LEAVER, cell);
    if (answer !== KEEP) return answer instanceof Fault ? answer : null;
    const person = this.find(named, departmentId, true);
    if (person && !(person instanceof Fault) && person.id < 0) person.hasLeft = 1;
    return person;
  }

  /** Where the name is a stored person's, the cell stays whole, and `#writtenOtherwise` asks whether it means them. */
  #withoutNote(cell: string, { name, note }: NotedName, named: Named, departmentId: number | null): string | Fault {
    if (this.#namesakes({ ...named, name }, departmentId).some(({ id }) => id > 0)) return cell;
    const answer = this.around.ask(NAME_NOTE, cell);
    if (answer !== ONLY_A_NOTE) return answer instanceof Fault ? answer : cell;
    const firstNote = this.#firstNotes.get(matchKey(name)) ?? note;
    this.#firstNotes.set(matchKey(name), firstNote);
    const isToldApart = matchKey(firstNote) === matchKey(note) || named.jobNumber || named.email;
    const sameness = isToldApart ? SAME : this.around.ask(otherNoteDoubt(cell, `${name} (${firstNote})`), cell);
    if (sameness !== SAME) return sameness instanceof Fault ? sameness : cell;
    this.notedCells.add(cell);
    return name;
  }

  #index(person: Person, { jobNumber, email }: Pick<Named, "jobNumber" | "email">): void {
    if (jobNumber) this.#byNumber.set(matchKey(jobNumber), person);
    if (email) addTo(this.#byEmail, email, person);
  }

  #isAt(person: Person, departmentId: number | null): boolean {
    return person.departmentId === departmentId || (this.#kept.get(person.id)?.includes(departmentId) ?? false);
  }

  /** Whoever keeps assets of the department is known there, wherever they belong. */
  #isKnownAt(person: Person, departmentId: number | null): boolean {
    return this.isVisible(person) || this.#isAt(person, departmentId);
  }

  #identified(
    { name, jobNumber, email }: Named,
    departmentId: number | null,
    noted?: NotedName,
  ): Person | undefined | Fault {
    const hasName = (person: Person): boolean =>
      !name || matchKey(name) === matchKey(person.name) || (!!noted && matchKey(noted.name) === matchKey(person.name));
    const numbered = this.withOwnNumber(name, jobNumber);
    if (numbered) {
      const value = name ?? jobNumber ?? "";
      if (!this.#isKnownAt(numbered, departmentId)) return new Fault("staffOutOfScope", { value });
      if (hasName(numbered)) return numbered;
      return new Fault("otherPerson", { jobNumber: jobNumber ?? "", owner: numbered.name, value });
    }
    // An address may be a whole ward's, so the name must agree.
    const addressed = this.withEmail(email).filter(
      (person) => hasName(person) && !(jobNumber && person.jobNumber) && this.#isKnownAt(person, departmentId),
    );
    if (addressed.length === 1) return addressed[0];
    return name ? undefined : new Fault("unknownJobNumber", { value: jobNumber ?? email ?? "" });
  }

  #oneName(cell: string): string | Fault {
    const isStored = this.withName(cell).some(({ id }) => id > 0);
    const shared = isStored ? undefined : sharedUsers(cell);
    if (!shared) return cell;
    const answer = this.around.ask(shared.doubt, cell);
    if (answer instanceof Fault) return answer;
    if (answer === ONE_NAME) return cell;
    this.sharedCells.add(cell);
    return shared.names[Number(answer) - 1] ?? cell;
  }

  /** Someone who has another job number is someone else, and so is someone new who has another address. */
  #namesakes({ name, jobNumber, email }: Named, departmentId: number | null): Person[] {
    return this.withName(name ?? "").filter(
      (person) =>
        !(jobNumber && person.jobNumber) &&
        !(email && person.email && person.id < 0) &&
        this.#isKnownAt(person, departmentId),
    );
  }

  /** Undefined is none of those who are stored. */
  #byNameAlone(named: Named, departmentId: number | null): Person | undefined | Fault {
    const stored = this.#namesakes(named, departmentId).filter(({ id }) => id > 0);
    if (stored.length === 0) return undefined;
    const here = stored.filter((person) => this.#isAt(person, departmentId));
    const unplaced = stored.filter((person) => departmentId === null || person.departmentId === null);
    const near = here.length > 0 ? here : unplaced;
    const present = near.filter(({ hasLeft }) => !hasLeft);
    const likely = present.length > 0 ? present : near;
    const [first] = likely;
    if (first && likely.length === 1 && !(named.email && first.email)) return first;
    return this.#askWho(named, likely.length > 0 ? likely : stored, departmentId);
  }

  /** The cell may hold a stored person's address or job number, or their name with more: 王芳(财务部), "Lee, Ann". */
  #writtenOtherwise({ name, jobNumber }: Named, departmentId: number | null): Person | undefined | Fault {
    const cell = name ?? "";
    const fits = (person: Person | undefined): person is Person =>
      person !== undefined &&
      person.id > 0 &&
      !(jobNumber && person.jobNumber) &&
      this.#isKnownAt(person, departmentId);
    const [owner, another] = [this.withNumber(cell), ...this.withEmail(cell.toLowerCase())].filter(fits);
    if (owner && !another) return owner;
    const named = namesWithin(cell).flatMap((part) => this.withName(part));
    const offered = [...new Set(named.filter(fits))].slice(0, MAX_NAMESAKES);
    return offered.length === 0 ? undefined : this.#askAmong(cell, offered, true);
  }

  #askWho({ name }: Named, candidates: readonly Person[], departmentId: number | null): Person | undefined | Fault {
    const [only] = candidates;
    const path = this.departments.path(departmentId);
    const cell = path ? `${name} (${path})` : `${name}`;
    if (only && candidates.length === 1) {
      const label = this.label(only);
      // One answer serves all the departments whose assets they keep.
      const doubt = {
        kind: "namesake",
        subject: `${matchKey(name ?? "")} ${only.id}`,
        column: null,
        text: {
          zh: `文件中的“${name}”与员工 ${label} 同名，但部门或邮箱不同。是同一个人吗？`,
          en: `“${name}” has the name of ${label}, but another department or address. Is it the same person?`,
        },
        choices: [{ value: SAME, label: { zh: "是同一个人", en: "The same person" } }, SOMEONE_ELSE],
        likely: SAME,
      };
      const answer = this.around.ask(doubt, cell);
      if (answer instanceof Fault) return answer;
      return answer === SAME ? only : undefined;
    }
    return this.#askAmong(cell, candidates.slice(0, MAX_NAMESAKES), false);
  }

  #askAmong(cell: string, offered: readonly Person[], isFirstLikely: boolean): Person | undefined | Fault {
    const [first] = offered;
    const doubt = {
      kind: "staff",
      subject: matchKey(cell),
      column: null,
      text: { zh: `“${cell}”指的是谁？`, en: `Who is “${cell}”?` },
      choices: [...offered.map((person) => ({ value: answerFor(person), label: this.label(person) })), SOMEONE_ELSE],
      likely: first && isFirstLikely ? answerFor(first) : undefined,
    };
    const answer = this.around.ask(doubt, cell);
    return answer instanceof Fault ? answer : offered.find((person) => answerFor(person) === answer);
  }

  #askAboutLeaver(leaver: Person, more: readonly Choice[]): Person | null | undefined | Fault {
    const label = this.label(leaver);
    const doubt = {
      kind: "leaver",
      subject: `${matchKey(leaver.name)} ${leaver.id}${more.length > 0 ? "" : "#"}`,
      column: null,
      text: { zh: `${label} 已离职。这些资产由谁使用？`, en: `${label} has left. Who has these assets?` },
      choices: [...HOLDERS_AFTER_LEAVING, ...more],
      likely: KEEP,
      once: true,
    };
    const answer = this.around.ask(doubt, leaver.name);
    if (answer instanceof Fault) return answer;
    if (answer === NEW) return undefined;
    return answer === KEEP ? leaver : null;
  }

  /** Within one file, a name is one person, unless job numbers or addresses tell several apart. */
  #newcomer(named: Named, departmentId: number | null): Person | Fault {
    const drafts = this.#namesakes(named, departmentId).filter(({ id }) => id < 0);
    const here = drafts.filter((person) => person.departmentId === departmentId);
    const likely = here.length > 0 ? here : drafts;
    const person = likely.length > 1 ? this.#askWho(named, likely, departmentId) : likely[0];
    if (person instanceof Fault) return person;
    if (!person) {
      const unnumbered = here.find(({ jobNumber, email }) => jobNumber === "" && email === "");
      return unnumbered ? this.#completed(unnumbered, named) : this.draft(named, departmentId);
    }
    if (person.departmentId !== departmentId) this.around.warn("oneKeeper", person.name);
    return this.#completed(person, named);
  }

  /** A later row may give what the first left out. Stored people are changed only by the staff import. */
  #completed(person: Person, { jobNumber, email }: Named): Person {
    if (person.id > 0) return person;
    person.jobNumber ||= jobNumber ?? "";
    person.email ||= email ?? "";
    this.#index(person, { jobNumber, email: this.withEmail(email).includes(person) ? null : email });
    return person;
  }
}
