import type { Migration } from "../platform/db/schema-builder.ts";

export const fonts: Migration = async (schema) => {
  // The file comes last: SQLite reads through a row's large values to reach the columns after them.
  await schema.table("fonts", {
    id: "int",
    companyId: "int",
    hash: "text",
    family: "text",
    bold: "int",
    size: "int",
    removedAt: "int?",
    file: "blob",
  });
  await schema.index("fonts", ["companyId", "hash"], { unique: true });
};
