import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";

/** A CUPS server of the test's own, on a socket in its own folder. Programs reach it through `env`. */
export async function startCups() {
  const dir = mkdtempSync(join(tmpdir(), "tagstock-cups-"));
  // Under root, CUPS runs its backends as another user.
  chmodSync(dir, 0o755);
  const socket = join(dir, "socket");
  const env = { CUPS_SERVER: socket, PATH: `${process.env.PATH}:/usr/sbin` };
  const folders = ["ServerRoot", "RequestRoot", "StateDir", "CacheDir", "TempDir"].map((name) => {
    mkdirSync(join(dir, name));
    return `${name} ${join(dir, name)}`;
  });
  const logs = ["AccessLog", "ErrorLog", "PageLog", "Printcap"].map((name) => `${name} ${join(dir, name)}`);
  const [files, settings] = ["cups-files.conf", "cupsd.conf"].map((name) => join(dir, "ServerRoot", name));
  writeFileSync(files, [...folders, ...logs, ""].join("\n"));
  const policy = "<Policy default>\nJobPrivateValues none\n<Limit All>\nOrder deny,allow\n</Limit>\n</Policy>";
  writeFileSync(settings, `Listen ${socket}\nBrowsing No\nWebInterface No\n${policy}\n`);

  const options = { env: { ...process.env, ...env } };
  const server = spawn("cupsd", ["-f", "-c", settings, "-s", files], { ...options, stdio: "ignore" });
  const exited = once(server, "exit");
  const run = async (program, ...args) => (await promisify(execFile)(program, args, options)).stdout;
  await expect.poll(() => run("lpstat", "-r"), { timeout: 60_000 }).toContain("scheduler is running");
  return {
    env,
    run,
    /** A raw queue that leads to a printer of `startPrinter`. */
    addQueue: (name, printer) =>
      run("lpadmin", "-p", name, "-E", "-v", `socket://127.0.0.1:${printer.port}/?snmp=false`),
    async stop() {
      server.kill();
      await exited;
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
