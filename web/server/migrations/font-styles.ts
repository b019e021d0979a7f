import { sql } from "kysely";
import { inspectFont } from "../../common/labels/node.ts";
import type { Migration } from "../platform/db/schema-builder.ts";

/** A font was only regular or bold. Its file tells the rest. */
export const fontStyles: Migration = async (schema) => {
  const { db } = schema;
  await schema.column("fonts", "italic", "int", "0");
  await schema.column("fonts", "weight", "int", "400");
  // The new columns come after the file. With this index, SQLite lists the fonts without reading through their files.
  await schema.index("fonts", ["companyId", "removedAt", "family", "weight", "italic", "bold", "size", "hash"], {
    name: "fonts_listed",
  });

  const { rows } = await sql<{ id: number }>`select id from fonts`.execute(db);
  for (const { id } of rows) {
    const [font] = (await sql<{ file: Uint8Array }>`select file from fonts where id = ${id}`.execute(db)).rows;
    if (!font) continue;
    const { italic, weight } = await inspectFont(font.file);
    await sql`update fonts set italic = ${Number(italic)}, weight = ${weight} where id = ${id}`.execute(db);
  }
};
