// Which stored person each row of a staff sheet describes. Here two rows are two people, so nobody is matched twice.

import { addTo } from "../../../../common/collections.ts";
import { Fault } from "../../../../common/import/problems.ts";
import { matchKey } from "../../../../common/spreadsheet/text.ts";
import { eachInSlices } from "../../../platform/work/slices.ts";
import type { Directory } from "../directory/index.ts";
import { MAX_NAMESAKES, type Person, SAME, SOMEONE_ELSE } from "../directory/staff.ts";
import { NEW } from "../directory/surroundings.ts";
import { type Entry, isAccepted, refuse } from "./entries.ts";

const nameOf = ({ given }: Entry): string => given.name ?? "";
const hasName = (entry: Entry, person: Person): boolean => matchKey(nameOf(entry)) === matchKey(person.name);

/** From a row to the id of the person whom it is known to describe, as a directory's entry is after its first sync. */
export type KnownPeople = ReadonlyMap<number, number>;

type Likeness = (entry: Entry, person: Person) => boolean;

/** What may show that a row and a namesake are one, the surest first. */
const SAME_CONTACT: Likeness[] = [
  ({ given }, person) => !!given.email && given.email === person.email,
  ({ given }, person) => !!given.phone && given.phone === person.phone,
];
const SAME_PLACE: Likeness[] = [
  (entry, person) => isBeside(entry, person) && (entry.given.position ?? "") === person.position,
  isBeside,
  (entry, person) =>
    (entry.departmentId === undefined || person.departmentId === null) && !differInEmail(entry, person),
];

function differInEmail({ given }: Entry, person: Person): boolean {
  return !!given.email && person.email !== "" && given.email !== person.email;
}

function isBeside(entry: Entry, person: Person): boolean {
  return entry.departmentId === person.departmentId && !differInEmail(entry, person);
}

/** Someone who has another job number is someone else. */
const couldBe = ({ given }: Entry, person: Person): boolean => !(given.jobNumber && person.jobNumber);

export class Matching {
  /** From a stored person to the row that describes them. */
  readonly #rowOf = new Map<number, number>();

  readonly #likenesses: readonly Likeness[];

  /** In a workbook of refused rows, a namesake in the same place may well be one whom the first file has just added. */
  constructor(
    private readonly directory: Directory,
    isRefusedRows: boolean,
  ) {
    this.#likenesses = isRefusedRows ? SAME_CONTACT : [...SAME_CONTACT, ...SAME_PLACE];
  }

  /** Sets `before`, or refuses, or leaves the row to be someone new. */
  async match(entries: readonly Entry[], known: KnownPeople): Promise<void> {
    const byName = new Map<string, Entry[]>();
    await eachInSlices(entries, (entry) => this.#byId(entry, known.get(entry.given.row)));
    await eachInSlices(entries, (entry) => this.#byNumber(entry));
    await eachInSlices(entries, (entry) => {
      if (!entry.before) addTo(byName, matchKey(nameOf(entry)), entry);
    });
    await eachInSlices(byName.values(), (namesakes) => this.#byLikeness(namesakes));
    await eachInSlices(entries, (entry) => this.#byEmail(entry));
    await eachInSlices(byName.values(), (namesakes) => this.#askAboutRest(namesakes));
  }

  #take(entry: Entry, person: Person): void {
    const row = this.#rowOf.get(person.id);
    if (row !== undefined) {
      refuse(entry, "name", new Fault("repeatedPerson", { value: person.name, row }));
      return;
    }
    entry.before = person;
    this.#rowOf.set(person.id, entry.given.row);
  }

  #free(people: readonly Person[]): Person[] {
    return people.filter((person) => !this.#rowOf.has(person.id) && this.directory.staff.isVisible(person));
  }

  #byId(entry: Entry, id = 0): void {
    const person = this.directory.staff.byId.get(id);
    if (!person) return;
    this.#take(entry, person);
    // Only someone without a job number is given the row's.
    const owner = person.jobNumber ? undefined : this.directory.staff.withNumber(entry.given.jobNumber ?? null);
    if (owner) refuse(entry, "jobNumber", new Fault("jobNumberOfOther", { value: owner.jobNumber, name: owner.name }));
  }

  /** A row that is refused already still takes its person, so that no namesake's row overwrites them. */
  #byNumber(entry: Entry): void {
    if (entry.before) return;
    const person = this.directory.staff.withOwnNumber(entry.given.name, entry.given.jobNumber ?? null);
    if (!person) return;
    if (!this.directory.staff.isVisible(person)) {
      refuse(entry, "jobNumber", new Fault("staffOutOfScope", { value: nameOf(entry) }));
      return;
    }
    this.#take(entry, person);
    if (isAccepted(entry) && !hasName(entry, person))
      this.#askAboutName(entry, person, entry.given.jobNumber ?? "", false);
  }

  /** The address of someone with another name: they were renamed, or the two share it. */
  #byEmail(entry: Entry): void {
    if (!isAccepted(entry) || entry.before) return;
    const owners = this.directory.staff.withEmail(entry.given.email ?? null);
    if (owners.length > 1) return;
    const [person] = this.#free(owners).filter((owner) => couldBe(entry, owner) && !hasName(entry, owner));
    if (person && this.#askAboutName(entry, person, person.email, true)) this.#take(entry, person);
  }

  #askAboutName(entry: Entry, person: Person, mark: string, mayBeOther: boolean): boolean {
    const name = nameOf(entry);
    const label = this.directory.staff.label(person);
    const renamed = {
      value: SAME,
      label: { zh: `是同一个人，改名为“${name}”`, en: `The same person: rename them “${name}”` },
    };
    const doubt = {
      kind: "renamed",
      subject: `${matchKey(mark)} ${matchKey(name)}`,
      column: null,
      text: {
        zh: `“${mark}”属于 ${label}，而文件中写的是“${name}”。`,
        en: `“${mark}” belongs to ${label}, but the file names “${name}”.`,
      },
      choices: mayBeOther ? [renamed, SOMEONE_ELSE] : [renamed],
      once: true,
    };
    this.directory.row = entry.given.row;
    const answer = this.directory.ask(doubt, name);
    if (answer instanceof Fault) refuse(entry, "name", answer);
    return answer === SAME;
  }

  /** A likeness decides only where it pairs one row with one person. */
  #byLikeness(namesakes: readonly Entry[]): void {
    const stored = this.directory.staff.withName(nameOf(namesakes[0] as Entry));
    if (stored.length > MAX_NAMESAKES || namesakes.length > MAX_NAMESAKES) return;
    for (const isLike of this.#likenesses) {
      const free = this.#free(stored);
      const pairs = namesakes
        .filter((entry) => !entry.before)
        .flatMap((entry) =>
          free.flatMap((person) => (couldBe(entry, person) && isLike(entry, person) ? [{ entry, person }] : [])),
        );
      for (const pair of pairs) {
        const hasRival = pairs.some(
          (other) => other !== pair && (other.entry === pair.entry || other.person === pair.person),
        );
        if (!hasRival) this.#take(pair.entry, pair.person);
      }
    }
  }

  #askAboutRest(namesakes: readonly Entry[]): void {
    const stored = this.directory.staff.withName(nameOf(namesakes[0] as Entry));
    const free = this.#free(stored).slice(0, MAX_NAMESAKES);
    const seen = new Map<string, number>();
    for (const entry of namesakes) {
      const { jobNumber, email } = entry.given;
      const path = this.directory.departments.path(entry.departmentId ?? null);
      const details = [jobNumber, email, path].filter(Boolean).join(", ");
      const described = details ? `${nameOf(entry)} (${details})` : nameOf(entry);
      const place = (seen.get(described) ?? 0) + 1;
      seen.set(described, place);
      if (entry.before || !isAccepted(entry)) continue;

      this.directory.row = entry.given.row;
      const cell = place > 1 ? `${described} #${place}` : described;
      const candidates = free.filter((person) => couldBe(entry, person));
      if (candidates.length > 0) this.#askWho(entry, cell, candidates);
      else if (place > 1) this.#askAboutRepeat(entry, described);
    }
  }

  #askWho(entry: Entry, cell: string, candidates: readonly Person[]): void {
    const { staff } = this.directory;
    const isAlone = candidates.length === 1;
    const answerOf = ({ id }: Person): string => (isAlone ? SAME : String(id));
    const choices = candidates.map((person) => ({
      value: answerOf(person),
      label: { zh: `是 ${staff.label(person)}，更新其信息`, en: `${staff.label(person)}: update them` },
    }));
    const doubt = {
      kind: isAlone ? "namesake" : "staff",
      subject: matchKey(cell),
      column: null,
      text: {
        zh: `已有同名员工。“${cell}”是已有的员工，还是另一个人？`,
        en: `Someone on the staff has this name. Is “${cell}” that person, or someone else?`,
      },
      choices: [...choices, SOMEONE_ELSE],
      likely: isAlone ? SAME : undefined,
      once: true,
    };
    const answer = this.directory.ask(doubt, cell);
    const person = candidates.find((each) => answerOf(each) === answer);
    if (answer instanceof Fault) refuse(entry, "name", answer);
    else if (person) this.#take(entry, person);
  }

  #askAboutRepeat(entry: Entry, described: string): void {
    const doubt = {
      kind: "repeatedName",
      subject: matchKey(described),
      column: null,
      text: {
        zh: `“${described}”在文件中出现不止一次，且没有工号可以区分。是不同的人吗？`,
        en: `“${described}” is on several rows, with no job number to tell them apart. Are they different people?`,
      },
      choices: [{ value: NEW, label: { zh: "是不同的人，分别新建", en: "Different people: add each" } }],
    };
    const answer = this.directory.ask(doubt, described);
    if (answer instanceof Fault) refuse(entry, "name", answer);
  }
}
