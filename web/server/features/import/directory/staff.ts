import { Fault } from "../../../../common/import/problems.ts";
import { matchKey } from "../../../../common/spreadsheet/text.ts";
import type { StaffRow } from "../../organization/tables.ts";
import { addTo, type Departments } from "./departments.ts";
import { NEW, type Questions } from "./questions.ts";

export type Person = Omit<StaffRow, "companyId">;

/** Finds people by job number, then by name within the department, and drafts those that are missing. */
export class Staff {
  readonly byId = new Map<number, Person>();
  readonly #byNumber = new Map<string, Person>();
  readonly #byName = new Map<string, Person[]>();

  constructor(
    private readonly departments: Departments,
    private readonly questions: Questions,
    private readonly draftId: () => number,
    /** Questions never name people whom the user may not see. */
    private readonly isVisible: (person: Person) => boolean,
  ) {}

  add(person: Person): Person {
    this.byId.set(person.id, person);
    if (person.jobNumber) this.#byNumber.set(matchKey(person.jobNumber), person);
    addTo(this.#byName, matchKey(person.name), person);
    return person;
  }

  label({ name, jobNumber, departmentId }: Person): string {
    const details = [jobNumber, this.departments.path(departmentId)].filter(Boolean).join(", ");
    return details ? `${name} (${details})` : name;
  }

  find(name: string | null, jobNumber: string | null, departmentId: number | null): Person | Fault {
    const numbered = jobNumber ? this.#byNumber.get(matchKey(jobNumber)) : undefined;
    if (numbered && !this.isVisible(numbered)) return new Fault("staffOutOfScope", { value: name ?? jobNumber ?? "" });
    if (numbered && name && matchKey(name) !== matchKey(numbered.name)) {
      return new Fault("otherPerson", { jobNumber: jobNumber ?? "", owner: numbered.name, value: name });
    }
    if (numbered) return numbered;
    if (!name) return new Fault("unknownJobNumber", { value: jobNumber ?? "" });

    const named = this.#named(name, jobNumber, departmentId);
    if (named instanceof Fault) return named;
    if (named && named.id < 0 && jobNumber) {
      named.jobNumber = jobNumber;
      this.#byNumber.set(matchKey(jobNumber), named);
    }
    return (
      named ??
      this.add({ id: this.draftId(), name, jobNumber: jobNumber ?? "", departmentId, position: "", hasLeft: 0 })
    );
  }

  #named(name: string, jobNumber: string | null, departmentId: number | null): Person | undefined | Fault {
    // Someone who has another job number is someone else.
    const namesakes = (this.#byName.get(matchKey(name)) ?? []).filter(
      (person) => !(jobNumber && person.jobNumber) && this.isVisible(person),
    );
    const colleagues = namesakes.filter((person) => person.departmentId === departmentId);
    const stored = namesakes.filter(({ id }) => id > 0);
    const unplaced = stored.filter((person) => departmentId === null || person.departmentId === null);
    const likely = colleagues.length > 0 ? colleagues : unplaced;
    if (likely.length === 1) return likely[0];
    // Several drafts differ only by job number, and a row without one cannot say which it means.
    const candidates = likely.length > 0 ? likely : stored;
    if (candidates.length === 0) return undefined;

    const path = this.departments.path(departmentId);
    const options = candidates.map((person) => ({ id: person.id, label: this.label(person) }));
    const text = path ? `${name} (${path})` : name;
    // A namesake in another department is usually someone else.
    const usual = likely.length === 0 ? NEW : undefined;
    const answer = this.questions.ask({ subject: "staff", key: matchKey(text), text, options }, usual);
    return answer instanceof Fault ? answer : this.byId.get(answer);
  }
}
