import type { Migration } from "../platform/db/schema-builder.ts";

export const transactions: Migration = async (schema) => {
  await schema.table("transactions", {
    id: "int",
    companyId: "int",
    kind: "int",
    number: "text",
    at: "int",
    createdAt: "int",
    userName: "text",
    departmentId: "int?",
    departmentName: "text",
    staffId: "int?",
    staffName: "text",
    location: "text",
    reason: "text",
    costFen: "int?",
    dueAt: "int?",
    administrator: "text",
    operator: "text",
    condition: "text",
    remark: "text",
  });
  await schema.index("transactions", ["companyId", "id"]);
  await schema.table(
    "transactionAssets",
    {
      companyId: "int",
      transactionId: "int",
      assetId: "int",
      kind: "int",
      dueAt: "int?",
      endedBy: "int?",
      before: "text",
      changed: "text",
    },
    ["transactionId", "assetId"],
  );
  await schema.index("transactionAssets", ["assetId", "transactionId"]);
  await schema.index("transactionAssets", ["companyId", "dueAt"], {
    where: '"dueAt" is not null and "endedBy" is null',
  });
  await schema.table("transactionVersions", { companyId: "int", version: "int" }, ["companyId"]);
};
