import { build } from "../../scripts/build/node.mjs";
import { startPostgres } from "./postgres.ts";

/** TEST_POSTGRES_URL names a running PostgreSQL to use; the tests create and drop databases of their own in it. */
export default async function setup() {
  await build();
  if (process.env.TEST_POSTGRES_URL) return;
  const postgres = await startPostgres();
  process.env.TEST_POSTGRES_URL = postgres.url;
  return postgres.stop;
}
