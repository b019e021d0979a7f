import type { Migration } from "../platform/db/schema-builder.ts";

export const inventory: Migration = async (schema) => {
  await schema.table("inventoryOrders", {
    id: "int",
    companyId: "int",
    name: "text",
    status: "int",
    counters: "text",
    creatorId: "int",
    creatorName: "text",
    createdAt: "int",
    finishedAt: "int?",
    version: "int",
  });
  await schema.index("inventoryOrders", ["companyId", "status"]);
  await schema.table(
    "inventoryItems",
    {
      orderId: "int",
      id: "int",
      companyId: "int",
      result: "text",
      version: "int",
      isAsset: "int",
      departmentId: "int",
      staffId: "int?",
      code: "text",
      codeKey: "text",
      name: "text",
      specifications: "text",
      epc: "text",
      location: "text",
      priceFen: "int?",
      seenLocation: "text?",
      seenDepartmentId: "int?",
      seenStaffId: "int?",
      seenById: "int?",
      seenByName: "text?",
      seenAt: "int?",
      seenRevision: "int?",
      resolution: "text?",
    },
    ["orderId", "id"],
  );
  await schema.index("inventoryItems", ["orderId", "codeKey"]);
  await schema.index("inventoryItems", ["orderId", "result", "id"]);
  await schema.index("inventoryItems", ["orderId", "version", "id"]);
  await schema.index("inventoryItems", ["companyId", "id"], { where: "result = 'missing'" });
  await schema.table(
    "inventoryProgress",
    { orderId: "int", departmentId: "int", result: "text", companyId: "int", items: "int" },
    ["orderId", "departmentId", "result"],
  );
  await schema.table(
    "inventoryScans",
    {
      orderId: "int",
      id: "text",
      companyId: "int",
      outcome: "text",
      assetId: "int?",
      departmentId: "int",
      code: "text",
      name: "text",
      location: "text",
      userId: "int",
      userName: "text",
      at: "int",
    },
    ["orderId", "id"],
  );
  await schema.index("inventoryScans", ["orderId", "at"], { where: "outcome = 'late'" });
};
