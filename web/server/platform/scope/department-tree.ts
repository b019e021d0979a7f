import type { Db } from "../db/schema.ts";

export interface DepartmentRow {
  id: number;
  companyId: number;
  /** Null directly under the company. */
  parentId: number | null;
  name: string;
}

/** A company's departments, read once for questions about what is above or below what. */
export class DepartmentTree {
  readonly byId: ReadonlyMap<number, DepartmentRow>;
  readonly #children = new Map<number | null, number[]>();

  constructor(rows: readonly DepartmentRow[]) {
    this.byId = new Map(rows.map((row) => [row.id, row]));
    for (const { id, parentId } of rows) {
      if (!this.#children.get(parentId)?.push(id)) this.#children.set(parentId, [id]);
    }
  }

  static async read(db: Db, companyId: number): Promise<DepartmentTree> {
    return new DepartmentTree(
      await db.selectFrom("departments").selectAll().where("companyId", "=", companyId).execute(),
    );
  }

  /** Those of these departments that exist, and all below them. */
  withDescendants(ids: readonly number[]): number[] {
    const found = new Set(ids.filter((id) => this.byId.has(id)));
    for (const id of found) for (const child of this.#children.get(id) ?? []) found.add(child);
    return [...found];
  }

  /** Those directly under this department, or under the company. */
  children(id: number | null): DepartmentRow[] {
    return (this.#children.get(id) ?? []).flatMap((child) => this.byId.get(child) ?? []);
  }

  /** The names from the top down to this department. */
  path(id: number | null): string[] {
    const row = id === null ? undefined : this.byId.get(id);
    return row ? [...this.path(row.parentId), row.name] : [];
  }
}
