// Departments and places are trees. The home page sums them at the highest level at which they part ways.
// Until they are named, they go by their id's distance from the company's first, which is quicker to look up.
import { sql } from "kysely";
import type { Grouping } from "../../../common/dashboard/breakdown.ts";
import { keptUntilChanged } from "../../platform/scope/kept.ts";
import type { Scope } from "../../platform/scope/scope.ts";

interface Tree {
  readonly parents: Map<number, number>;
  /** A merged place's assets may still be on their way to the one that it has become. */
  readonly mergedInto: Map<number, number>;
}

/** One JSON text is far quicker to carry than thousands of rows. */
async function linksOf(scope: Scope, table: "departments" | "places", column: string): Promise<Map<number, number>> {
  const first = sql.lit(scope.firstId);
  const pair = sql`'[' || (id - ${first}) || ',' || (${sql.ref(column)} - ${first}) || ']'`;
  const { pairs } = await scope
    .select(table as "places")
    .select(sql<string | null>`string_agg(${pair}, ',')`.as("pairs"))
    .where(sql.ref(column), "is not", null)
    .executeTakeFirstOrThrow();
  return new Map(JSON.parse(`[${pairs ?? ""}]`));
}

async function departmentLinks(scope: Scope): Promise<Tree> {
  return { parents: await linksOf(scope, "departments", "parentId"), mergedInto: new Map() };
}

const placeLinks = keptUntilChanged<Tree>(
  "places",
  sql`id || ' ' || coalesce("parentId", 0) || ' ' || coalesce("mergedInto", 0)`,
  async (scope) => ({
    parents: await linksOf(scope, "places", "parentId"),
    mergedInto: await linksOf(scope, "places", "mergedInto"),
  }),
);

/** The one just below `above` on the way down to this id, or `above` if it is that one. Undefined is above the top. */
function stepTowards(id: number, above: number | undefined, { parents, mergedInto }: Tree): number {
  let at = mergedInto.get(id) ?? id;
  if (at === above) return at;
  for (let parent = parents.get(at); parent !== undefined && parent !== above; parent = parents.get(at)) at = parent;
  return at;
}

/** From each of these ids to the group that it counts in. Empty for a grouping that is no tree. */
export async function topGroupsOf(
  scope: Scope,
  by: Grouping,
  ids: readonly number[],
): Promise<Map<number, number | undefined>> {
  if (by !== "department" && by !== "place") return new Map();
  const tree = await (by === "place" ? placeLinks(scope) : departmentLinks(scope));
  let groups = ids.map((id) => stepTowards(id, undefined, tree));
  while (groups.length > 0 && groups.every((group) => group === groups[0])) {
    const [above] = groups;
    const lower = ids.map((id) => stepTowards(id, above, tree));
    // Some assets are at that very place.
    if (lower.some((group) => group === above)) break;
    groups = lower;
  }
  return new Map(ids.map((id, index) => [id, groups[index]]));
}

export async function namesOf(
  scope: Scope,
  by: Grouping,
  keys: readonly number[],
): Promise<Map<number | null, string>> {
  if (by === "purchaseYear") return new Map(keys.map((year) => [year, String(year)]));
  if (by === "department") {
    const tree = await scope.departmentTree();
    return new Map(keys.map((id) => [id, tree.label(id)]));
  }
  const all =
    by === "place"
      ? scope.select("places").select(["id", "path as name"]).where(scope.among("id", keys))
      : scope.select("classifications").select(["id", "name"]).where(scope.among("id", keys));
  return new Map((await all.execute()).map(({ id, name }) => [id, name]));
}
