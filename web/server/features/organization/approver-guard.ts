// Whoever can set an approver's address or login can approve in that approver's name. So only the admin changes who
// the approvers are, and how they get in. An approver who set anyone else's could ask in that name, and then approve.
import { z } from "zod";
import { parseRules, storedStep } from "../../../common/requests/rules.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { UserRow } from "../accounts/tables.ts";
import type { StaffRow } from "./tables.ts";

type Step = Pick<z.output<typeof storedStep>, "id"> & { by: string };
type Contact = Pick<StaffRow, "id" | "email" | "managerId">;
type Login = Pick<UserRow, "roleId" | "staffId">;
type Refusal = "approverEmailNeedsAdmin" | "noEmailsByApprover" | "newManagerNeedsAdmin";

const stepsOfRequest = z.object({ steps: z.array(storedStep.extend({ by: z.string() })) });

/** Those of the rules, and those that waiting requests have kept. */
async function readSteps(scope: Scope): Promise<Step[]> {
  const company = scope.db.selectFrom("companies").select("approvalRules").where("id", "=", scope.companyId);
  const rules = parseRules((await company.executeTakeFirstOrThrow()).approvalRules ?? null);
  const waiting = await scope.select("requests").select("steps").where("status", "=", "waiting").execute();
  return [
    ...Object.values(rules).flatMap(({ steps }) => steps),
    ...waiting.flatMap(({ steps }) => stepsOfRequest.parse(JSON.parse(steps)).steps),
  ];
}

/** What the acting user must leave to the admin. For the admin, and in a company without steps, that is nothing. */
export class ApproverGuard {
  private constructor(
    /** Of staff members and of roles, which share one range of ids. */
    private readonly approverIds: ReadonlySet<number | null>,
    private readonly managersApprove: boolean,
    private readonly ownLogin: Login | undefined,
  ) {}

  static async read(scope: Scope): Promise<ApproverGuard> {
    const steps = scope.actor.isAdmin ? [] : await readSteps(scope);
    const ids = new Set(steps.map(({ id }) => id));
    const managersApprove = steps.some(({ by }) => by === "manager");
    if (managersApprove) {
      const managers = await scope.select("staff").select("managerId").distinct().execute();
      for (const { managerId } of managers) ids.add(managerId);
    }
    ids.delete(null);
    const own = scope.select("users").select(["roleId", "staffId"]).where("id", "=", scope.actor.userId);
    return new ApproverGuard(ids, managersApprove, ids.size > 0 ? await own.executeTakeFirst() : undefined);
  }

  get actorApproves(): boolean {
    return this.ownLogin !== undefined && this.approves(this.ownLogin);
  }

  /** Why the user may not make this change, if there is a reason. `before` is undefined for someone new. */
  refusal(before: Contact | undefined, after: Contact): Refusal | undefined {
    if (after.email !== (before?.email ?? "")) {
      if (before && this.approverIds.has(before.id)) return "approverEmailNeedsAdmin";
      if (this.actorApproves) return "noEmailsByApprover";
    }
    const namesNewManager = after.managerId !== null && !this.approverIds.has(after.managerId);
    return this.managersApprove && namesNewManager ? "newManagerNeedsAdmin" : undefined;
  }

  approves({ roleId, staffId }: Login): boolean {
    return this.approverIds.has(roleId) || this.approverIds.has(staffId);
  }
}
