import { sql } from "kysely";
import { machineTimeZone } from "../../common/machine-time-zone.ts";
import type { Migration } from "../platform/db/schema-builder.ts";

/** Until now every company's day was the server's, so each keeps the server's time zone. */
export const timeZones: Migration = async (schema) => {
  const { db } = schema;
  const timeZone = machineTimeZone();
  const { rows } = await sql<{ id: number; settings: string }>`select id, settings from companies`.execute(db);
  for (const company of rows) {
    const settings = JSON.stringify({ ...JSON.parse(company.settings), timeZone });
    await sql`update companies set settings = ${settings} where id = ${company.id}`.execute(db);
  }
  // The day of an import now follows from its moment.
  await schema.run('alter table imports drop column "createdOn"');
};
