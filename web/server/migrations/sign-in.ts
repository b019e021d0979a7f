import type { Migration } from "../platform/db/schema-builder.ts";

export const signIn: Migration = async (schema) => {
  await schema.table("loginRules", { companyId: "int", requiresTwoFactor: "int", refusesPasswords: "int" }, [
    "companyId",
  ]);
  await schema.table(
    "twoFactors",
    { userId: "int", companyId: "int", secret: "text", lastStep: "int", recoveryHashes: "text" },
    ["userId"],
  );
  await schema.table(
    "loginTickets",
    { ticketHash: "text", companyId: "int", userId: "int?", newSecret: "text?", expiresAt: "int" },
    ["ticketHash"],
  );

  await schema.table("signIns", { companyId: "int", code: "text", oidc: "text?", ldap: "text?" }, ["companyId"]);
  await schema.index("signIns", ["code"], { unique: true });
  await schema.table(
    "identities",
    {
      companyId: "int",
      provider: "text",
      subject: "text",
      staffId: "int?",
      userId: "int?",
      userEmail: "text?",
      importId: "int?",
    },
    ["companyId", "provider", "subject"],
  );
};
