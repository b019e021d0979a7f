import type { Migration } from "../platform/db/schema-builder.ts";

export const successors: Migration = async (schema) => {
  await schema.table("mergedDepartments", { companyId: "int", id: "int", intoId: "int" }, ["companyId", "id"]);
  await schema.table("formerPaths", { companyId: "int", key: "text", placeId: "int" }, ["companyId", "key"]);
};
