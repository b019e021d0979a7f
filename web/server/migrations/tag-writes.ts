import type { Migration } from "../platform/db/schema-builder.ts";

export const tagWrites: Migration = async (schema) => {
  await schema.table("tagWrites", { companyId: "int", epc: "text", jobId: "int", label: "int", assetId: "int" }, [
    "companyId",
    "epc",
    "jobId",
  ]);
  await schema.index("tagWrites", ["companyId", "jobId", "label"]);
};
