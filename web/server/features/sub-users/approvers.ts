// What only the admin may do to sub-users once requests need approval.
import { subUserErrors } from "../../../common/sub-users/api.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { UserRow } from "../accounts/tables.ts";
import { ApproverGuard } from "../organization/approver-guard.ts";

type Login = Pick<UserRow, "roleId" | "staffId">;

export async function refuseApproversLogin(scope: Scope, ...logins: Login[]): Promise<void> {
  const guard = await ApproverGuard.read(scope);
  if (logins.some((login) => guard.approves(login))) throw subUserErrors.approverLoginNeedsAdmin();
}

/** Before setting a login's account or password. An approver could ask as that login, and then approve as herself. */
export async function refuseWayIn(scope: Scope, login: Login): Promise<void> {
  const guard = await ApproverGuard.read(scope);
  if (guard.approves(login)) throw subUserErrors.approverLoginNeedsAdmin();
  if (guard.actorApproves) throw subUserErrors.noLoginsByApprover();
}
