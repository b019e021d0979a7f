// An import through a running server, beside bare inserts of the very rows that it stored: import.mjs [ROWS]
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import * as XLSX from "xlsx";
import { root } from "../lib/paths.mjs";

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
];
const COMMAND = join(root, "scripts/tagstock.mjs");
const [EMAIL, PASSWORD] = ["bench@example.com", "bench password 1"];

const folder = mkdtempSync(join(tmpdir(), "tagstock-bench-"));
const empty = join(folder, "empty");
let copies = 0;

function emptyCompany() {
  const dataDir = join(folder, String(++copies));
  cpSync(empty, dataDir, { recursive: true });
  return dataDir;
}

/** @param {number} count @returns {Buffer} */
const register = (count) =>
  execFileSync(process.execPath, [join(root, "scripts/bench/assets.mjs"), String(count)], { maxBuffer: 2 ** 30 });

/** With real dates and numbers and shared strings, as Excel saves it. @param {Buffer} csv @returns {Buffer} */
const asWorkbook = (csv) =>
  XLSX.write(XLSX.read(csv.toString(), { type: "string", dense: true }), {
    type: "buffer",
    bookSST: true,
    compression: true,
  });

/** @param {string} dataDir */
async function serve(dataDir) {
  const child = spawn(process.execPath, [COMMAND, "serve", "--port", "0", "--data-dir", dataDir], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  let output = "";
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    child.once("exit", () => reject(new Error(`The server did not start: ${output}`)));
    child.stdout.on("data", (text) => {
      output += text;
      const address = /ready at (http:\S+)/.exec(output)?.[1];
      if (address) resolve(address);
    });
  });
  let token = "";
  /** @param {string} path @param {object} [body] */
  async function call(path, body) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const response = await fetch(new URL(path, url), {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    const { resultInfo, message } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${message}`);
    return resultInfo;
  }
  const password = createHash("md5").update(PASSWORD).digest("hex").toUpperCase();
  ({ token } = await call("/api/Login", { email: EMAIL, password }));
  await call("/api/Company", { settings: { importLimitMb: 50 } });
  return { call, stop: () => child.kill() && once(child, "exit") };
}

/** From the upload's start until the assets show. Meanwhile someone else saves a setting ten times a second.
 * @param {string} name @param {Buffer} bytes @param {number} count */
async function timeImport(name, bytes, count) {
  const dataDir = emptyCompany();
  const { call, stop } = await serve(dataDir);
  let isOver = false;
  let longestWait = 0;
  const otherUser = async () => {
    for (let turn = 0; !isOver; turn++) {
      const start = performance.now();
      await call("/api/Company", { settings: { allowBackdating: turn % 2 === 0 } });
      longestWait = Math.max(longestWait, performance.now() - start);
      await delay(100);
    }
  };
  const fileData = bytes.toString("base64");
  const others = otherUser();
  try {
    const start = performance.now();
    let record = await call("/api/import/file", { name, fileData });
    while (record.importStatus === 1)
      record = await delay(50).then(() => call(`/api/import?recordID=${record.recordID}`));
    if (record.created !== count) throw new Error(`Imported ${record.created} of ${count}: ${record.failCause}`);
    return { seconds: (performance.now() - start) / 1000, longestWait, dataDir };
  } finally {
    isOver = true;
    await others.finally(stop);
  }
}

/** One transaction of prepared statements, with the server's own pragmas and the values ready in memory.
 * @param {string} importedDir */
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
  execFileSync(process.execPath, [COMMAND, "create-company", ...company]);
  const tenth = Math.round(ROWS / 10);
  const count = (/** @type {number} */ number) => number.toLocaleString("en");
  console.log(
    `| File | ${count(tenth)} rows | ${count(ROWS)} rows | Bare inserts | Over bare (at most ${TARGETS.overBare}) | Ten times the rows (at most ${TARGETS.forTenTimes}) | Another user's slowest save |`,
  );
  console.log(`|---|${"--:|".repeat(6)}`);
  for (const format of ["csv", "xlsx"]) {
    const file = (/** @type {number} */ rows) => (format === "csv" ? register(rows) : asWorkbook(register(rows)));
    const small = await timeImport(`a.${format}`, file(tenth), tenth);
    const large = await timeImport(`a.${format}`, file(ROWS), ROWS);
    const bare = timeBareInserts(large.dataDir);
    const [overBare, forTenTimes] = [large.seconds / bare, large.seconds / small.seconds];
    const times = [small.seconds, large.seconds, bare].map((seconds) => `${seconds.toFixed(1)} s`).join(" | ");
    console.log(
      `| .${format} | ${times} | ${overBare.toFixed(1)}× | ${forTenTimes.toFixed(1)}× | ${Math.round(large.longestWait)} ms |`,
    );
    if (overBare > TARGETS.overBare || forTenTimes > TARGETS.forTenTimes) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
