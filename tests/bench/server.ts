// The asset list and the dashboard over HTTP, from a server process, as the register grows.
// --sizes 10000,100000 and --databases sqlite choose, and so does --rows "word|home", a pattern for the rows' names.
// --keep DIR keeps the filled databases for the next run.

import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sql } from "kysely";
import pg from "pg";
import { Permission } from "../../web/common/api/permissions.ts";
import { findAnything } from "../../web/common/assets/find.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { assetStatistics } from "../../web/common/dashboard/api.ts";
import { assetBreakdown, GROUPINGS } from "../../web/common/dashboard/breakdown.ts";
import { needsToday, recentActivity } from "../../web/common/dashboard/today.ts";
import { dueCalendar, listDue } from "../../web/common/due/list.ts";
import { myAssets } from "../../web/common/my/assets.ts";
import { startSession } from "../../web/server/features/accounts/sessions.ts";
import { updateAssets } from "../../web/server/features/assets/store/index.ts";
import { raiseVersions } from "../../web/server/features/assets/store/versions.ts";
import { openDatabase } from "../../web/server/open-database.ts";
import { sqlitePath } from "../../web/server/platform/db/database.ts";
import { scopeOfCompany, scopeOfUser } from "../../web/server/platform/scope/open.ts";
import { apiClient } from "../support/client.ts";
import { serveProcess } from "../support/command.ts";
import { startPostgres } from "../support/postgres.ts";
import { fillRegister } from "../support/register.ts";
import { employeeLink, newCompany } from "../support/server.ts";
import { copyToPostgres } from "./copy-to-postgres.ts";
import { addDueTasks, dueRequests, outdatePlan } from "./due-tasks.ts";
import { listRequests, paletteRequests, RARE_WORD, SCOPED_REQUESTS } from "./list-requests.ts";
import { MACHINE, percentile, printTable, target, timed } from "./measure.ts";
import { addPrintedLabels } from "./printed-labels.ts";

const SAMPLES = 60;
const LIMITS_MS = { 100000: 50, 1000000: 300 };
const LARGE_TABLES = ["assets", "assetChanges", "assetAliases"];
const FLAT = ["First page", "Rare word", "Dashboard"];

const text = (fallback) => ({ type: "string", default: fallback });
const { values: flags } = parseArgs({
  options: {
    sizes: text("10000,100000,1000000"),
    databases: text("sqlite,postgres"),
    rows: text(""),
    keep: text(undefined),
  },
});
const sizes = flags.sizes.split(",").map(Number);
const isChosen = (row) => new RegExp(flags.rows, "i").test(row);
const dir = flags.keep ?? mkdtempSync(join(tmpdir(), "tagstock-bench-"));
mkdirSync(dir, { recursive: true });
// PostgreSQL may run as another user.
chmodSync(dir, 0o755);

async function databaseIn(postgres, name) {
  const client = new pg.Client(postgres.url);
  await client.connect();
  const { rowCount } = await client.query("select from pg_database where datname = $1", [name]);
  if (rowCount === 0) await client.query(`create database ${name}`);
  await client.end();
  return new URL(name, postgres.url).href;
}

/** Building an index once is several times quicker than adding to it row by row. The store needs that of codes. */
async function withoutIndexes({ dialect, writer }, work) {
  const listing =
    dialect === "sqlite"
      ? sql`select name, sql from sqlite_schema where type = 'index' and tbl_name in (${sql.join(LARGE_TABLES)})`
      : sql`select indexname as name, indexdef as sql from pg_indexes where tablename in (${sql.join(LARGE_TABLES)})`;
  const indexes = (await listing.execute(writer)).rows.filter((index) => /^create +index/i.test(index.sql));
  for (const { name } of indexes) await sql`drop index ${sql.id(name)}`.execute(writer);
  await work();
  for (const index of indexes) await sql.raw(index.sql).execute(writer);
}

async function fill(database, size) {
  console.error(`filling ${database.dialect} with ${size} assets`);
  const { scope, addSubUser } = await newCompany(database, "");
  await withoutIndexes(database, () => fillRegister(scope, size, { detailed: true, batch: 8192 }));
  const before = await scope.assets().selectAll().orderBy("id").limit(1).executeTakeFirst();
  await scope.write((tx) => updateAssets(tx, [{ before, patch: { name: `${RARE_WORD}服务器` } }], { kind: "edit" }));
  const departments = await scope.select("departments").select("id").limit(2).execute();
  await addSubUser({ permissions: [Permission.seePrices], departments: departments.map(({ id }) => id) });
}

async function copyFromSqlite(database, { dataDir, databaseUrl }, size) {
  await prepare({ dataDir }, size);
  console.error(`copying ${size} assets to postgres`);
  await withoutIndexes(database, () => copyToPostgres(sqlitePath(dataDir), databaseUrl));
  // Autovacuum would do so within minutes.
  await sql`vacuum analyze`.execute(database.writer);
}

/** The tokens of the admin and the sub-user, and one asset to ask for. */
async function prepare(settings, size) {
  const database = await openDatabase(settings);
  const users = () => database.reader.selectFrom("users").select("id").orderBy("id").execute();
  if ((await users()).length === 0)
    await (settings.databaseUrl ? copyFromSqlite(database, settings, size) : fill(database, size));
  const scopes = await Promise.all((await users()).map(({ id }) => scopeOfUser(database, id)));
  if (scopes.length !== 2) throw new Error(`An earlier filling was cut short: remove ${dir}.`);
  const additions = [await addPrintedLabels(scopes[0]), await addDueTasks(scopes[0])];
  if (additions.includes(true) && settings.databaseUrl) await sql`vacuum analyze`.execute(database.writer);
  const tokens = await Promise.all(scopes.map((scope) => scope.write(startSession)));
  const known = await scopes[0]
    .assets()
    .selectAll()
    .orderBy("id")
    .limit(1)
    .offset(size / 2)
    .executeTakeFirst();
  const some = await scopes[0].assets().select("code").orderBy("serialOrder").limit(200).execute();
  const building = await scopes[0].select("places").select("id").where("path", "=", "3号楼").executeTakeFirst();
  await database.close();
  return { tokens, known: { ...known, codes: some.map(({ code }) => code), buildingId: building.id } };
}

/** Does to the versions what a write to this asset and to a person would, and leaves the kept register as it is. */
function outdate(scope, asset) {
  return scope.write((tx) => {
    tx.noteWrite("staff");
    return raiseVersions(tx, [asset]);
  });
}

async function sample(user, endpoint, inputs, beforeEach) {
  const ask = async (input) => {
    const answer = await user.send(endpoint, { length: 50, ...input });
    const { assets, counts, total } = answer.resultInfo ?? {};
    if (answer.http !== 200 || assets?.length === 0 || counts?.length === 0 || total === 0)
      throw new Error(`Nothing for ${JSON.stringify(input)}`);
  };
  for (const input of inputs) await ask(input);
  const times = [];
  for (let turn = 0; turn < Math.max(SAMPLES, inputs.length * 3); turn++) {
    await beforeEach?.();
    times.push(await timed(() => ask(inputs[turn % inputs.length])));
  }
  return { median: percentile(times, 0.5), p95: percentile(times, 0.95) };
}

async function measure(postgres, size) {
  const settings = {
    dataDir: join(dir, `data-${size}`),
    databaseUrl: postgres && (await databaseIn(postgres, `bench${size}`)),
  };
  const { tokens, known } = await prepare(settings, size);
  const server = await serveProcess(
    postgres ? ["--database-url", settings.databaseUrl] : ["--data-dir", settings.dataDir],
  );
  const database = await openDatabase(settings);
  try {
    const scope = await scopeOfCompany(database, known.companyId);
    const [admin, clerk] = tokens.map((token) => apiClient(server.url, token));
    // So that the first group is not timed while the JIT warms up.
    for (let round = 0; round < 5; round++) await sample(admin, listAssets, [{}]);
    const firstValuing = await timed(() => admin.call(assetBreakdown, { by: "department" }));
    const groups = {};
    async function row(name, user, endpoint, inputs, beforeEach) {
      if (isChosen(name)) groups[name] = await sample(user, endpoint, inputs, beforeEach);
    }
    const lists = listRequests(size, known);
    for (const [name, inputs] of Object.entries(lists)) await row(name, admin, listAssets, inputs);
    const texts = paletteRequests(known).map((input) => ({ ...input, length: 5 }));
    await row("Find anything", admin, findAnything, texts);
    await row("Scoped sub-user", clerk, listAssets, SCOPED_REQUESTS);
    const searches = [...lists["Several words"], ...lists["Word, filters and sort"]];
    await row("Words, each after a write", admin, listAssets, searches, () => outdate(scope, known));
    const today = scope.today();
    for (const [name, inputs] of Object.entries(dueRequests(size, known, today)))
      await row(name, admin, listDue, inputs);
    await row("To do: scoped sub-user", clerk, listDue, [{}]);
    await row("To do: calendar", admin, dueCalendar, [{ month: today.slice(0, 7) }]);
    await row("To do: each after a write and a record", admin, listDue, [{}], async () => {
      await outdate(scope, known);
      await scope.write((tx) => outdatePlan(tx, known.classificationId));
    });
    const holder = scope.assets().select(["staffId", "name"]).where("staffId", "is not", null).limit(1);
    const { staffId, name } = await holder.executeTakeFirstOrThrow();
    await row("My assets", await employeeLink(scope, server.url, staffId), myAssets, [{}, { keyword: name }]);
    await row("Dashboard", admin, assetStatistics, [{}]);
    await row("Home: today", admin, needsToday, [{}]);
    await row("Home: recent activity", admin, recentActivity, [{}]);
    const groupings = GROUPINGS.map((by) => ({ by }));
    await row("Home: cost and net value", admin, assetBreakdown, groupings);
    return {
      groups,
      firstValuing,
      memoryMb: Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)])) / 1024),
    };
  } finally {
    await database.close();
    await server.stop();
  }
}

function report(dialect, runs) {
  const names = Object.keys(runs[0].groups);
  console.log(`${dialect}: milliseconds, median / 95th percentile (${MACHINE})\n`);
  const row = (name) => [
    name,
    ...runs.map(({ groups }) => `${groups[name].median.toFixed(1)} / ${groups[name].p95.toFixed(1)}`),
  ];
  const valuing = ["Home: first valuing after a start", ...runs.map(({ firstValuing }) => firstValuing.toFixed(0))];
  const memory = ["Server memory, MB", ...runs.map(({ memoryMb }) => memoryMb)];
  printTable(["Assets", ...sizes], [...names.map(row), valuing, memory]);
  for (const [index, { groups }] of runs.entries()) {
    const size = sizes[index];
    for (const name of names)
      target(!(groups[name].p95 >= LIMITS_MS[size]), `${dialect}, ${size}: ${name} under ${LIMITS_MS[size]} ms`);
    for (const name of size === sizes[index - 1] * 10 ? FLAT.filter(isChosen) : []) {
      target(
        groups[name].median <= 3 * runs[index - 1].groups[name].median,
        `${dialect}, ${size}: ${name} within 3 times a tenth of it`,
      );
    }
  }
}

try {
  for (const dialect of flags.databases.split(",")) {
    const postgres =
      dialect === "postgres" ? await startPostgres({ fsync: true, keepIn: join(dir, "postgres") }) : undefined;
    try {
      const runs = [];
      for (const size of sizes) runs.push(await measure(postgres, size));
      report(dialect, runs);
    } finally {
      postgres?.stop();
    }
  }
} finally {
  if (!flags.keep) rmSync(dir, { recursive: true });
}
