// A user can give others only rights that they have themselves. Nor can they change a user who has more rights:
// by setting that user's password they would gain them.

import { apiErrors } from "../../../common/api/errors.ts";
import { AssetScope } from "../../../common/api/permissions.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { readPermissions, readScopeDepartments } from "../../platform/scope/stored-rights.ts";
import type { RoleRow, UserRow } from "./tables.ts";

/** A sub-user's rights, with the department of the person whom they are linked to. */
export type Grant = Pick<UserRow, "roleId" | "staffId" | "assetScope" | "scopeDepartments"> & {
  departmentId: number | null;
};
export type ManagedUser = UserRow & Grant & { staffName: string | null; staffHasLeft: number | null };

/** What the acting user may give to others. */
export class Authority {
  private constructor(
    private readonly scope: Scope,
    readonly roles: ReadonlyMap<number, RoleRow>,
  ) {}

  static async of(scope: Scope): Promise<Authority> {
    const roles = await scope.select("roles").selectAll().orderBy("id").execute();
    return new Authority(scope, new Map(roles.map((role) => [role.id, role])));
  }

  coversRole(id: number | null): boolean {
    const flags = readPermissions(this.roles.get(id ?? 0)?.permissions);
    return flags.every((flag) => this.scope.actor.permissions.includes(flag));
  }

  covers(grant: Grant): boolean {
    const { scope } = this;
    if (!this.coversRole(grant.roleId)) return false;
    if (grant.staffId !== null && !scope.coversDepartment(grant.departmentId)) return false;
    if (grant.assetScope === AssetScope.all) return scope.actor.departments === null;
    const roots =
      grant.assetScope === AssetScope.custom ? readScopeDepartments(grant.scopeDepartments) : [grant.departmentId];
    return roots.length > 0 ? roots.every((id) => scope.coversDepartment(id)) : scope.actor.departments === null;
  }

  /** The other sub-users whose rights lie within the actor's. */
  async users(onlyId?: number): Promise<ManagedUser[]> {
    const rows = await this.scope
      .select("users")
      .leftJoin("staff", "staff.id", "users.staffId")
      .selectAll("users")
      .select(["staff.departmentId", "staff.name as staffName", "staff.hasLeft as staffHasLeft"])
      .where("isAdmin", "=", 0)
      .where("users.id", "<>", this.scope.actor.userId)
      .$if(onlyId !== undefined, (query) => query.where("users.id", "=", onlyId ?? 0))
      .orderBy("users.id")
      .execute();
    return rows.filter((user) => this.covers(user));
  }
}

export async function managedUser(scope: Scope, id: number): Promise<ManagedUser> {
  const [user] = await (await Authority.of(scope)).users(id);
  if (!user) throw apiErrors.notFound();
  return user;
}
