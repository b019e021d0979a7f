import type { Migration } from "../platform/db/schema-builder.ts";

/** They find what will come back to one person from repair, and the loans within a range of ids. */
export const awayAssets: Migration = async (schema) => {
  await schema.index("assets", ["companyId", "resumeStaffId"], { where: '"resumeStaffId" is not null' });
  await schema.index("assets", ["companyId", "id", "dueAt"], { where: '"dueAt" is not null and "deletedAt" is null' });
};
