import type { Migration } from "../platform/db/schema-builder.ts";

export const requestKeys: Migration = async (schema) => {
  await schema.table("requestKeys", { id: "text", sealed: "blob", expiresAt: "int" });
  await schema.index("requestKeys", ["expiresAt"]);
  await schema.run('alter table imports drop column "requestKey"');
};
