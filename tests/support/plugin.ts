/** The real print plugin, on a loopback port and in a folder of its own. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pluginPath } from "../../scripts/lib/paths.mjs";
import { findModel, profileFor } from "../../web/common/plugin/catalogue.ts";
import { PluginClient } from "../../web/common/plugin/client.ts";

export { startPrinter } from "./printer.ts";
export { decodeLabels, decodeZpl } from "./printer-decoders.ts";

/** The site that `client` speaks for. It is always allowed. */
export const TEST_SITE = "http://tests.invalid";

/**
 * `allow`: more sites. `port`: a fixed one, when a server must know it first. It looks for no printers unless
 * `discovery` is set, and it is patient with status, since a busy machine must not make a printer look silent.
 */
export async function startPlugin({
  allow = [],
  port = 0,
  discovery = false,
  statusTimeoutMs = 60_000,
  env,
  command,
} = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), "tagstock-plugin-"));
  let child = null;
  let exited = null;

  async function start() {
    const [program, ...args] = command ?? [pluginPath];
    args.push("--port", port, "--data-dir", dataDir, "--status-timeout", statusTimeoutMs, "--exit-with-stdin");
    args.push(...[TEST_SITE, ...allow].flatMap((site) => ["--allow", site]), ...(discovery ? [] : ["--no-discovery"]));
    child = spawn(program, args.map(String), { env: { ...process.env, XDG_CONFIG_HOME: dataDir, ...env } });
    exited = once(child, "exit");
    let output = "";
    port = await new Promise((resolve, reject) => {
      const read = (text) => {
        output += text;
        const found = /listening on http:\S+:(\d+)\s/.exec(output);
        if (found) resolve(Number(found[1]));
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      once(child, "close").then(() => reject(new Error(`The plugin did not start:\n${output}`)), reject);
    });
  }

  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }

  await start();
  const address = `http://127.0.0.1:${port}`;
  const client = new PluginClient({ address, origin: TEST_SITE, timeoutMs: 100_000 });
  return {
    address,
    port,
    dataDir,
    client,
    get pid() {
      return child.pid;
    },
    /** Saves a profile for a printer of `startPrinter`. */
    addPrinter(printer, profile = {}, name = `Test ${printer.language.toUpperCase()}`) {
      const { language, model, roll = null, rfid = false, status } = printer;
      const ofModel = model && { ...profileFor(findModel(model)), roll };
      return client.savePrinter({
        name,
        connection: { kind: "tcp", host: "127.0.0.1", port: printer.port },
        profile: { ...ofModel, language, rfid, readStatus: status, ...profile },
      });
    },
    /** The job's first state that meets the condition. */
    async until(id, condition) {
      let job = await client.job(id);
      while (!condition(job)) {
        if (job.status === "done" || job.status === "cancelled") throw new Error(`It ended as ${JSON.stringify(job)}`);
        job = await client.waitForChange(job);
      }
      return job;
    },
    kill,
    /** Kills it if it runs, and starts it again on the same port and folder. */
    async restart(changes = {}) {
      await kill();
      statusTimeoutMs = changes.statusTimeoutMs ?? statusTimeoutMs;
      await start();
    },
    async stop() {
      await kill();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
