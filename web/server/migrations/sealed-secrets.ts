import { sql } from "kysely";
import { sealSecret } from "../platform/backup/secrets.ts";
import type { Migration } from "../platform/db/schema-builder.ts";

/** Authenticator keys, and the addresses and secrets of robots and webhooks, are sealed like the other secrets. */
export const sealedSecrets: Migration = async (schema) => {
  const { db } = schema;
  await schema.run('delete from "loginTickets" where "newSecret" is not null');
  const apps = await sql<{ userId: number; secret: string }>`select "userId", secret from "twoFactors"`.execute(db);
  for (const { userId, secret } of apps.rows) {
    const sealed = await sealSecret(schema, secret);
    await sql`update "twoFactors" set secret = ${sealed} where "userId" = ${userId}`.execute(db);
  }

  await schema.column("channels", "origin", "text", "''");
  const channels = await sql<{ id: number; address: string; secret: string }>`
    select id, address, secret from channels where kind <> 'mail'
  `.execute(db);
  for (const row of channels.rows) {
    const { origin } = new URL(row.address);
    const address = await sealSecret(schema, row.address);
    const secret = row.secret && (await sealSecret(schema, row.secret));
    await sql`update channels set origin = ${origin}, address = ${address}, secret = ${secret} where id = ${row.id}`.execute(
      db,
    );
  }
};
