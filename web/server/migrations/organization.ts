import type { Migration } from "../platform/db/schema-builder.ts";

export const organization: Migration = async (schema) => {
  await schema.table("departments", { id: "int", companyId: "int", parentId: "int?", name: "text" });
  await schema.index("departments", ["companyId", "name"]);
  await schema.table("staff", {
    id: "int",
    companyId: "int",
    departmentId: "int?",
    name: "text",
    jobNumber: "text",
    position: "text",
    hasLeft: "int",
  });
  await schema.index("staff", ["companyId", "name"]);
};
