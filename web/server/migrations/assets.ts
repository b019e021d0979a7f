import type { Migration, SchemaBuilder } from "../platform/db/schema-builder.ts";

const LIVE = '"deletedAt" is null';

const SORTED = [
  "name",
  "specifications",
  "unit",
  "supplier",
  "locationKey",
  "epc",
  "tid",
  "quantity",
  "status",
  "storedOn",
];
const SORTED_NULLABLE = [
  "priceFen",
  "residualFen",
  "lifeMonths",
  "boughtOn",
  "departmentId",
  "staffId",
  "classificationId",
];

/** One for each column by which the list sorts or filters. */
async function indexAssets(schema: SchemaBuilder): Promise<void> {
  // SQLite ends every index with the id by itself.
  const id = schema.dialect === "postgres" ? ["id"] : [];
  await schema.index("assets", ["companyId", "codeKey"], { unique: true, where: LIVE, include: id });
  await schema.index("assets", ["companyId", ...id], { where: LIVE });
  await schema.index("assets", ["companyId", "deletedAt"], { where: '"deletedAt" is not null' });
  for (const column of [...SORTED, ...SORTED_NULLABLE]) {
    await schema.index("assets", ["companyId", column, ...id], { where: LIVE, nullable: SORTED_NULLABLE });
  }
  const remark = ['"companyId"', "substr(remark, 1, 100)", ...id].join(", ");
  await schema.run(`create index assets_remark on assets (${remark}) where ${LIVE}`);
  // With all that a count of the expired asks for.
  const expiry = ["companyId", "expiresOn", "id", "status", "departmentId", "storedOn"];
  await schema.index("assets", expiry, { where: LIVE, nullable: ["expiresOn"], name: "assets_expiry" });
}

export const assets: Migration = async (schema) => {
  await schema.table("classifications", {
    id: "int",
    companyId: "int",
    name: "text",
    parameters: "text",
    depreciationMethod: "text?",
  });
  await schema.index("classifications", ["companyId", "name"]);
  await schema.table("assets", {
    id: "int",
    companyId: "int",
    deletedAt: "int?",
    status: "int",
    departmentId: "int?",
    staffId: "int?",
    classificationId: "int?",
    printedAt: "int?",
    importId: "int?",
    storedOn: "text",
    expiresOn: "text?",
    searchText: "text",
    code: "text",
    codeKey: "text",
    name: "text",
    specifications: "text",
    unit: "text",
    supplier: "text",
    boughtOn: "text?",
    priceFen: "int?",
    residualFen: "int?",
    lifeMonths: "int?",
    depreciationMethod: "text?",
    location: "text",
    locationKey: "text",
    epc: "text",
    tid: "text",
    quantity: "int",
    pictureId: "int?",
    scrappedOn: "text?",
    lastTransactionId: "int?",
    lastTransactionKind: "int",
    revision: "int",
    createdAt: "int",
    remark: "text",
    attributes: "text",
  });
  await indexAssets(schema);
  await schema.table("assetIndex", { companyId: "int", term: "int", block: "int", sets: "blob" }, [
    "companyId",
    "term",
    "block",
  ]);
  await schema.table("assetChanges", {
    id: "int",
    companyId: "int",
    assetId: "int",
    kind: "text",
    sourceId: "int?",
    userId: "int?",
    userName: "text",
    at: "int",
    changes: "text",
    note: "text",
  });
  await schema.index("assetChanges", ["assetId", "id"]);
  await schema.index("assetChanges", ["sourceId", "assetId"], { where: '"sourceId" is not null' });
  await schema.table("formerCodes", { companyId: "int", codeKey: "text", assetId: "int" }, ["companyId", "codeKey"]);
  await schema.table(
    "assetTotals",
    {
      companyId: "int",
      departmentId: "int",
      classificationId: "int",
      status: "int",
      storedOn: "text",
      assets: "int",
      quantity: "int",
      valueFen: "int",
      unprinted: "int",
    },
    ["companyId", "departmentId", "classificationId", "status", "storedOn"],
  );
  await schema.table(
    "assetExpiries",
    { companyId: "int", month: "text", departmentId: "int", storedOn: "text", assets: "int" },
    ["companyId", "month", "departmentId", "storedOn"],
  );
};
