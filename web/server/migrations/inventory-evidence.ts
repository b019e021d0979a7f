// Scans become the proof that an asset exists, so each says where it was made and whether it still holds.
import { sql } from "kysely";
import { batchesOf } from "../../common/batches.ts";
import { fold } from "../../common/fold.ts";
import { among } from "../platform/db/bulk.ts";
import type { Migration, SchemaBuilder } from "../platform/db/schema-builder.ts";

const SCRAP_TRANSACTION = 4;

async function extendOrders(schema: SchemaBuilder): Promise<void> {
  await schema.column("inventoryOrders", "homeDepartmentId", "int", "0");
  await schema.column("inventoryOrders", "needsReview", "int", "0");
  await schema.run(`update "inventoryOrders" set "needsReview" = 1 where "finishedAt" is not null`);
  await schema.index("inventoryOrders", ["id"], { where: '"needsReview" = 1', name: "inventoryOrders_review" });
}

async function extendItems(schema: SchemaBuilder): Promise<void> {
  await schema.column("inventoryItems", "quantity", "int?");
  await schema.column("inventoryItems", "removedAs", "text?");
  await schema.column("inventoryItems", "writeOffId", "int?");
  await schema.column("inventoryItems", "foundAt", "int?");
  await schema.column("inventoryItems", "foundByName", "text?");
  await schema.column("inventoryItems", "foundLocation", "text?");
  await schema.column("inventoryItems", "foundBeforeFinish", "int", "0");
  // SQLite would rather read the whole order than use an index that lacks a column of the query.
  await schema.run('drop index "inventoryItems_orderId_codeKey"');
  await schema.index("inventoryItems", ["companyId", "orderId", "codeKey", "id", "isAsset"], {
    name: "inventoryItems_codes",
  });
  // A finished order showed no quantities, and today's might not be those of its day.
  await schema.run(`
    update "inventoryItems" set quantity = (select quantity from assets where assets.id = "inventoryItems".id)
    where "orderId" in (select id from "inventoryOrders" where "finishedAt" is null)`);
  await schema.run(`
    update "inventoryItems" set "writeOffId" = (
      select "lastTransactionId" from assets
      where assets.id = "inventoryItems".id and "lastTransactionKind" = ${SCRAP_TRANSACTION})
    where resolution = 'scrapped'`);
  await schema.index("inventoryItems", ["companyId", "orderId"], {
    where: '"writeOffId" is not null and "foundAt" is not null',
    name: "inventoryItems_wronglyWrittenOff",
  });
}

async function extendScans(schema: SchemaBuilder): Promise<void> {
  await schema.column("inventoryScans", "note", "text?");
  await schema.column("inventoryScans", "seenDepartmentId", "int?");
  await schema.column("inventoryScans", "seenStaffId", "int?");
  await schema.column("inventoryScans", "isElsewhere", "int", "0");
  await schema.column("inventoryScans", "assetRevision", "int?");
  await schema.column("inventoryScans", "takenBack", "int", "0");
  await schema.column("inventoryScans", "validUntil", "int?");
  await schema.run(`
    update "inventoryScans" set "validUntil" = (
      select case when "inventoryScans".at > "finishedAt" then "inventoryScans".at else "finishedAt" end
      from "inventoryOrders" as orders where orders.id = "inventoryScans"."orderId")`);
  // The scan that counted left its department and person on the row alone.
  await schema.run(`
    update "inventoryScans" set
      "seenDepartmentId" = items."seenDepartmentId",
      "seenStaffId" = items."seenStaffId",
      "assetRevision" = items."seenRevision",
      "isElsewhere" = case when items.result = 'elsewhere' then 1 else 0 end
    from "inventoryItems" as items
    where items."orderId" = "inventoryScans"."orderId" and items.id = "inventoryScans"."assetId"
      and items."seenAt" = "inventoryScans".at and items."seenById" = "inventoryScans"."userId"`);
  await schema.index("inventoryScans", ["companyId", "assetId", "orderId"]);
  await schema.index("inventoryScans", ["companyId", "code"]);
}

/** Taking back left no mark on a scan. It shows in that the scan's row is uncounted, or gone. */
async function markTakenBack(schema: SchemaBuilder): Promise<void> {
  const { db, dialect } = schema;
  await schema.run(`
    update "inventoryScans" set "takenBack" = 1
    where outcome <> 'late' and "assetId" is not null and not exists (
      select 1 from "inventoryItems" as items
      where items."orderId" = "inventoryScans"."orderId" and items.id = "inventoryScans"."assetId"
        and items."seenAt" is not null)`);

  const orders = await sql<{ id: number }>`select id from "inventoryOrders"`.execute(db);
  for (const order of orders.rows) {
    const listed = await sql<{ codeKey: string }>`
      select "codeKey" from "inventoryItems" where "orderId" = ${order.id} and result = 'surplus'`.execute(db);
    const scans = await sql<{ id: string; code: string }>`
      select id, code from "inventoryScans"
      where "orderId" = ${order.id} and "assetId" is null and outcome in ('unknown', 'already')`.execute(db);
    const keys = new Set(listed.rows.map(({ codeKey }) => codeKey));
    const ids = scans.rows.filter(({ code }) => !keys.has(fold(code.trim()))).map(({ id }) => id);
    for (const batch of batchesOf(ids, 5000)) {
      await sql`
        update "inventoryScans" set "takenBack" = 1
        where "orderId" = ${order.id} and ${among(dialect, "id", batch)}`.execute(db);
    }
  }
}

export const inventoryEvidence: Migration = async (schema) => {
  await extendOrders(schema);
  await extendItems(schema);
  await extendScans(schema);
  await markTakenBack(schema);
  // A write-off is undone for the one asset that turns up.
  await schema.column("transactionLines", "isUndone", "int", "0");
};
