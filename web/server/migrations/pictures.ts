import type { Migration } from "../platform/db/schema-builder.ts";

export const pictures: Migration = async (schema) => {
  await schema.table("pictures", {
    id: "int",
    companyId: "int",
    userId: "int",
    checkAt: "int?",
    thumbnail: "blob",
    content: "blob",
  });
  await schema.index("pictures", ["checkAt"], { where: '"checkAt" is not null' });
  await schema.index("assets", ["companyId", "pictureId"], { where: '"pictureId" is not null' });
};
