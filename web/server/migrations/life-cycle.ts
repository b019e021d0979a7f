// Loans and repairs move from the transactions' lines onto the assets, and what an undo needs into the change records.
// Assets that are in an impossible state are marked for the admin. No field that users see is changed.
import { sql } from "kysely";
import { z } from "zod";
import { batchesOf } from "../../common/batches.ts";
import { among } from "../platform/db/bulk.ts";
import type { Migration, SchemaBuilder } from "../platform/db/schema-builder.ts";

const STATUS = { idle: 2, inUse: 4, borrowed: 8, maintenance: 16, scrapped: 32 };
const KIND = { maintain: 8, borrow: 32 };
const NO_LOAN = { loanId: null, dueAt: null };
const NO_REPAIR = { repairId: null, resumeStatus: null, resumeDepartmentId: null, resumeStaffId: null };
type Absence = Record<keyof typeof NO_LOAN | keyof typeof NO_REPAIR, number | null>;
const ABSENCE_FIELDS = Object.keys({ ...NO_LOAN, ...NO_REPAIR }) as (keyof Absence)[];

const holding = z.object({ status: z.number(), departmentId: z.number().nullable(), staffId: z.number().nullable() });
type Holding = z.output<typeof holding>;
const changeList = z.array(z.looseObject({ field: z.string(), to: z.unknown() }));

interface Line {
  transactionId: number;
  assetId: number;
  kind: number;
  dueAt: number | null;
  before: string;
  recordId: number | null;
  changes: string | null;
}

/** What is left of an absence when the asset goes from one holding to another. */
function follow(absence: Absence, from: Holding, to: Holding): Absence {
  if (to.status !== STATUS.maintenance) {
    return { ...absence, ...NO_REPAIR, ...(to.status !== STATUS.borrowed && NO_LOAN) };
  }
  const next = { ...absence };
  if (next.resumeStatus === null) return { ...next, ...NO_LOAN };
  // A user who was named during the repair is the one to whom it comes back.
  const hasNewUser = to.staffId !== from.staffId;
  if (hasNewUser || to.departmentId !== from.departmentId) next.resumeDepartmentId = to.departmentId;
  if (!hasNewUser) return next;
  next.resumeStaffId = to.staffId;
  if (next.resumeStatus !== STATUS.borrowed) next.resumeStatus = to.staffId === null ? STATUS.idle : STATUS.inUse;
  return next;
}

function afterLine(absence: Absence, line: Line, before: Holding, after: Holding): Absence {
  if (line.kind === KIND.borrow) return { ...NO_REPAIR, loanId: line.transactionId, dueAt: line.dueAt };
  if (line.kind !== KIND.maintain) return follow(absence, before, after);
  return {
    ...absence,
    repairId: line.transactionId,
    resumeStatus: before.status,
    resumeDepartmentId: before.departmentId,
    resumeStaffId: before.staffId,
  };
}

/** Goes through one asset's transactions, oldest first. */
async function replay({ db }: SchemaBuilder, asset: Holding & { id: number }, lines: readonly Line[]): Promise<void> {
  let absence: Absence = { ...NO_LOAN, ...NO_REPAIR };
  let last: Holding | undefined;
  for (const line of lines) {
    const changes = changeList.parse(JSON.parse(line.changes ?? "[]"));
    const before = holding.parse(JSON.parse(line.before));
    const after = holding.parse({ ...before, ...Object.fromEntries(changes.map(({ field, to }) => [field, to])) });
    // An edit or an import may have come between two transactions.
    const from = follow(absence, last ?? before, before);
    const to = afterLine(from, line, before, after);
    const changed = ABSENCE_FIELDS.filter((field) => from[field] !== to[field]);
    if (changed.length > 0) {
      const all = [...changes, ...changed.map((field) => ({ field, from: from[field], to: to[field] }))];
      await sql`update "assetChanges" set changes = ${JSON.stringify(all)} where id = ${line.recordId}`.execute(db);
    }
    absence = to;
    last = after;
  }
  const now = follow(absence, last ?? asset, asset);
  if (now.loanId === null && now.repairId === null) return;
  const assignments = ABSENCE_FIELDS.map((field) => sql`${sql.ref(field)} = ${now[field]}`);
  await sql`update assets set ${sql.join(assignments)} where id = ${asset.id}`.execute(db);
}

async function moveAbsences(schema: SchemaBuilder): Promise<void> {
  const { rows: assets } = await sql<Holding & { id: number }>`
    select id, status, "departmentId", "staffId" from assets
    where id in (select "assetId" from "transactionAssets" where kind in (${KIND.maintain}, ${KIND.borrow}))
  `.execute(schema.db);
  for (const batch of batchesOf(assets, 1000)) {
    const linesOf = new Map<number, Line[]>(batch.map(({ id }) => [id, []]));
    const { rows } = await sql<Line>`
      select line.*, record.id as "recordId", record.changes from "transactionAssets" as line
      left join "assetChanges" as record on record."sourceId" = line."transactionId" and record."assetId" = line."assetId"
      where ${among(schema.dialect, "line.assetId", [...linesOf.keys()])} order by line."transactionId"
    `.execute(schema.db);
    for (const line of rows) linesOf.get(line.assetId)?.push(line);
    for (const asset of batch) await replay(schema, asset, linesOf.get(asset.id) ?? []);
  }
}

async function markContradictions({ db }: SchemaBuilder): Promise<void> {
  // Today in the time zone that is furthest ahead.
  const latestDay = new Date(Date.now() + 14 * 3_600_000).toISOString().slice(0, 10);
  const contradiction = sql`case
    when status = ${STATUS.idle} and "staffId" is not null then 'idleWithUser'
    when status = ${STATUS.borrowed} and "staffId" is null then 'loanWithoutBorrower'
    when "resumeStatus" = ${STATUS.borrowed} and "resumeStaffId" is null then 'loanWithoutBorrower'
    when status <> ${STATUS.scrapped} and "scrappedOn" is not null then 'scrapDateWithoutScrap'
    when "scrappedOn" < "boughtOn" then 'scrappedBeforePurchase'
    when "scrappedOn" > ${latestDay} then 'scrappedInFuture'
  end`;
  await sql`update assets set contradiction = ${contradiction} where ${contradiction} is not null`.execute(db);
}

export const lifeCycle: Migration = async (schema) => {
  for (const field of ABSENCE_FIELDS) await schema.column("assets", field, "int?");
  await schema.column("assets", "contradiction", "text?");
  await moveAbsences(schema);
  await markContradictions(schema);
  const live = '"deletedAt" is null';
  await schema.index("assets", ["companyId", "dueAt"], { where: `"dueAt" is not null and ${live}` });
  await schema.index("assets", ["companyId", "contradiction"], { where: `contradiction is not null and ${live}` });
};
