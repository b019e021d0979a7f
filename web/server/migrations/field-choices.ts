import type { Migration } from "../platform/db/schema-builder.ts";

export const fieldChoices: Migration = async (schema) => {
  await schema.table(
    "fieldChoices",
    {
      companyId: "int",
      templateId: "text",
      columnName: "text",
      source: "text",
      sawParameter: "int",
      chosenBy: "text",
      chosenAt: "int",
    },
    ["companyId", "templateId", "columnName"],
  );
};
