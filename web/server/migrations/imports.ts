import type { Migration } from "../platform/db/schema-builder.ts";

export const imports: Migration = async (schema) => {
  await schema.table("imports", {
    id: "int",
    companyId: "int",
    name: "text",
    nameKey: "text",
    userId: "int",
    userName: "text",
    createdAt: "int",
    createdOn: "text",
    requestKey: "text?",
    signature: "text",
    state: "text",
    runner: "text?",
    runnerUserId: "int",
    aliveAt: "int",
    hiddenFrom: "int",
    hiddenTo: "int",
    done: "int",
    created: "int",
    updated: "int",
    unchanged: "int",
    skipped: "int",
    refused: "int",
    valueFen: "int",
    undoneUpTo: "int",
    undone: "int",
    leftAlone: "int",
    failCause: "text?",
    details: "text",
  });
  await schema.index("imports", ["companyId", "id"]);
  await schema.index("imports", ["aliveAt"], { where: "runner is not null" });
  await schema.table("importProblems", {
    id: "int",
    companyId: "int",
    importId: "int",
    kind: "text",
    rowNumber: "int?",
    header: "text?",
    assetId: "int?",
    message: "text",
  });
  await schema.index("importProblems", ["importId", "rowNumber", "id"]);
  await schema.table(
    "importParts",
    { companyId: "int", importId: "int", kind: "text", position: "int", bytes: "blob" },
    ["importId", "kind", "position"],
  );
};
