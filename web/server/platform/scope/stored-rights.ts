// The two JSON columns that say what a user may do and see.
import { z } from "zod";
import { AssetScope, Permission } from "../../../common/api/permissions.ts";

const permissions = z.array(z.enum(Permission));
const departmentIds = z.array(z.int());

/** A role's `permissions`. A user without a role has none. */
export function readPermissions(json: string | null | undefined): Permission[] {
  return json ? permissions.parse(JSON.parse(json)) : [];
}

/** A user's `scopeDepartments`. */
export function readScopeDepartments(json: string): number[] {
  return departmentIds.parse(JSON.parse(json));
}

interface ScopedUser {
  readonly assetScope: AssetScope;
  readonly scopeDepartments: string;
  /** Of the user's staff member. */
  readonly departmentId: number | null;
}

/** For a user who does not see all assets: the departments that they see, with all below them. 0 is no department's id. */
export function scopeRoots({ assetScope, scopeDepartments, departmentId }: ScopedUser): number[] {
  return assetScope === AssetScope.custom ? readScopeDepartments(scopeDepartments) : [departmentId ?? 0];
}
