import type { Migration } from "../platform/db/schema-builder.ts";

export const activitySubjects: Migration = async (schema) => {
  await schema.column("activity", "subjectId", "int?");
  await schema.column("activity", "formerRevision", "text?");
  await schema.index("activity", ["subjectId", "id"], { where: '"subjectId" is not null' });
};
