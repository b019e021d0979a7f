// An import through a running server, beside bare inserts of the very rows that it stored. It takes the count of rows.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import * as XLSX from "xlsx";
import { madeUpCsv } from "../../scripts/lib/made-up.mjs";
import { updateCompany } from "../../web/common/company/api.ts";
import { startImport } from "../../web/common/import/api.ts";
import { serveProcess, tagstock } from "../support/command.ts";
import { logInTo } from "../support/everything.ts";
import { PASSWORD } from "../support/server.ts";
import { upload, whenEnded } from "../support/sheets.ts";
import { printTable, target, timed } from "./measure.ts";

const ROWS = Number(process.argv[2] ?? 100_000);
const TARGETS = { overBare: 4, forTenTimes: 12 };
const TABLES = [
  "departments",
  "staff",
  "classifications",
  "assets",
  "assetChanges",
  "assetTotals",
  "assetExpiries",
  "assetIndex",
  "assetAliases",
];
const EMAIL = "bench@example.com";

const folder = mkdtempSync(join(tmpdir(), "tagstock-bench-"));
const empty = join(folder, "empty");
let copies = 0;

function emptyCompany() {
  const dataDir = join(folder, String(++copies));
  cpSync(empty, dataDir, { recursive: true });
  return dataDir;
}

/** With real dates and numbers and shared strings, as Excel saves it. */
const asWorkbook = (csv) =>
  XLSX.write(XLSX.read(csv, { type: "string", dense: true }), {
    type: "buffer",
    bookSST: true,
    compression: true,
  });

/** From the upload's start until the assets show. Meanwhile someone else saves a setting ten times a second. */
async function timeImport(name, content, count) {
  const dataDir = emptyCompany();
  const server = await serveProcess(["--data-dir", dataDir]);
  const admin = await logInTo(server.url, EMAIL);
  await admin.call(updateCompany, { settings: { importLimitMb: 50 } });
  let isOver = false;
  let longestWait = 0;
  const otherUser = async () => {
    for (let turn = 0; !isOver; turn++) {
      const wait = await timed(() => admin.call(updateCompany, { settings: { allowBackdating: turn % 2 === 0 } }));
      longestWait = Math.max(longestWait, wait);
      await delay(100);
    }
  };
  const file = upload(content, {}, name);
  const others = otherUser();
  try {
    const time = await timed(async () => {
      const { created, failCause } = await whenEnded(admin, await admin.call(startImport, file), 50);
      if (created !== count) throw new Error(`Imported ${created} of ${count}: ${failCause}`);
    });
    return { seconds: time / 1000, longestWait, dataDir };
  } finally {
    isOver = true;
    await others.finally(() => server.stop());
  }
}

/** One transaction of prepared statements, with the server's own pragmas and the values ready in memory. */
function timeBareInserts(importedDir) {
  const source = new Sqlite(join(importedDir, "tagstock.db"));
  const work = TABLES.map((table) => {
    const select = source.prepare(`select * from ${table}`).raw().safeIntegers();
    return { insert: `insert into ${table} values (${select.columns().map(() => "?")})`, rows: select.all() };
  });
  source.close();

  const target = new Sqlite(join(emptyCompany(), "tagstock.db"));
  for (const pragma of ["synchronous = FULL", "foreign_keys = ON", "cache_size = -64000"]) target.pragma(pragma);
  const start = performance.now();
  target.transaction(() => {
    for (const { insert, rows } of work) {
      const statement = target.prepare(insert);
      for (const row of rows) statement.run(row);
    }
  })();
  const seconds = (performance.now() - start) / 1000;
  target.close();
  return seconds;
}

try {
  const company = ["--name", "Bench", "--email", EMAIL, "--password", PASSWORD, "--data-dir", empty];
  await tagstock(["create-company", ...company]);
  const tenth = Math.round(ROWS / 10);
  const rows = [];
  for (const format of ["csv", "xlsx"]) {
    const file = (count) => (format === "csv" ? madeUpCsv(count) : asWorkbook(madeUpCsv(count)));
    const small = await timeImport(`a.${format}`, file(tenth), tenth);
    const large = await timeImport(`a.${format}`, file(ROWS), ROWS);
    const bare = timeBareInserts(large.dataDir);
    const overBare = large.seconds / bare;
    const forTenTimes = large.seconds / small.seconds;
    const times = [small.seconds, large.seconds, bare].map((seconds) => `${seconds.toFixed(1)} s`);
    const ratios = [overBare, forTenTimes].map((ratio) => `${ratio.toFixed(1)}×`);
    rows.push([`.${format}`, ...times, ...ratios, `${Math.round(large.longestWait)} ms`]);
    target(overBare <= TARGETS.overBare, `.${format}: at most ${TARGETS.overBare} times bare inserts`);
    target(
      forTenTimes <= TARGETS.forTenTimes,
      `.${format}: ten times the rows in ${TARGETS.forTenTimes} times the time`,
    );
  }
  const sizes = [tenth, ROWS].map((count) => `${count.toLocaleString("en")} rows`);
  const ratios = [`Over bare (at most ${TARGETS.overBare})`, `Ten times the rows (at most ${TARGETS.forTenTimes})`];
  printTable(["File", ...sizes, "Bare inserts", ...ratios, "Another user's slowest save"], rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
