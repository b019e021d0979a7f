// A number for each company that goes up with every commit that wrote to its people or its places. No write has to
// remember this: `WriteScope` and the statements on many rows note their tables.
import { insertMany, orRaise } from "../db/bulk.ts";
import type { Db, Dialect } from "../db/schema.ts";

const NAME_TABLES = ["staff", "places"] as const;
export type NameTable = (typeof NAME_TABLES)[number];

interface InCompany {
  readonly db: Db;
  readonly dialect: Dialect;
  readonly companyId: number;
}

const RAISE = orRaise("counters", ["name"], "value");

const counterOf = (companyId: number): `names ${number}` => `names ${companyId}`;

const transactionsOnNames = new WeakSet<Db>();

export function noteWrite(transaction: Db, table: string): void {
  if (NAME_TABLES.includes(table as NameTable)) transactionsOnNames.add(transaction);
}

/** The last step of a transaction. */
export async function raiseNamesVersion({ db, dialect, companyId }: InCompany): Promise<void> {
  if (!transactionsOnNames.has(db)) return;
  await insertMany({ db, dialect }, "counters", [{ name: counterOf(companyId), value: Date.now() }], RAISE);
}

export async function readNamesVersion({ db, companyId }: InCompany): Promise<number> {
  const counter = db.selectFrom("counters").select("value").where("name", "=", counterOf(companyId));
  return (await counter.executeTakeFirst())?.value ?? 0;
}
