import type { Migration } from "../platform/db/schema-builder.ts";

export const templates: Migration = async (schema) => {
  await schema.table(
    "templates",
    { companyId: "int", id: "text", version: "int", name: "text", savedBy: "text", savedAt: "int", content: "text" },
    ["companyId", "id", "version"],
  );
};
