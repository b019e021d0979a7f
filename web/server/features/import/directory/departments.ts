import { addTo } from "../../../../common/collections.ts";
import { PATH_SEPARATOR } from "../../../../common/import/fields.ts";
import { Fault } from "../../../../common/import/problems.ts";
import type { Doubt } from "../../../../common/import/questions.ts";
import { NAME_LIMIT } from "../../../../common/import/row-reader.ts";
import { LIMITS } from "../../../../common/limits.ts";
import { departmentErrors, MAX_DEPARTMENT_DEPTH } from "../../../../common/organization/departments.ts";
import { matchKey } from "../../../../common/spreadsheet/text.ts";
import type { DepartmentRow } from "../../../platform/scope/department-tree.ts";
import { DASHED_PATH, withLevelsParted } from "./dashed-paths.ts";
import { ONE_NAME, PATH, sharedDepartments } from "./shared-cells.ts";
import { NEW, NONE_OF_THESE, type Surroundings } from "./surroundings.ts";

export type Department = Omit<DepartmentRow, "companyId">;

const steps = (path: string): string[] => path.split(/[/／\\>＞→]/).flatMap((step) => step.trim() || []);
export const pathKey = (path: string): string => steps(path).map(matchKey).join(PATH_SEPARATOR);

type Ask = (doubt: Doubt) => string | Fault;

const tooDeep = (cell: string): Fault =>
  new Fault("tooDeep", { value: cell.slice(0, 80), limit: MAX_DEPARTMENT_DEPTH });

/** What a cell stands for. The questions are asked again for each row, so that they count their rows. */
interface Found {
  readonly id: number | null | Fault;
  readonly doubts: readonly Doubt[];
}

/** Finds departments by path, or by the end of one, and drafts those that are missing. */
export class Departments {
  readonly byId = new Map<number, Department>();
  readonly #byPath = new Map<string, number[]>();
  /** Stored departments only: what a file means must not depend on the order of its rows. */
  readonly #byEnding = new Map<string, number[]>();
  readonly #found = new Map<string, Found>();
  /** The paths that the file names. Undefined where its paths are beyond doubt. */
  #inFile: ReadonlySet<string> | undefined;
  /** The cells that list several departments, of which one was chosen. */
  readonly sharedCells = new Set<string>();

  constructor(
    rows: readonly Department[],
    private readonly companyName: string,
    private readonly around: Surroundings,
  ) {
    for (const row of rows) this.byId.set(row.id, row);
    for (const { id } of rows) {
      const keys = pathKey(this.path(id)).split(PATH_SEPARATOR);
      addTo(this.#byPath, keys.join(PATH_SEPARATOR), id);
      for (let start = 1; start < keys.length; start++)
        addTo(this.#byEnding, keys.slice(start).join(PATH_SEPARATOR), id);
    }
  }

  /** The department and those above it, from the top. */
  line(id: number | null): Department[] {
    const row = id === null ? undefined : this.byId.get(id);
    return row ? [...this.line(row.parentId), row] : [];
  }

  path(id: number | null): string {
    return this.line(id)
      .map(({ name }) => name)
      .join(PATH_SEPARATOR);
  }

  /** From now on, a cell that may list several departments is asked about. `cells` are all that the file has. */
  doubtPaths(cells: readonly string[]): void {
    this.#inFile = new Set(cells.map(pathKey));
  }

  /** Null is the company itself. */
  find(cell: string): number | null | Fault {
    const known = this.#found.get(cell);
    if (known) {
      for (const doubt of known.doubts) this.around.ask(doubt, cell);
      return known.id;
    }
    const doubts: Doubt[] = [];
    const id = this.#resolve(cell, (doubt) => {
      doubts.push(doubt);
      return this.around.ask(doubt, cell);
    });
    this.#found.set(cell, { id, doubts });
    return id;
  }

  /** Whether a stored department has this path from the top. */
  isWholePath(path: string): boolean {
    return (this.#byPath.get(pathKey(path)) ?? []).some((id) => id > 0);
  }

  /** The stored department that a path most likely means. It asks nothing, and drafts nothing. */
  storedAs(path: string): number | null {
    const key = pathKey(path);
    return this.#byPath.get(key)?.[0] ?? this.#byEnding.get(key)?.[0] ?? null;
  }

  #isStored(path: string): boolean {
    return this.#byEnding.has(pathKey(path)) || this.isWholePath(path);
  }

  /** The names in a cell, from the top. */
  #namesIn(cell: string, ask: Ask): string[] | Fault {
    const names = steps(cell);
    if (names.length > MAX_DEPARTMENT_DEPTH) return tooDeep(cell);
    const inFile = this.#inFile;
    if (!inFile || this.#isStored(cell)) return names;
    const isKnown = (path: string): boolean => inFile.has(pathKey(path)) || this.#isStored(path);
    const shared = sharedDepartments(cell, isKnown);
    if (!shared) return this.#levelsIn(names, isKnown, ask);
    const answer = ask(shared.doubt);
    if (answer instanceof Fault) return answer;
    if (answer === PATH) return names;
    if (answer === ONE_NAME) return shared.doubt.choices.some(({ value }) => value === PATH) ? [cell] : names;
    this.sharedCells.add(cell);
    return steps(shared.names[Number(answer) - 1] ?? "");
  }

  /** The same names, or more of them where dashes part levels. */
  #levelsIn(names: string[], isKnown: (path: string) => boolean, ask: Ask): string[] | Fault {
    const levels = withLevelsParted(names, isKnown, (path) => this.#isStored(path));
    if (levels.length === names.length || this.#isStored(levels.join(PATH_SEPARATOR))) return levels;
    const answer = ask(DASHED_PATH);
    if (answer instanceof Fault) return answer;
    return answer === PATH ? levels : names;
  }

  #resolve(cell: string, ask: Ask): number | null | Fault {
    const names = this.#namesIn(cell, ask);
    if (names instanceof Fault) return names;
    const tooLong = names.find((name) => name.length > NAME_LIMIT);
    if (tooLong) return new Fault("tooLong", { length: tooLong.length, limit: NAME_LIMIT });
    const first = matchKey(names[0] ?? "");
    if (first === matchKey(this.companyName) && !this.#byPath.has(first)) names.shift();

    // The longest beginning of the path that is stored.
    let parentId: number | null = null;
    let known = names.length;
    for (; known > 0; known--) {
      const found = this.#match(names.slice(0, known).join(PATH_SEPARATOR), ask);
      if (found instanceof Fault) return found;
      parentId = found;
      if (found !== null) break;
    }
    if (this.line(parentId).length + names.length - known > MAX_DEPARTMENT_DEPTH) return tooDeep(cell);
    for (const name of names.slice(known)) parentId = this.#draft(name, parentId);
    return parentId;
  }

  #draft(name: string, parentId: number | null): number {
    const key = pathKey(`${this.path(parentId)}${PATH_SEPARATOR}${name}`);
    const id = this.#byPath.get(key)?.[0] ?? this.around.draftId();
    if (!this.byId.has(id)) {
      if (this.byId.size >= LIMITS.departments)
        throw departmentErrors.tooManyDepartments({ limit: LIMITS.departments });
      this.byId.set(id, { id, parentId, name });
      addTo(this.#byPath, key, id);
    }
    return id;
  }

  /** The stored department that has this path, or whose path ends with it. */
  #match(path: string, ask: Ask): number | null | Fault {
    const key = pathKey(path);
    const stored = this.#byPath.get(key)?.filter((id) => id > 0) ?? [];
    const endings = this.#byEnding.get(key) ?? [];
    // To a user with a scope, a bare name means one of their own departments where it can.
    const own = [stored, endings].map((ids) => ids.filter((id) => this.around.covers(id)));
    const ids = [...own, stored, endings.slice(0, 1)].find(({ length }) => length > 0) ?? [];
    const exact = ids.filter((id) => this.path(id) === path);
    if (ids.length <= 1 || exact.length === 1) return exact[0] ?? ids[0] ?? null;
    const answer = ask({
      kind: "department",
      subject: key,
      column: null,
      text: { zh: `“${path}”指的是哪个部门？`, en: `Which department is “${path}”?` },
      choices: [...ids.map((id) => ({ value: String(id), label: this.path(id) })), NONE_OF_THESE],
    });
    if (answer instanceof Fault) return answer;
    return answer === NEW ? null : Number(answer);
  }
}
