// Departments and classifications as they were at the end of a month, and which of their figures a filter takes.

import { z } from "zod";
import type { Place } from "../../../common/books/ledger.ts";
import { monthAfter } from "../../../common/books/months.ts";
import type { BookAsset, BookFilter } from "../../../common/books/reports.ts";
import { DepartmentTree } from "../../platform/scope/department-tree.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { type BookState, isClosed } from "../assets/book-state.ts";

const named = z.object({ id: z.number(), name: z.string(), parentId: z.number().nullable() });
const formerName = named.extend({ kind: z.enum(["department", "classification"]), month: z.string() });
const storedNames = z.object({
  version: z.literal(1),
  departments: z.array(named),
  classifications: z.array(named),
  /** The first close keeps these for the months before it. Oldest first. */
  former: z.array(formerName).default([]),
});
type Named = z.output<typeof named>;
type FormerName = z.output<typeof formerName>;
type StoredNames = z.output<typeof storedNames>;

type DepartmentNames = Pick<BookAsset, "departmentId" | "departmentPath" | "departmentLabel">;

export class Names {
  readonly tree: DepartmentTree;
  readonly #classifications: ReadonlyMap<number | null, string>;
  readonly #departments = new Map<number | null, DepartmentNames>();

  constructor(readonly stored: StoredNames) {
    this.tree = new DepartmentTree(stored.departments.map((row) => ({ ...row, companyId: 0 })));
    this.#classifications = new Map(stored.classifications.map(({ id, name }) => [id, name]));
  }

  department(id: number | null): DepartmentNames {
    let names = this.#departments.get(id);
    if (!names) {
      names = { departmentId: id, departmentPath: this.tree.pathText(id), departmentLabel: this.tree.label(id) };
      this.#departments.set(id, names);
    }
    return names;
  }

  classification(id: number | null): Pick<BookAsset, "classificationId" | "classificationName"> {
    return { classificationId: id, classificationName: this.#classifications.get(id) ?? "" };
  }

  /** A department and those above it, nearest first. */
  lineage(id: number | null): number[] {
    return id === null ? [] : [id, ...this.lineage(this.tree.byId.get(id)?.parentId ?? null)];
  }
}

/** Of each, the first note from that month on. Without one it is as now or, if deleted, as it was last. */
function asOf(month: string, live: readonly Named[], notes: readonly (Named & { month: string })[]): Named[] {
  const byId = new Map<number, Named>();
  const earlier = notes.filter((note) => note.month < month);
  const later = notes.filter((note) => note.month >= month).reverse();
  for (const { id, name, parentId } of [...earlier, ...live, ...later]) byId.set(id, { id, name, parentId });
  return [...byId.values()];
}

function namesIn(month: string, { departments, classifications, former }: Omit<StoredNames, "version">): Names {
  const notesOf = (kind: FormerName["kind"]): FormerName[] => former.filter((note) => note.kind === kind);
  return new Names({
    version: 1,
    departments: asOf(month, departments, notesOf("department")),
    classifications: asOf(month, classifications, notesOf("classification")),
    former: former.filter((note) => note.month < month),
  });
}

export async function readNames(scope: Scope, state: BookState, month: string): Promise<Names> {
  if (isClosed(state, month)) {
    const closed = scope.select("closedMonths").select("names").where("month", ">=", month).orderBy("month").limit(1);
    return namesIn(month, storedNames.parse(JSON.parse((await closed.executeTakeFirstOrThrow()).names)));
  }
  const notes = scope.select("formerNames").select(["id", "kind", "month", "name", "parentId"]);
  const classifications = await scope.select("classifications").select(["id", "name"]).execute();
  return namesIn(month, {
    departments: await scope.select("departments").selectAll().execute(),
    classifications: classifications.map((row) => ({ ...row, parentId: null })),
    former: await notes.orderBy("month").execute(),
  });
}

type Test = (place: Place) => boolean;

/** The user's departments are today's. The filter's are those below it in that month. */
function testOf(scope: Scope, filter: BookFilter, names: Names): Test {
  const { exactDept, assetClassify, noClassify } = filter;
  const top = filter.affiliatedDept && filter.affiliatedDept !== scope.companyId ? filter.affiliatedDept : null;
  const below = top === null ? undefined : names.tree.withDescendants([top]);
  const chosen = exactDept ? new Set([top]) : below && new Set<number | null>(below);
  return ({ departmentId, classificationId }) =>
    scope.coversDepartment(departmentId) &&
    (chosen?.has(departmentId) ?? true) &&
    (noClassify ? classificationId === null : !assetClassify || classificationId === assetClassify);
}

/** What a report of some months shows. */
export interface View {
  readonly names: Names;
  readonly takes: Test;
  /** The opening figures are the closing ones of the month before, even if a department has moved since. */
  readonly takesOpening: Test;
}

export async function readView(
  scope: Scope,
  state: BookState,
  filter: BookFilter,
  from: string,
  to: string,
): Promise<View> {
  const names = await readNames(scope, state, to);
  const followsTree = Boolean(filter.affiliatedDept) && !filter.exactDept;
  const namesBefore = followsTree ? await readNames(scope, state, monthAfter(from, -1)) : names;
  return { names, takes: testOf(scope, filter, names), takesOpening: testOf(scope, filter, namesBefore) };
}
