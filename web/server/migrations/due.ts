import type { Migration } from "../platform/db/schema-builder.ts";

export const due: Migration = async (schema) => {
  await schema.table("duePlans", {
    id: "int",
    companyId: "int",
    kind: "text",
    name: "text",
    assetId: "int?",
    classificationId: "int?",
    every: "int",
    unit: "text",
    repeat: "text",
    firstDueOn: "text",
    staffId: "int?",
    instructions: "text",
    createdOn: "text",
    nextDueOn: "text?",
    datesVersion: "int",
  });
  await schema.index("duePlans", ["companyId", "classificationId"]);
  await schema.index("duePlans", ["assetId"], { where: '"assetId" is not null' });

  await schema.table("dueDates", { companyId: "int", planId: "int", block: "int", cells: "blob" }, ["planId", "block"]);

  await schema.table("dueRecords", {
    id: "int",
    companyId: "int",
    actId: "int",
    planId: "int",
    assetId: "int",
    kind: "text",
    name: "text",
    dueOn: "text",
    doneOn: "text",
    result: "text",
    nextDueOn: "text",
    costFen: "int?",
    doneBy: "text",
    certificate: "text",
    remark: "text",
    userName: "text",
    createdAt: "int",
    isUndone: "int",
  });
  await schema.index("dueRecords", ["assetId", "planId", "doneOn"]);
};
