import type { Migration } from "../platform/db/schema-builder.ts";

export const personalLinks: Migration = async (schema) => {
  await schema.table(
    "personalLinks",
    { tokenHash: "text", companyId: "int", staffId: "int", shownTo: "int?", createdAt: "int", expiresAt: "int" },
    ["tokenHash"],
  );
  await schema.index("personalLinks", ["staffId"]);
  await schema.index("personalLinks", ["expiresAt"]);
};
