import { idsOf } from "../../../common/collections.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { Authority } from "../accounts/rights.ts";
import type { UserRow } from "../accounts/tables.ts";
import { setOpen } from "../accounts/users.ts";

/** The staff's open sub-users. One is closed when its person leaves. */
export class OpenLogins {
  private constructor(
    private readonly byStaffId: ReadonlyMap<number | null, UserRow>,
    private readonly managedIds: ReadonlySet<number>,
  ) {}

  /** Read it before the staff change: a person's department is part of their sub-user's rights. */
  static async read(scope: Scope): Promise<OpenLogins> {
    const open = await scope.select("users").selectAll().where("enabled", "=", 1).execute();
    const managed = await (await Authority.of(scope)).users();
    return new OpenLogins(new Map(open.map((user) => [user.staffId, user])), new Set(idsOf(managed)));
  }

  has(staffId: number): boolean {
    return this.byStaffId.has(staffId);
  }

  /** Whoever may not close a login may not mark its person as left: they could lock out their own manager. */
  mayClose(staffId: number): boolean {
    const user = this.byStaffId.get(staffId);
    return !user || this.managedIds.has(user.id);
  }

  async close(tx: WriteScope, staffId: number): Promise<void> {
    const user = this.byStaffId.get(staffId);
    if (user) await setOpen(tx, user, false);
  }
}
