// Orders read their names from the register. Each now gets its own copy, as they show at this upgrade.
import { sql } from "kysely";
import { z } from "zod";
import { insertMany } from "../platform/db/bulk.ts";
import type { Migration, SchemaBuilder } from "../platform/db/schema-builder.ts";

const INSERT = `insert into "inventoryNames" ("orderId", kind, id, "companyId", name)`;

function copyDepartments(schema: SchemaBuilder): Promise<void> {
  return schema.run(`
    with recursive paths (id, "companyId", path) as (
      select id, "companyId", name from departments where "parentId" is null
      union all
      select child.id, child."companyId", path || '/' || child.name
      from departments as child join paths on child."parentId" = paths.id
    )
    ${INSERT}
    select used."orderId", 'department', paths.id, paths."companyId", path
    from (
      select "orderId", "departmentId" as id from "inventoryItems"
      union select "orderId", "seenDepartmentId" from "inventoryItems"
    ) as used join paths on paths.id = used.id`);
}

function copyPeople(schema: SchemaBuilder): Promise<void> {
  return schema.run(`
    ${INSERT}
    select used."orderId", 'person', staff.id, staff."companyId", staff.name
    from (
      select "orderId", "staffId" as id from "inventoryItems"
      union select "orderId", "seenStaffId" from "inventoryItems"
    ) as used join staff on staff.id = used.id`);
}

function copyCompanies(schema: SchemaBuilder): Promise<void> {
  return schema.run(`
    ${INSERT}
    select orders.id, 'company', companies.id, companies.id, companies.name
    from "inventoryOrders" as orders join companies on companies.id = orders."companyId"
    where orders."finishedAt" is not null`);
}

async function copyCounters(schema: SchemaBuilder): Promise<void> {
  const orders = await sql<{ id: number; counters: string }>`
    select id, counters from "inventoryOrders" where "finishedAt" is not null`.execute(schema.db);
  const users = await sql<{ id: number; companyId: number; name: string }>`
    select id, "companyId", name from users where enabled = 1`.execute(schema.db);
  const usersById = new Map(users.rows.map((user) => [user.id, user]));
  const rows = orders.rows.flatMap((order) => {
    const ids = z.array(z.number()).parse(JSON.parse(order.counters));
    const counters = ids.flatMap((id) => usersById.get(id) ?? []);
    return counters.map((counter) => ({ orderId: order.id, kind: "counter", ...counter }));
  });
  await insertMany(schema, "inventoryNames", rows);
}

export const inventoryNames: Migration = async (schema) => {
  const columns = { orderId: "int", kind: "text", id: "int", companyId: "int", name: "text" } as const;
  await schema.table("inventoryNames", columns, ["orderId", "kind", "id"]);
  await copyDepartments(schema);
  await copyPeople(schema);
  await copyCompanies(schema);
  await copyCounters(schema);
  // An older order was shown in the browser's zone, which the company's will come nearest to.
  await schema.column("inventoryOrders", "timeZone", "text?");
};
