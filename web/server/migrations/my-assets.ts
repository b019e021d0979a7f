import type { Migration } from "../platform/db/schema-builder.ts";

export const myAssets: Migration = async (schema) => {
  await schema.table("receipts", {
    id: "int",
    companyId: "int",
    staffId: "int",
    state: "text",
    answeredAt: "int?",
    way: "text?",
    signature: "text?",
    objection: "text",
    reply: "text",
    repliedBy: "text",
  });
  await schema.index("receipts", ["staffId", "id"]);
  await schema.index("receipts", ["companyId", "state", "id"]);

  await schema.table("faults", {
    id: "int",
    companyId: "int",
    assetId: "int",
    code: "text",
    name: "text",
    staffId: "int",
    staffName: "text",
    text: "text",
    createdAt: "int",
    closedAt: "int?",
    transactionId: "int?",
    reply: "text",
    repliedBy: "text",
  });
  await schema.index("faults", ["staffId", "id"]);
  await schema.index("faults", ["companyId", "closedAt", "id"]);
  await schema.index("faults", ["transactionId"], { where: '"transactionId" is not null' });

  await schema.table("selfCounts", { orderId: "int", companyId: "int", askedAt: "int", remindedAt: "int?" }, [
    "orderId",
  ]);
  await schema.column("inventoryScans", "isOwnWord", "int", "0");
  await schema.column("inventoryItems", "isOwnWord", "int", "0");
  await schema.index("inventoryItems", ["companyId", "orderId", "id"], {
    where: '"isOwnWord" = 1',
    name: "inventoryItems_ownWord",
  });
};
