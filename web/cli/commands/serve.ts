import { networkInterfaces } from "node:os";
import type { Command } from "commander";
import { type DatabaseFlags, withDatabaseFlags } from "../database.ts";
import { startPlugin } from "../plugin.ts";

interface ServeFlags extends DatabaseFlags {
  port?: string;
  host?: string;
  withPlugin?: boolean;
}

/** The addresses at which a server that listens on this host is reached. */
function addressesOf(host: string, port: number): string[] {
  const own = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  const outside = own.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
  const hosts = ["0.0.0.0", "::"].includes(host) ? ["127.0.0.1", ...outside] : [host];
  return hosts.map((name) => `http://${name.includes(":") ? `[${name}]` : name}:${port}`);
}

async function serve(flags: ServeFlags): Promise<void> {
  const [{ startServer }, { readSettings }] = await Promise.all([
    import("../../server/server.ts"),
    import("../../server/settings.ts"),
  ]);
  const settings = readSettings(flags);
  const server = await startServer(settings).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new Error(`Port ${settings.port} is in use. Stop the other program, or choose another with --port.`);
  });
  const addresses = addressesOf(settings.host, server.port);
  const plugin = flags.withPlugin
    ? startPlugin(settings, [...addresses, `http://localhost:${server.port}`])
    : undefined;
  // A second signal is not caught, and ends the process at once.
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  console.log(`Tagstock is ready at ${addresses.join(" and ")}`);
  await stopped;
  plugin?.kill();
  await server.close();
}

export function addServe(program: Command): void {
  withDatabaseFlags(program.command("serve"))
    .description("run the server")
    .option("--port <n>", "the port (default: 8080; 0 takes a free one)")
    .option("--host <host>", "the address to listen on (default: 127.0.0.1; 0.0.0.0 for the whole office)")
    .option("--with-plugin", "also run the print plugin on this computer")
    .action(serve);
}
