// The company's departments, staff and classifications as an import sees them: the stored ones, and drafts of those
// that it would add. A draft has a negative id until `save`.

import { allows, Permission } from "../../../../common/api/permissions.ts";
import { batchesOf } from "../../../../common/batches.ts";
import type { Parameter } from "../../../../common/classifications/api.ts";
import { readStoredParameters } from "../../../../common/classifications/api.ts";
import type { Additions } from "../../../../common/import/api.ts";
import { importErrors } from "../../../../common/import/errors.ts";
import { Fault, Warnings } from "../../../../common/import/problems.ts";
import { type Answers, type Doubt, Questions } from "../../../../common/import/questions.ts";
import { LIMITS } from "../../../../common/limits.ts";
import { matchKey } from "../../../../common/spreadsheet/text.ts";
import { readNamesVersion } from "../../../platform/scope/names-version.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { giveWay } from "../../../platform/work/slices.ts";
import { deletedAmong } from "../../assets/checks.ts";
import { type References, realId } from "../references.ts";
import { type Department, Departments } from "./departments.ts";
import { type Named, type Person, Staff } from "./staff.ts";
import { NEW, type Surroundings } from "./surroundings.ts";

const SHOWN_NAMES = 200;

/** Who keeps assets of a department that is not their own. */
function keptElsewhere(scope: Scope): Promise<{ staffId: number; departmentId: number | null }[]> {
  return scope
    .assets()
    .innerJoin("staff", "staff.id", "assets.staffId")
    .select(["staff.id as staffId", "assets.departmentId"])
    .whereRef("assets.departmentId", "<>", "staff.departmentId")
    .distinct()
    .execute();
}

export class Directory implements Surroundings {
  readonly questions: Questions;
  readonly warnings = new Warnings();
  readonly departments: Departments;
  readonly staff: Staff;
  readonly classifications = new Map<number, string>();
  /** Of the assets that rows are parts of, or were. */
  readonly assetCodes = new Map<number | null, string>();
  /** By classification. */
  readonly parameters = new Map<number, Parameter[]>();
  readonly #classificationIds = new Map<string, number>();
  /** What accepted rows refer to. A draft made for a row that was then refused is not among them. */
  readonly #used = new Set<number>();
  readonly #scopeIds: Set<number> | null;
  draftCount = 0;
  /** The row that is being planned. */
  row = 0;

  private constructor(
    private readonly scope: Scope,
    departments: readonly Department[],
    answers: Answers | undefined,
    /** From before the people were read. */
    readonly namesVersion: number,
  ) {
    this.#scopeIds = scope.actor.departments && new Set(scope.actor.departments);
    this.questions = new Questions(answers);
    this.departments = new Departments(departments, scope.actor.companyName, this);
    this.staff = new Staff(this.departments, this);
  }

  static async read(scope: Scope, answers?: Answers): Promise<Directory> {
    const departments = await scope.select("departments").selectAll().execute();
    const directory = new Directory(scope, departments, answers, await readNamesVersion(scope));
    for (const batch of batchesOf(await scope.select("staff").selectAll().orderBy("id").execute(), 5000)) {
      for (const person of batch) directory.staff.add(person);
      await giveWay();
    }
    for (const { staffId, departmentId } of await keptElsewhere(scope)) directory.staff.keeps(staffId, departmentId);
    for (const { id, name, parameters } of await scope.select("classifications").selectAll().execute()) {
      directory.parameters.set(id, readStoredParameters(parameters));
      directory.classifications.set(id, name);
      directory.#classificationIds.set(matchKey(name), id);
    }
    return directory;
  }

  draftId(): number {
    if (this.draftCount >= LIMITS.importedNames) throw importErrors.tooManyNewNames({ limit: LIMITS.importedNames });
    return -++this.draftCount;
  }

  ask(doubt: Doubt, cell: string): string | Fault {
    // Remembered, "someone new" would add another with every file.
    const given = this.questions.given(doubt.kind, doubt.subject) ?? this.questions.given(doubt.kind, "");
    return this.questions.ask(given === NEW ? { ...doubt, once: true } : doubt, this.row, cell);
  }

  warn(kind: "oneKeeper", value: string): void {
    this.warnings.add(kind, this.row, null, { value });
  }

  /** A draft is in scope when it would hang below a department that is. */
  covers(departmentId: number | null): boolean {
    const ids = this.#scopeIds;
    return !ids || this.departments.line(departmentId).some(({ id }) => ids.has(id));
  }

  /** Where a user with one department puts assets that name none. */
  get homeDepartment(): number | null {
    const tops = [...(this.#scopeIds ?? [])].filter(
      (id) => !this.covers(this.departments.byId.get(id)?.parentId ?? null),
    );
    return tops.length === 1 ? (tops[0] ?? null) : null;
  }

  department(text: string): number | null | Fault {
    const id = this.departments.find(text);
    if (id instanceof Fault) return id;
    if (!this.covers(id)) return new Fault("departmentOutOfScope", { value: text });
    return this.#mayUse(id ?? 0, Permission.organization, text) ?? id;
  }

  /** Null is nobody. */
  person(named: Named, departmentId: number | null, takesLeaver: boolean): Person | null | Fault {
    const person = this.staff.find(named, departmentId, takesLeaver);
    if (person === null || person instanceof Fault) return person;
    return this.#mayUse(person.id, Permission.organization, person.name) ?? person;
  }

  classification(name: string): number | Fault {
    const key = matchKey(name);
    const id = this.#classificationIds.get(key) ?? this.draftId();
    if (!this.classifications.has(id)) {
      this.classifications.set(id, name);
      this.#classificationIds.set(key, id);
    }
    return this.#mayUse(id, Permission.classifications, name) ?? id;
  }

  use({ departmentId, staffId, classificationId }: References): void {
    if (classificationId) this.#used.add(classificationId);
    if (staffId && !this.#used.has(staffId)) {
      this.#used.add(staffId);
      if (staffId < 0) this.use({ departmentId: this.staff.byId.get(staffId)?.departmentId });
    }
    if (departmentId && !this.#used.has(departmentId)) {
      for (const { id } of this.departments.line(departmentId)) this.#used.add(id);
    }
  }

  additions(): Additions {
    const describe = <T>(table: Map<number, T>, label: (row: T) => string): Additions["staff"] => {
      const drafts = this.#drafts(table);
      return { count: drafts.length, names: drafts.slice(0, SHOWN_NAMES).map(([, row]) => label(row)) };
    };
    return {
      departments: describe(this.departments.byId, ({ id }) => this.departments.path(id)),
      staff: describe(this.staff.byId, (person) => this.staff.label(person)),
      classifications: describe(this.classifications, (name) => name),
    };
  }

  /** Adds the drafts under `draftCount` ids from `firstId`, unless the directory has changed under them. */
  async save(tx: WriteScope, firstId: number): Promise<void> {
    const real = (id: number | null): number | null => id && realId(id, firstId);
    const departments = this.#drafts(this.departments.byId).map(([, row]) => row);
    const staff = this.#drafts(this.staff.byId).map(([, row]) => row);
    const classifications = this.#drafts(this.classifications);
    await this.#refuseIfOvertaken(tx, departments, staff, classifications);
    await tx.insert(
      "departments",
      departments.map(({ id, name, parentId }) => ({ id: realId(id, firstId), name, parentId: real(parentId) })),
    );
    await tx.insert(
      "staff",
      staff.map((row) => ({
        ...row,
        id: realId(row.id, firstId),
        departmentId: real(row.departmentId),
        managerId: real(row.managerId),
      })),
    );
    await tx.insert(
      "classifications",
      classifications.map(([id, name]) => ({
        id: realId(id, firstId),
        name,
        parameters: "[]",
        depreciationMethod: null,
      })),
    );
  }

  async #refuseIfOvertaken(
    tx: WriteScope,
    departments: readonly Department[],
    staff: readonly Person[],
    classifications: readonly [number, string][],
  ): Promise<void> {
    const storedIds = [...this.#used].filter((id) => id > 0);
    const placeOf = ({ parentId, name }: Department): string => `${parentId} ${matchKey(name)}`;
    const takenPlaces = new Set((await tx.select("departments").selectAll().execute()).map(placeOf));
    const storedClassifications = await tx.select("classifications").select("name").execute();
    const takenNames = new Set(storedClassifications.map(({ name }) => matchKey(name)));
    const jobNumbers = staff.flatMap(({ jobNumber }) => jobNumber || []);
    const numberOwners = tx.select("staff").select("id").where(tx.among("jobNumber", jobNumbers));
    const isOvertaken =
      (await deletedAmong(tx, storedIds)).size > 0 ||
      departments.some((department) => takenPlaces.has(placeOf(department))) ||
      classifications.some(([, name]) => takenNames.has(matchKey(name))) ||
      (await numberOwners.limit(1).executeTakeFirst()) !== undefined;
    if (isOvertaken) throw importErrors.importOvertaken();
  }

  #drafts<T>(table: Map<number, T>): [number, T][] {
    return [...table].filter(([id]) => id < 0 && this.#used.has(id));
  }

  #mayUse(id: number, permission: Permission, value: string): Fault | undefined {
    return id < 0 && !allows(this.scope.actor, [permission]) ? new Fault("mayNotCreate", { value }) : undefined;
  }
}
