import { type Access, AssetScope, allows, type Rights } from "../../../common/api/permissions.ts";
import type { Scope } from "../scope/scope.ts";
import { readPermissions, scopeRoots } from "../scope/stored-rights.ts";
import type { Recipient } from "./people.ts";

interface Member extends Rights {
  readonly userId: number;
  /** Null for all of them. */
  readonly departments: ReadonlySet<number | null> | null;
}

/** The company's open logins, for choosing whom to tell by what they may do and see. */
export class Audience {
  private constructor(private readonly members: readonly Member[]) {}

  static async read(scope: Scope): Promise<Audience> {
    const tree = await scope.departmentTree();
    const users = await scope
      .select("users")
      .leftJoin("roles", "roles.id", "users.roleId")
      .leftJoin("staff", "staff.id", "users.staffId")
      .select(["users.id", "isAdmin", "permissions", "assetScope", "scopeDepartments", "staff.departmentId"])
      .where("enabled", "=", 1)
      .orderBy("users.id")
      .execute();
    const members = users.map((user) => {
      const isAdmin = user.isAdmin === 1;
      const seesAll = isAdmin || user.assetScope === AssetScope.all;
      return {
        userId: user.id,
        isAdmin,
        permissions: readPermissions(user.permissions),
        departments: seesAll ? null : new Set(tree.withDescendants(scopeRoots(user))),
      };
    });
    return new Audience(members);
  }

  /** Those with this access whose scope covers the department. Null is "no department"; left out, any scope will do. */
  who(access: Access, departmentId?: number | null): Extract<Recipient, { userId: number }>[] {
    const covers = ({ departments }: Member): boolean =>
      departmentId === undefined || departments === null || departments.has(departmentId);
    return this.members.filter((member) => allows(member, access) && covers(member)).map(({ userId }) => ({ userId }));
  }
}
