import { randomBytes } from "node:crypto";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

export const DATABASES = ["sqlite", "postgres"];

async function administer(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/**
 * An empty folder and, for PostgreSQL, an empty database: as `settings`, and as the command's `flags`. With `like`, the
 * settings of another storage, it is a copy of that one.
 */
export async function newStorage(dialect = "sqlite", postgresUrl = process.env.TEST_POSTGRES_URL, like = undefined) {
  const dataDir = mkdtempSync(join(tmpdir(), "tagstock-test-"));
  const name = `test_${randomBytes(6).toString("hex")}`;
  const databaseUrl = dialect === "postgres" ? new URL(name, postgresUrl).href : undefined;
  const template = like?.databaseUrl ? `template ${new URL(like.databaseUrl).pathname.slice(1)}` : "";
  if (databaseUrl) await administer(postgresUrl, `create database ${name} ${template}`);
  if (like) cpSync(like.dataDir, dataDir, { recursive: true });
  return {
    settings: { dataDir, databaseUrl },
    flags: ["--data-dir", dataDir, ...(databaseUrl ? ["--database-url", databaseUrl] : [])],
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      if (databaseUrl) await administer(postgresUrl, `drop database ${name} with (force)`);
    },
  };
}
