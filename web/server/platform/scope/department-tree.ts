import { addTo } from "../../../common/collections.ts";
import { fold } from "../../../common/fold.ts";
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
  #labels: Map<number, string> | undefined;

  constructor(rows: readonly DepartmentRow[]) {
    this.byId = new Map(rows.map((row) => [row.id, row]));
    for (const { id, parentId } of rows) addTo(this.#children, parentId, id);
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

  /** The same names, as in 苏州工厂/研发一部. Blank for none. */
  pathText(id: number | null): string {
    return this.path(id).join("/");
  }

  /**
   * What to call a department: its name, after as much of its path as tells it from every namesake, as in
   * 苏州工厂/研发一部. Blank for none.
   */
  label(id: number | null): string {
    if (id === null) return "";
    this.#labels ??= this.#labelAll();
    return this.#labels.get(id) ?? "";
  }

  /** Each round puts one more parent before the labels that are still alike. */
  #labelAll(): Map<number, string> {
    const labels = new Map<number, string>();
    let unsettled = [...this.byId.values()].map((row) => ({ id: row.id, label: row.name, above: row.parentId }));
    while (unsettled.length > 0) {
      const keys = unsettled.map(({ label }) => fold(label));
      const uses = new Map<string, number>();
      for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
      const longer: typeof unsettled = [];
      for (const [index, { id, label, above }] of unsettled.entries()) {
        const parent = above === null ? undefined : this.byId.get(above);
        const isUnique = uses.get(keys[index] ?? "") === 1;
        if (isUnique || !parent) labels.set(id, label);
        else longer.push({ id, label: `${parent.name}/${label}`, above: parent.parentId });
      }
      unsettled = longer;
    }
    return labels;
  }
}
