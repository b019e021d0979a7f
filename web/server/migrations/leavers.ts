// Someone who was marked as left could still log in. Her login is closed, and the activity log says so.
import { sql } from "kysely";
import { fold } from "../../common/fold.ts";
import { insertMany } from "../platform/db/bulk.ts";
import type { Migration } from "../platform/db/schema-builder.ts";

export const leavers: Migration = async (schema) => {
  const { db } = schema;
  const { rows: closed } = await sql<{ id: number; companyId: number; account: string }>`
    update users set enabled = 0
    where enabled = 1 and "isAdmin" = 0 and "staffId" in (select id from staff where "hasLeft" = 1)
    returning id, "companyId", coalesce(email, phone) as account
  `.execute(db);
  for (const { id, companyId, account } of closed) {
    await sql`delete from sessions where "userId" = ${id}`.execute(db);
    await sql`delete from "apiTokens" where "userId" = ${id}`.execute(db);
    const { rows } = await sql<{ id: number }>`
      update companies set "nextId" = "nextId" + 1 where id = ${companyId} returning "nextId" - 1 as id
    `.execute(db);
    const said = {
      userName: "Tagstock",
      action: "subUser.close",
      zh: `升级时停用了已离职员工的子用户 ${account}`,
      en: `The upgrade closed the sub-user ${account}, who has left`,
    };
    const searchText = fold(Object.values(said).join("\n"));
    await insertMany(schema, "activity", [
      { id: rows[0]?.id, companyId, at: Date.now(), userId: 0, ...said, searchText },
    ]);
  }
};
