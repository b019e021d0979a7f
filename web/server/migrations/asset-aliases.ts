import { sql } from "kysely";
import { aliasesOf } from "../../common/assets/aliases.ts";
import { insertMany } from "../platform/db/bulk.ts";
import type { Migration } from "../platform/db/schema-builder.ts";

const PAGE = 5000;

interface Asset {
  id: number;
  companyId: number;
  epc: string;
  tid: string;
  attributes: string;
}

export const assetAliases: Migration = async (schema) => {
  await schema.table("assetAliases", { assetId: "int", alias: "text", companyId: "int" }, ["assetId", "alias"]);
  await schema.index("assetAliases", ["companyId", "alias"]);

  let lastId: number | undefined = 0;
  while (lastId !== undefined) {
    const page = sql<Asset>`
      select id, "companyId", epc, tid, attributes from assets where id > ${lastId} order by id limit ${PAGE}`;
    const assets: Asset[] = (await page.execute(schema.db)).rows;
    const rows = assets.flatMap((asset) =>
      aliasesOf(asset).map((alias) => ({ assetId: asset.id, alias, companyId: asset.companyId })),
    );
    await insertMany(schema, "assetAliases", rows);
    lastId = assets.at(-1)?.id;
  }
};
