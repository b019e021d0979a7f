import { PATH_SEPARATOR } from "../../../../common/import/fields.ts";
import { Fault } from "../../../../common/import/problems.ts";
import { NAME_LIMIT } from "../../../../common/import/row-reader.ts";
import { MAX_DEPARTMENT_DEPTH } from "../../../../common/organization/departments.ts";
import { matchKey } from "../../../../common/spreadsheet/text.ts";
import type { DepartmentRow } from "../../../platform/scope/department-tree.ts";
import { NEW, type Questions } from "./questions.ts";

export type Department = Omit<DepartmentRow, "companyId">;

const steps = (path: string): string[] => path.split(/[/／\\>＞→]/).flatMap((step) => step.trim() || []);
export const pathKey = (path: string): string => steps(path).map(matchKey).join(PATH_SEPARATOR);

export function addTo<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

/** Finds departments by path, or by the end of one, and drafts those that are missing. */
export class Departments {
  readonly byId = new Map<number, Department>();
  readonly #byPath = new Map<string, number[]>();
  /** Stored departments only: what a file means must not depend on the order of its rows. */
  readonly #byEnding = new Map<string, number[]>();
  readonly #found = new Map<string, number | null | Fault>();

  constructor(
    rows: readonly Department[],
    private readonly companyName: string,
    private readonly questions: Questions,
    private readonly draftId: () => number,
    private readonly inScope: (id: number) => boolean,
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

  /** Null is the company itself. */
  find(text: string): number | null | Fault {
    if (!this.#found.has(text)) this.#found.set(text, this.#resolve(text));
    return this.#found.get(text) ?? null;
  }

  #resolve(text: string): number | null | Fault {
    const names = steps(text);
    if (names.length > MAX_DEPARTMENT_DEPTH)
      return new Fault("outOfRange", { value: text, min: 1, max: MAX_DEPARTMENT_DEPTH });
    const tooLong = names.find((name) => name.length > NAME_LIMIT);
    if (tooLong) return new Fault("tooLong", { length: tooLong.length, limit: NAME_LIMIT });
    const first = matchKey(names[0] ?? "");
    if (first === matchKey(this.companyName) && !this.#byPath.has(first)) names.shift();

    let known: number = 0;
    let parentId: number | null = null;
    for (let length = names.length; length > 0 && known === 0; length--) {
      const found = this.#match(names.slice(0, length).join(PATH_SEPARATOR));
      if (found instanceof Fault) return found;
      if (found !== NEW) [known, parentId] = [length, found];
    }
    for (const name of names.slice(known)) {
      const key = pathKey(`${this.path(parentId)}${PATH_SEPARATOR}${name}`);
      const id: number = this.#byPath.get(key)?.[0] ?? this.draftId();
      if (!this.byId.has(id)) {
        this.byId.set(id, { id, parentId, name });
        addTo(this.#byPath, key, id);
      }
      parentId = id;
    }
    return parentId;
  }

  #match(path: string): number | Fault {
    const key = pathKey(path);
    const stored = this.#byPath.get(key)?.filter((id) => id > 0) ?? [];
    const endings = this.#byEnding.get(key) ?? [];
    // To a user with a scope, a bare name means one of their own departments where it can.
    const own = [stored, endings].map((ids) => ids.filter(this.inScope));
    const ids = [...own, stored, endings.slice(0, 1)].find(({ length }) => length > 0) ?? [];
    const exact = ids.filter((id) => this.path(id) === path);
    if (ids.length <= 1 || exact.length === 1) return exact[0] ?? ids[0] ?? NEW;
    const options = ids.map((id) => ({ id, label: this.path(id) }));
    return this.questions.ask({ subject: "department", key, text: path, options });
  }
}
