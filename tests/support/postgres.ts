import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureTools, TEST_TOOLS } from "../../scripts/lib/test-tools.mjs";
import { freePort } from "./ports.ts";

/** A PostgreSQL cluster on loopback; a throw-away one, unless it has a folder to `keepIn`. */
export async function startPostgres({ fsync = false, keepIn } = {}) {
  ensureTools({ postgresql: TEST_TOOLS.postgresql });
  const dir = keepIn ?? mkdtempSync(join(tmpdir(), "tagstock-postgres-"));
  mkdirSync(dir, { recursive: true });
  // PostgreSQL refuses to run as root.
  const owner = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (owner) chownSync(dir, owner.uid, owner.gid);
  const run = (program, args) =>
    execFileSync(program, args, { ...owner, cwd: dir, stdio: ["ignore", "ignore", "pipe"] });
  const port = await freePort();
  if (!existsSync(join(dir, "data")))
    run("initdb", ["-D", "data", "-U", "tagstock", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]);
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=${fsync} -c max_connections=200`;
  const frugal = fsync ? "" : "-c full_page_writes=off -c wal_level=minimal -c max_wal_senders=0";
  run("pg_ctl", ["-D", "data", "-l", "log", "-w", "-o", `${options} ${frugal}`, "start"]);
  return {
    url: `postgres://tagstock@127.0.0.1:${port}/postgres`,
    stop() {
      run("pg_ctl", ["-D", "data", "-m", keepIn ? "fast" : "immediate", "-w", "stop"]);
      if (!keepIn) rmSync(dir, { recursive: true, force: true });
    },
  };
}
