import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

export const DATABASES = ["sqlite", "postgres"];

async function administer(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty folder and, for PostgreSQL, an empty database: as `settings`, and as the command's `flags`. */
export async function newStorage(dialect = "sqlite", postgresUrl = process.env.TEST_POSTGRES_URL) {
  const dataDir = mkdtempSync(join(tmpdir(), "tagstock-test-"));
  const name = `test_${randomBytes(6).toString("hex")}`;
  const databaseUrl = dialect === "postgres" ? new URL(name, postgresUrl).href : undefined;
  if (databaseUrl) await administer(postgresUrl, `create database ${name}`);
  return {
    settings: { dataDir, databaseUrl },
    flags: ["--data-dir", dataDir, ...(databaseUrl ? ["--database-url", databaseUrl] : [])],
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      if (databaseUrl) await administer(postgresUrl, `drop database ${name} with (force)`);
    },
  };
}
