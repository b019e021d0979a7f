// What a merge does to sub-users. Nobody's scope takes in the remaining department unless that was asked for.
import { AssetScope } from "../../../common/api/permissions.ts";
import type { Message } from "../../../common/language.ts";
import { peopleErrors } from "../../../common/people/actions.ts";
import { SCOPE_NAMES } from "../../../common/sub-users/api.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { scopeRoots } from "../../platform/scope/stored-rights.ts";
import { describeChanges, logActivity } from "../../platform/writes/activity.ts";
import { Authority } from "../accounts/rights.ts";
import type { TreeMerge } from "./merge-tree.ts";

interface User {
  readonly id: number;
  readonly name: string;
}

/** A sub-user whose scope names a department that ends. */
interface NamingUser extends User {
  readonly assetScope: AssetScope;
  /** The departments that their scope starts from. */
  readonly roots: readonly number[];
  /** They do not see a successor yet. */
  readonly needsChoice: boolean;
}

export interface ScopeEffects {
  readonly naming: readonly NamingUser[];
  /** They see a successor, and so all that comes to it. */
  readonly gaining: readonly User[];
}

export async function readScopeEffects(scope: Scope, { before, successors }: TreeMerge): Promise<ScopeEffects> {
  const users = await scope
    .select("users")
    .leftJoin("staff", "staff.id", "users.staffId")
    .select(["users.id", "users.name", "assetScope", "scopeDepartments", "staff.departmentId"])
    .where("isAdmin", "=", 0)
    .where("assetScope", "<>", AssetScope.all)
    .orderBy("users.id")
    .execute();
  const managed = new Set((await (await Authority.of(scope)).users()).map(({ id }) => id));
  const naming: NamingUser[] = [];
  const gaining: User[] = [];
  for (const user of users) {
    const { id, name, assetScope } = user;
    const roots = scopeRoots(user);
    const seen = new Set(before.withDescendants(roots));
    const successorsOfRoots = roots.flatMap((root) => successors.get(root) ?? []);
    const needsChoice = successorsOfRoots.some((successor) => !seen.has(successor));
    if (needsChoice && !managed.has(id)) throw peopleErrors.mergeBeyondOwnRights();
    if (successorsOfRoots.length > 0) naming.push({ id, name, assetScope, roots, needsChoice });
    const gains = [...successors].some(([ending, successor]) => seen.has(successor) && !seen.has(ending));
    if (gains && managed.has(id)) gaining.push({ id, name });
  }
  return { naming, gaining };
}

/** What they saw, as far as it goes on: their other departments, and those that were below one that ends. */
function narrowedRoots({ before, successors, moved }: TreeMerge, roots: readonly number[]): number[] {
  const seen = new Set(before.withDescendants(roots));
  return [...roots.filter((root) => !successors.has(root)), ...moved.map(({ id }) => id).filter((id) => seen.has(id))];
}

export async function saveScopes(
  tx: WriteScope,
  merge: TreeMerge,
  { naming }: ScopeEffects,
  widenedIds: ReadonlySet<number>,
): Promise<void> {
  for (const { id, name, assetScope, roots, needsChoice } of naming) {
    const follows = !needsChoice || widenedIds.has(id);
    const kept = follows ? roots.map((root) => merge.successors.get(root) ?? root) : narrowedRoots(merge, roots);
    const newRoots = [...new Set(kept)].sort((a, b) => a - b);
    // A scope of one's own department follows the person, so only a custom one can stay behind.
    const newScope = follows ? assetScope : AssetScope.custom;
    if (newScope === AssetScope.custom) {
      const scopeDepartments = JSON.stringify(newRoots);
      await tx.update("users").set({ assetScope: newScope, scopeDepartments }).where("id", "=", id).execute();
    }
    const shown = (kind: AssetScope, paths: string[]): Message => ({
      zh: `${SCOPE_NAMES[kind].zh}（${paths.join("、") || "—"}）`,
      en: `${SCOPE_NAMES[kind].en} (${paths.join(", ") || "—"})`,
    });
    const formerPaths = roots.map((root) => merge.before.pathText(root));
    const newPaths = newRoots.map((root) => merge.after.pathText(root));
    const text = describeChanges(
      { zh: `因合并部门修改子用户“${name}”`, en: `A merge changed the sub-user “${name}”` },
      [[{ zh: "授权范围", en: "scope" }, shown(assetScope, formerPaths), shown(newScope, newPaths)]],
    );
    await logActivity(tx, "department.merge", text);
  }
}
