// One company sends the worst that it can, while another works on. `npm run bench -- abuse WORDS` runs the cases whose
// names match. Linux only: the server's memory is read from /proc.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { openDatabase } from "../../web/server/open-database.ts";
import { serveProcess } from "../support/command.ts";
import { freePort } from "../support/ports.ts";
import { fillRegister } from "../support/register.ts";
import { newCompany } from "../support/server.ts";
import { startBystander } from "./abuse/bystander.ts";
import { CASES } from "./abuse/cases.ts";
import { WAIT_CASES, workersOf } from "./abuse/waits.ts";
import { MACHINE, percentile, printTable, target, timed } from "./measure.ts";

const CAP_MB = 1024;
const READ_RATIO = 20;
const WRITE_MS = 1000;

const words = process.argv[2] ?? "";
const filter = new RegExp(words, "i");
const folder = mkdtempSync(join(tmpdir(), "tagstock-abuse-"));
const dataDir = join(folder, "data");
const env = {
  TAGSTOCK_PLUGIN_ADDRESS: `http://127.0.0.1:${await freePort()}`,
  TAGSTOCK_VENDOR_PLUGIN_ADDRESSES: "",
  TAGSTOCK_ALLOW_INTERNAL: "127.0.0.1",
};
const servers = [];

async function startServer(dataDir) {
  const database = await openDatabase({ dataDir });
  const server = await serveProcess(["--data-dir", dataDir], { env });
  servers.push(server);
  const company = async () => ({ ...(await newCompany(database, server.url)), url: server.url });
  const close = () => server.stop("SIGKILL").then(() => database.close());
  return { server, company, close };
}

function refuseLog({ output }) {
  target(!output().includes('"level":'), `the server logged:\n${output().slice(0, 3000)}`);
}

const { server, company, close } = await startServer(dataDir);

function kilobytes(pid, kind) {
  try {
    return Number(new RegExp(`${kind}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  } catch {
    return 0;
  }
}

/** Of the server and its workers. The program's own file is shared, and counts once. */
function heldMb() {
  const ofWorkers = workersOf(server).reduce((sum, pid) => sum + kilobytes(pid, "RssAnon"), 0);
  return Math.round((kilobytes(server.pid, "VmRSS") + ofWorkers) / 1024);
}

let peakMb = 0;
// A server that passes the cap is killed, with no chance to collect its garbage first.
const cap = setInterval(() => {
  peakMb = Math.max(peakMb, heldMb());
  if (peakMb <= CAP_MB) return;
  target(false, `the server was killed at ${peakMb} MB`);
  for (const each of servers) each.stop("SIGKILL");
  rmSync(folder, { recursive: true });
  process.exit();
}, 20);

const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

async function runCase({ name, expected, prepare, mayHoldWrites }, during, idleRead) {
  const attempt = await prepare(await company(), { dataDir, folder });
  peakMb = heldMb();
  let outcomes = [];
  let took = 0;
  const { reads, writes, failures } = await during(async () => {
    took = await timed(async () => (outcomes = await attempt()));
  });
  const ratio = Math.max(...reads) / idleRead;
  const write = Math.round(Math.max(...writes));
  target(String(outcomes) === String(expected), `${name}: answered ${outcomes}`);
  target(failures.length === 0, `${name}: the other company got ${failures}`);
  target(ratio <= READ_RATIO, `${name}: a read took ${ratio.toFixed(0)} times its idle time`);
  target(mayHoldWrites || write < WRITE_MS, `${name}: a write took ${write} ms`);
  return [name, seconds(took), `${ratio.toFixed(1)}×`, `${write} ms`, `${peakMb} MB`];
}

/** These wait far more than they work, so they have a server each, and run beside the others. */
async function runWait({ name, expected, attempt }, index) {
  const own = await startServer(join(folder, `wait-${index}`));
  try {
    const outcomes = await attempt(own);
    target(String(outcomes) === String(expected), `${name}: answered ${outcomes}`);
    refuseLog(own.server);
    return `- ${name}: ${outcomes.join(", ")}.`;
  } finally {
    await own.close();
  }
}

try {
  const other = await company();
  await fillRegister(other.scope, 500);
  const { id: assetId } = await other.scope.assets().select("id").executeTakeFirstOrThrow();
  const during = startBystander({ url: server.url, token: other.token, assetId });
  await during(() => delay(2000));
  const idle = await during(() => delay(2000));
  const idleRead = percentile(idle.reads, 0.5);

  const chosenWaits = WAIT_CASES.filter(({ name, onlyByName }) => filter.test(name) && (words || !onlyByName));
  const waits = Promise.all(chosenWaits.map(runWait));
  // Their servers have started, and come to rest, before anything is timed.
  if (chosenWaits.length > 0) await delay(10_000);
  const rows = [];
  for (const each of CASES) {
    if (filter.test(each.name)) {
      rows.push(await runCase(each, during, idleRead));
      console.error(rows.at(-1).join("; "));
    }
  }
  const notes = await waits;
  refuseLog(server);

  console.log(`## Abuse (${MACHINE})\n`);
  console.log(
    `Idle, a read takes ${idleRead.toFixed(1)} ms and a write ${percentile(idle.writes, 0.5).toFixed(1)} ms.\n`,
  );
  printTable(["One company sends", "Takes", "Slowest read", "Slowest write", "Memory"], rows);
  for (const note of notes) console.log(note);
} finally {
  clearInterval(cap);
  await close();
  rmSync(folder, { recursive: true });
}
