import type { Migration, SchemaBuilder } from "./builder.ts";

const LIVE = '"deletedAt" is null';

async function indexAssets(schema: SchemaBuilder): Promise<void> {
  await schema.index("assets", ["companyId", "codeKey"], { unique: true, where: LIVE });
  await schema.index("assets", ["companyId", "id"], { where: LIVE });
  await schema.index("assets", ["companyId", "deletedAt"], { where: '"deletedAt" is not null' });
  for (const column of ["name", "locationKey", "status"]) {
    await schema.index("assets", ["companyId", column, "id"], { where: LIVE });
  }
  for (const column of ["priceFen", "boughtOn", "expiresOn", "departmentId", "staffId", "classificationId"]) {
    await schema.index("assets", ["companyId", column, "id"], { where: LIVE, nullable: [column] });
  }
  await schema.index("assets", ["companyId", "epc"], { where: `${LIVE} and epc <> ''` });
}

async function createSearch(schema: SchemaBuilder): Promise<void> {
  if (schema.dialect === "postgres") {
    await schema.run('create table "assetTerms" (id bigint primary key, terms integer[] not null)');
    await schema.run('create index "assetTerms_terms" on "assetTerms" using gin (terms)');
  } else {
    const options = "content='', contentless_delete=1, detail=none, tokenize=ascii";
    await schema.run(`create virtual table "assetTerms" using fts5(terms, ${options})`);
  }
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
  await createSearch(schema);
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
