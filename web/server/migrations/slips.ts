// A slip gets its own copy of what it shows. Those that exist keep what they show today, and gain who gave and took.
import { sql } from "kysely";
import { z } from "zod";
import { batchesOf } from "../../common/batches.ts";
import { among, insertMany } from "../platform/db/bulk.ts";
import type { Migration, SchemaBuilder } from "../platform/db/schema-builder.ts";

const IDLE = 2;
const KIND = { scrap: 4, maintain: 8, return: 64 };

const id = z.number().nullable();
const holding = z.object({ status: z.number(), departmentId: id, staffId: id });
const changeList = z.array(
  z.object({ field: z.string(), to: z.unknown(), fromName: z.string().optional(), toName: z.string().optional() }),
);

interface Transaction {
  id: number;
  kind: number;
  staffName: string;
  clerk: string;
}

interface OldLine {
  companyId: number;
  transactionId: number;
  assetId: number;
  code: string;
  name: string;
  specifications: string;
  unit: string;
  quantity: number;
  priceFen: number | null;
  before: string;
  changes: string | null;
}

interface Line extends Omit<OldLine, "before" | "changes"> {
  departmentId: number | null;
  fromDepartment: string;
  toDepartment: string;
  giver: string;
  taker: string;
}

/** By the id of a person or a department. */
type Names = ReadonlyMap<number | null, string>;

/** A department that has a namesake is named by its whole path. */
async function namesToday({ db }: SchemaBuilder): Promise<Names> {
  const { rows } = await sql<{ id: number; name: string }>`
    with recursive paths (id, "companyId", name, path) as (
      select id, "companyId", name, name from departments where "parentId" is null
      union all
      select child.id, child."companyId", child.name, paths.path || '/' || child.name
      from departments as child join paths on child."parentId" = paths.id
    )
    select id, case when count(*) over (partition by "companyId", name) > 1 then path else name end as name from paths
    union all
    select id, name from staff
  `.execute(db);
  return new Map(rows.map(({ id, name }) => [id, name]));
}

function frozen({ kind, clerk }: Transaction, old: OldLine, names: Names): Line {
  const { before: beforeJson, changes: changesJson, ...shown } = old;
  const before = holding.parse(JSON.parse(beforeJson));
  const changes = changeList.parse(JSON.parse(changesJson ?? "[]"));
  const user = changes.find(({ field }) => field === "staffId");
  const department = changes.find(({ field }) => field === "departmentId");
  const departmentId = department ? id.parse(department.to) : before.departmentId;
  // The record has the name of that day. Today's is better only if it adds the path.
  const departmentName = (departmentId: number | null, then = ""): string => {
    const today = names.get(departmentId) ?? "";
    return today.endsWith(then) ? today : then;
  };
  const formerUser = user ? user.fromName : names.get(before.staffId);
  const comesBack = !user && kind === KIND.return;
  const leavesUser = !user && (kind === KIND.maintain || kind === KIND.scrap);
  return {
    ...shown,
    departmentId,
    fromDepartment: departmentName(before.departmentId, department?.fromName),
    toDepartment: departmentName(departmentId, department?.toName),
    giver: comesBack || before.status === IDLE ? clerk : (formerUser ?? clerk),
    taker: leavesUser ? clerk : ((user ? user.toName : formerUser) ?? clerk),
  };
}

async function freeze(schema: SchemaBuilder, transactions: readonly Transaction[], names: Names): Promise<void> {
  const byId = new Map(transactions.map((each) => [each.id, each]));
  const { rows } = await sql<OldLine>`
    select line."companyId", line."transactionId", line."assetId", line.before, record.changes,
      assets.code, assets.name, assets.specifications, assets.unit, assets.quantity, assets."priceFen"
    from "transactionAssets" as line
    join assets on assets.id = line."assetId"
    left join "assetChanges" as record on record."sourceId" = line."transactionId" and record."assetId" = line."assetId"
    where ${among(schema.dialect, "line.transactionId", [...byId.keys()])}
  `.execute(schema.db);
  const people = new Map(transactions.map(({ id, staffName }) => [id, new Set([staffName])]));
  const lines = rows.map((old) => {
    const line = frozen(byId.get(old.transactionId) as Transaction, old, names);
    people.get(old.transactionId)?.add(line.giver).add(line.taker);
    return line;
  });
  await insertMany(schema, "transactionLines", lines);
  for (const [id, named] of people) {
    await sql`update transactions set people = ${[...named].join("\n")} where id = ${id}`.execute(schema.db);
  }
}

export const slips: Migration = async (schema) => {
  await schema.table(
    "transactionLines",
    {
      companyId: "int",
      transactionId: "int",
      assetId: "int",
      code: "text",
      name: "text",
      specifications: "text",
      unit: "text",
      quantity: "int",
      priceFen: "int?",
      departmentId: "int?",
      fromDepartment: "text",
      toDepartment: "text",
      giver: "text",
      taker: "text",
    },
    ["transactionId", "assetId"],
  );
  await schema.index("transactionLines", ["assetId", "transactionId"]);
  for (const column of ["companyName", "departmentLabel", "people"]) {
    await schema.column("transactions", column, "text", "''");
  }
  await schema.column("transactions", "timeZone", "text?");
  // Numbers get a counter of their own, so that a deletion leaves no gap but its own.
  await schema.column("transactionVersions", "lastSerial", "int", "0");
  await schema.run('update "transactionVersions" set "lastSerial" = version');
  await schema.run(`update transactions set "departmentLabel" = "departmentName",
    "companyName" = (select name from companies where companies.id = transactions."companyId")`);

  const names = await namesToday(schema);
  const { rows } = await sql<Transaction>`
    select id, kind, "staffName", coalesce(nullif(operator, ''), nullif(administrator, ''), "userName") as clerk
    from transactions
  `.execute(schema.db);
  // One transaction may have 20,000 lines.
  for (const transactions of batchesOf(rows, 20)) await freeze(schema, transactions, names);
  await schema.dropTable("transactionAssets");
};
