import { twoFactorErrors } from "../../../common/accounts/two-factor.ts";
import type { Db } from "../../platform/db/schema.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { hashToken } from "../accounts/sessions.ts";
import type { LoginTicketRow } from "../accounts/tables.ts";

export async function findTicket(db: Db, ticket: string): Promise<LoginTicketRow> {
  const row = await db
    .selectFrom("loginTickets")
    .selectAll()
    .where("ticketHash", "=", hashToken(ticket))
    .where("expiresAt", ">", Date.now())
    .executeTakeFirst();
  if (!row) throw twoFactorErrors.ticketEnded();
  return row;
}

export async function spendTicket(tx: WriteScope, { ticketHash }: LoginTicketRow): Promise<void> {
  const { numDeletedRows } = await tx.delete("loginTickets").where("ticketHash", "=", ticketHash).executeTakeFirst();
  if (numDeletedRows === 0n) throw twoFactorErrors.ticketEnded();
}
