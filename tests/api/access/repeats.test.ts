// Every writing route, sent three times with one request key.
import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { beforeAll, expect, test } from "vitest";
import { isWrite } from "../../../web/common/api/endpoint.ts";
import { ROUTES } from "../../../web/server/features.ts";
import { onBothDatabases } from "../../support/databases.ts";
import { nameOf, RULES } from "./all-rules.ts";
import { foundCompanies, worldFor } from "./world.ts";

const WRITES = RULES.filter(({ endpoint }) => isWrite(endpoint));

test("every writing route is repeated here", () => {
  const repeated = WRITES.map(nameOf);
  const writing = ROUTES.filter(({ endpoint }) => isWrite(endpoint)).map(nameOf);
  expect(writing.filter((name) => !repeated.includes(name))).toEqual([]);
});

onBothDatabases("a repeated write", (server) => {
  let companies = null;
  let tables = null;
  beforeAll(async () => {
    companies = await foundCompanies(server);
    tables = (await server.database.reader.introspection.getTables()).map(({ name }) => name);
  });

  /** Every row of every table. A font's file and the like count by their length. */
  async function readEverything() {
    const brief = (value) => (value instanceof Uint8Array ? value.length : value);
    const read = async (table) => {
      const { rows } = await sql`select * from ${sql.table(table)}`.execute(server.database.reader);
      return rows.map((row) => `${table} ${JSON.stringify(Object.values(row).map(brief))}`);
    };
    return new Set((await Promise.all(tables.map(read))).flat());
  }

  test.each(WRITES.map((rule) => [`${rule.file} ${nameOf(rule)}`, rule]))("%s", async (_, rule) => {
    const world = await worldFor(server, companies, rule);
    const input = await rule.input(world);
    const key = randomUUID();
    const send = () => world.caller.send(rule.endpoint, input, { key });

    const doubleClick = await Promise.all([send(), send()]);
    // An import may go on after its answer.
    const busy = server.database.reader.selectFrom("imports").select("id").where("runner", "is not", null);
    await expect.poll(() => busy.execute(), { timeout: 20_000 }).toEqual([]);
    const before = await readEverything();
    const retry = await send();
    const after = await readEverything();

    const answers = [...doubleClick, retry];
    for (const { http, message, resultInfo } of answers) {
      expect([http, message, resultInfo]).toEqual([200, undefined, doubleClick[0].resultInfo]);
    }
    expect(answers.filter(({ headers }) => !headers.has("idempotent-replayed"))).toHaveLength(1);
    expect([...before].filter((row) => !after.has(row))).toEqual([]);
    expect([...after].filter((row) => !before.has(row))).toEqual([]);
  });
});
