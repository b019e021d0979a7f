import type { Migration } from "../platform/db/schema-builder.ts";

export const bulkMail: Migration = async (schema) => {
  await schema.column("outbox", "isBulk", "int", "0");
  await schema.run(`update outbox set "isBulk" = 1 where topic = 'digest.daily' and "nextAt" is not null`);
  await schema.index("outbox", ["channelId", "isBulk", "nextAt", "id"], { where: '"nextAt" is not null' });
};
