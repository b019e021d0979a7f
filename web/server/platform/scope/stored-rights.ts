// The two JSON columns that say what a user may do and see.
import { z } from "zod";
import { Permission } from "../../../common/api/permissions.ts";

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
