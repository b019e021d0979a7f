import { createWriteStream } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type RawBuilder, sql } from "kysely";
import { Database, type DatabaseSettings, requireDatabase, sqlitePath } from "../db/database.ts";
import { appliedMigrations } from "../db/migrate.ts";
import type { Db } from "../db/schema.ts";
import { catalogue, type TableEntry } from "../db/schema-builder.ts";
import { backupErrors } from "./errors.ts";
import { encodeValue, FORMAT, FORMAT_VERSION, PAGE_SIZE } from "./format.ts";

type Row = Record<string, unknown>;

const MAX_ROWS = 2000;

const line = (value: unknown): string => `${JSON.stringify(value)}\n`;

/** How many of the next rows make a page. Asked of the database, since one row may hold a font of megabytes. */
async function rowsToFit(db: Db, rest: RawBuilder<unknown>, like: Row): Promise<number> {
  const large = Object.keys(like).filter((column) => typeof like[column] !== "number" && like[column] !== null);
  const size = sql.join(
    [sql`0`, ...large.map((column) => sql`coalesce(octet_length(${sql.ref(column)}), 0)`)],
    sql` + `,
  );
  const { rows } = await sql<{ size: number }>`select ${size} as size ${rest} limit ${MAX_ROWS}`.execute(db);
  let count = 0;
  let total = 0;
  while (count < rows.length && total < PAGE_SIZE) total += rows[count++]?.size ?? 0;
  return count;
}

async function* tableText(db: Db, { name, key }: TableEntry, counted: (rows: number) => void): AsyncGenerator<string> {
  const columns = sql.join(key.map((column) => sql.ref(column)));
  for (let last: Row | undefined; ; ) {
    const after = last ? sql`where (${columns}) > (${sql.join(key.map((column) => last?.[column]))})` : sql``;
    const rest = sql`from ${sql.table(name)} ${after} order by ${columns}`;
    const limit: number = last ? await rowsToFit(db, rest, last) : 1;
    const { rows } = await sql<Row>`select * ${rest} limit ${limit}`.execute(db);
    if (!rows[0]) return;
    if (!last) yield line({ table: name, columns: Object.keys(rows[0]) });
    yield rows.map((row) => line(Object.values(row).map(encodeValue))).join("");
    counted(rows.length);
    last = rows.at(-1);
  }
}

/** Writes the database as it is at one moment, while others go on using it. The file is whole or absent. */
export async function backUp(database: Database, path: string): Promise<{ rows: number }> {
  const draft = `${path}.${process.pid}.part`;
  let rows = 0;
  const count = (more: number): void => {
    rows += more;
  };
  async function* text(db: Db): AsyncGenerator<string> {
    const migrations = await appliedMigrations(db);
    yield line({ format: FORMAT, version: FORMAT_VERSION, createdAt: new Date().toISOString(), migrations });
    for (const table of await catalogue(db)) yield* tableText(db, table, count);
    yield line({ end: true, rows });
  }
  try {
    await database.snapshot((db) =>
      pipeline(text(db), createGzip({ level: 3 }), createWriteStream(draft, { mode: 0o600 })),
    );
    const file = await open(draft, "r+");
    await file.sync().finally(() => file.close());
    await rename(draft, path);
    return { rows };
  } finally {
    await rm(draft, { force: true });
  }
}

/** For the command. It migrates nothing: the server that is running may be of an older version. */
export async function backUpAsItIs(settings: DatabaseSettings, path: string): Promise<{ rows: number }> {
  if (resolve(path) === resolve(sqlitePath(settings.dataDir))) throw backupErrors.overDatabase({ path });
  // A mistyped folder or address must not give a fine backup of nothing.
  requireDatabase(settings);
  const database = await Database.connect(settings);
  try {
    const tables = await database.reader.introspection.getTables();
    if (!tables.some(({ name }) => name === "catalogue")) throw backupErrors.noData();
    return await backUp(database, path);
  } finally {
    await database.close();
  }
}

/** A backup in the data folder, before something replaces or reshapes the data. Answers with its path. */
export async function keepCopy(database: Database, dataDir: string, reason: string): Promise<string> {
  const dir = join(dataDir, "backups");
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const path = join(dir, `${new Date().toISOString().replace(/[:.]/g, "-")}-${reason}.tagstock`);
  await backUp(database, path);
  return path;
}
