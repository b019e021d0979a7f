import type { Migration } from "../platform/db/schema-builder.ts";

export const printing: Migration = async (schema) => {
  await schema.table("printBatches", {
    id: "int",
    companyId: "int",
    userId: "int",
    createdAt: "int",
    expiresAt: "int?",
    summary: "text?",
  });
  await schema.index("printBatches", ["expiresAt"], { where: '"expiresAt" is not null' });
  await schema.table("printParts", { companyId: "int", batchId: "int", part: "int", content: "blob" }, [
    "batchId",
    "part",
  ]);
  await schema.table("printTemplates", { companyId: "int", hash: "text", content: "text" }, ["companyId", "hash"]);
  await schema.table("printJobs", {
    id: "int",
    companyId: "int",
    key: "text",
    userId: "int",
    userName: "text",
    createdAt: "int",
    batchId: "int?",
    templateName: "text",
    templateHash: "text",
    via: "text",
    printerId: "text",
    printerName: "text",
    total: "int",
    confirmed: "int",
    status: "text",
    reprintOf: "int?",
    plan: "text",
  });
  await schema.index("printJobs", ["companyId", "userId", "key"], { unique: true });
  await schema.index("printJobs", ["companyId", "id"]);
};
