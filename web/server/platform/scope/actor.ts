import { type Expression, type SqlBool, sql } from "kysely";
import { shownName } from "../../../common/accounts/shown-name.ts";
import { ALL_PERMISSIONS, AssetScope, type Rights } from "../../../common/api/permissions.ts";
import type { ApprovalGates } from "../../../common/assets/approval.ts";
import { type CompanySettings, companySettings } from "../../../common/company/settings.ts";
import { amountsIn, gatesIn } from "../../../common/requests/rules.ts";
import type { Db } from "../db/schema.ts";
import { DepartmentTree } from "./department-tree.ts";
import { readPermissions, scopeRoots } from "./stored-rights.ts";

/** Who is acting. Read afresh for each request, so that a change of role or scope holds at once. */
export interface Actor extends Rights {
  /** With a personal link it is the person's id, which no user has. */
  readonly userId: number;
  /** As colleagues read it. */
  readonly userName: string;
  readonly staffId: number | null;
  /** The user who was shown the personal link, and so may be the one who is using it. */
  readonly linkShownTo?: number;
  readonly companyId: number;
  readonly companyName: string;
  readonly settings: CompanySettings;
  /** The operations that need approval. Undefined in a company that makes no use of requests. */
  readonly approvalGates: ApprovalGates | undefined;
  /** The amounts in fen above which approval steps apply. */
  readonly approvalAmounts?: readonly number[];
  readonly assetScope: AssetScope;
  /** The departments chosen for a custom scope. */
  readonly chosenDepartments: readonly number[];
  /** Every department whose assets they may see; null for all assets, those with no department included. */
  readonly departments: readonly number[] | null;
}

/** An id, or a query for one. */
export type UserId = number | Expression<{ userId: number }>;

/** Undefined for a user who is gone or closed. */
export async function readActor(db: Db, userId: UserId): Promise<Actor | undefined> {
  const user = await db
    .selectFrom("users")
    .innerJoin("companies", "companies.id", "users.companyId")
    .leftJoin("roles", "roles.id", "users.roleId")
    .leftJoin("staff", "staff.id", "users.staffId")
    .select(["users.id", "users.name", "users.companyId", "isAdmin", "staffId", "assetScope", "scopeDepartments"])
    .select(["companies.name as companyName", "settings", "approvalRules", "permissions", "staff.departmentId"])
    .where(sql<SqlBool>`users.id = ${userId}`)
    .where("enabled", "=", 1)
    .executeTakeFirst();
  if (!user) return undefined;
  const isAdmin = user.isAdmin === 1;
  const assetScope = isAdmin ? AssetScope.all : user.assetScope;
  const tree = assetScope === AssetScope.all ? undefined : await DepartmentTree.read(db, user.companyId);
  return {
    userId: user.id,
    userName: shownName(user.name),
    staffId: user.staffId,
    companyId: user.companyId,
    companyName: user.companyName,
    settings: companySettings.parse(JSON.parse(user.settings)),
    approvalGates: gatesIn(user.approvalRules),
    approvalAmounts: amountsIn(user.approvalRules),
    isAdmin,
    permissions: isAdmin ? ALL_PERMISSIONS : readPermissions(user.permissions),
    assetScope,
    chosenDepartments: assetScope === AssetScope.custom ? scopeRoots(user) : [],
    departments: tree ? tree.withDescendants(scopeRoots(user)) : null,
  };
}
