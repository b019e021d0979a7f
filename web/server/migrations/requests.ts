import type { Migration } from "../platform/db/schema-builder.ts";

export const requests: Migration = async (schema) => {
  await schema.column("companies", "approvalRules", "text?");
  await schema.table("requests", {
    id: "int",
    companyId: "int",
    number: "text",
    kind: "text",
    status: "text",
    createdAt: "int",
    askerUserId: "int?",
    askerStaffId: "int?",
    askerName: "text",
    recipientId: "int?",
    assetCount: "int",
    firstAsset: "text",
    fromDay: "text?",
    toDay: "text?",
    terms: "text",
    steps: "text",
    step: "int",
    told: "text",
    note: "text?",
    resultId: "int?",
    resultNumber: "text",
  });
  await schema.index("requests", ["companyId", "id"]);
  await schema.index("requests", ["status", "companyId"]);
  await schema.table(
    "requestAssets",
    { companyId: "int", requestId: "int", assetId: "int", code: "text", name: "text", status: "int", holderId: "int?" },
    ["requestId", "assetId"],
  );
  await schema.index("requestAssets", ["assetId"]);
  await schema.table("requestReaders", { companyId: "int", readerId: "int", requestId: "int" }, [
    "readerId",
    "requestId",
  ]);
  await schema.table(
    "bookings",
    { companyId: "int", assetId: "int", requestId: "int", fromDay: "text", toDay: "text" },
    ["companyId", "assetId", "requestId"],
  );
};
