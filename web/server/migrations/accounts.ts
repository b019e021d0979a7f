import type { Migration } from "../platform/db/schema-builder.ts";

export const accounts: Migration = async (schema) => {
  await schema.table("companies", {
    id: "int",
    name: "text",
    settings: "text",
    nextId: "int",
    hiddenFrom: "int",
    hiddenTo: "int",
    createdAt: "int",
  });
  await schema.table("roles", { id: "int", companyId: "int", name: "text", permissions: "text" });
  await schema.index("roles", ["companyId"]);
  await schema.table("users", {
    id: "int",
    companyId: "int",
    name: "text",
    email: "text?",
    phone: "text?",
    passwordHash: "text",
    isAdmin: "int",
    enabled: "int",
    roleId: "int?",
    staffId: "int?",
    assetScope: "int",
    scopeDepartments: "text",
    createdAt: "int",
  });
  await schema.index("users", ["companyId"]);
  await schema.index("users", ["email"], { unique: true });
  await schema.index("users", ["phone"], { unique: true });
  await schema.table(
    "sessions",
    { tokenHash: "text", companyId: "int", userId: "int", createdAt: "int", expiresAt: "int" },
    ["tokenHash"],
  );
  await schema.index("sessions", ["userId"]);
  await schema.index("sessions", ["expiresAt"]);
  await schema.table("apiTokens", {
    id: "int",
    companyId: "int",
    userId: "int",
    name: "text",
    tokenHash: "text",
    createdAt: "int",
    expiresAt: "int?",
    usedAt: "int?",
  });
  await schema.index("apiTokens", ["tokenHash"], { unique: true });
  await schema.table(
    "verificationCodes",
    { address: "text", purpose: "int", salt: "text", codeHash: "text", tries: "int", expiresAt: "int" },
    ["address", "purpose"],
  );
  await schema.table("rateLimits", { key: "text", hits: "int", expiresAt: "int" }, ["key"]);
  await schema.table("activity", {
    id: "int",
    companyId: "int",
    at: "int",
    userId: "int",
    userName: "text",
    action: "text",
    zh: "text",
    en: "text",
    searchText: "text",
  });
  await schema.index("activity", ["companyId", "id"]);
};
