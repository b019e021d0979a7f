import type { Command } from "commander";
import { defineErrors } from "../../common/api/errors.ts";
import { LIMITS } from "../../common/limits.ts";
import { hostsOf, originOf } from "../../server/platform/https/addresses.ts";
import { type DatabaseFlags, nameData, withBackupFlag, withDatabaseFlags } from "../database.ts";
import { terminalLanguage } from "../failure.ts";
import { startPlugin } from "../plugin.ts";

const errors = defineErrors({
  portInUse: {
    zh: "端口 {{port}} 已被占用。请停止占用它的程序，或换一个端口。",
    en: "Port {{port}} is in use. Stop the other program, or choose another port.",
  },
});

interface ServeFlags extends DatabaseFlags {
  port?: string;
  host?: string;
  language?: string;
  httpsPort?: string;
  httpsCert?: string;
  httpsKey?: string;
  httpsNames?: string;
  serverPrinters?: string;
  allowInternal?: string;
  withPlugin?: boolean;
  demo?: boolean;
}

async function serve(flags: ServeFlags): Promise<void> {
  const [{ startServer }, { readSettings }] = await Promise.all([
    import("../../server/server.ts"),
    import("../../server/platform/settings/index.ts"),
  ]);
  const settings = readSettings(flags);
  await nameData(settings);
  const server = await startServer(settings).catch((error: NodeJS.ErrnoException & { port?: number }) => {
    throw error.code === "EADDRINUSE" ? errors.portInUse({ port: error.port ?? settings.port }) : error;
  });
  if (flags.demo) {
    const { openDemo } = await import("../../server/features/demo/index.ts");
    const login = await openDemo(server.database, settings.language).catch((error: unknown) =>
      server.close().then(() => Promise.reject(error)),
    );
    console.log(login);
  }
  const { readInstallation } = await import("../../server/features/backups/state.ts");
  const { describeBackups } = await import("../../server/features/backups/tell.ts");
  console.log(describeBackups(settings, (await readInstallation(server.database.reader)).state, terminalLanguage));
  const { https } = server;
  const addresses = hostsOf(settings.host).map((host) => originOf("http", host, server.port));
  const secure = https ? hostsOf(settings.host).map((host) => originOf("https", host, https.port)) : [];
  const plugin = flags.withPlugin
    ? startPlugin(settings, [...addresses, ...secure, `http://localhost:${server.port}`])
    : undefined;
  // A second signal is not caught, and ends the process at once.
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  if (https) console.log(`HTTPS is at ${secure.join(" and ")}`);
  if (https?.authority) {
    console.log(`To trust it on a phone, open ${addresses.at(-1)}/trust there.`);
    console.log(`The authority's SHA-256 is ${https.authority.fingerprint256}`);
  }
  console.log(`Tagstock is ready at ${addresses.join(" and ")}`);
  await stopped;
  // A long statement of the database could otherwise outlast the time that the manual states.
  setTimeout(() => process.exit(), (LIMITS.shutdownSeconds - 1) * 1000).unref();
  plugin?.kill();
  await server.close();
}

export function addServe(program: Command): void {
  withBackupFlag(withDatabaseFlags(program.command("serve")))
    .description("run the server")
    .option("--port <n>", "the port (default: 8080; 0 takes a free one)")
    .option("--host <host>", "the address to listen on (default: 127.0.0.1; 0.0.0.0 for the whole office)")
    .option("--language <zh|en>", "the language of the pages, until a user chooses the other (default: zh)")
    .option("--https-port <n>", "also serve HTTPS, which phones need for the camera and for offline counting")
    .option("--https-cert <file>", "a PEM certificate chain (default: made by a local certificate authority)")
    .option("--https-key <file>", "its PEM private key")
    .option("--https-names <list>", "more names or addresses for the local certificate, joined by commas")
    .option("--allow-internal <list>", "addresses, ranges or names of this network that companies may enter")
    .option("--demo", "add a sample company, once, and print its login with a new password")
    .option("--with-plugin", "also run the print plugin on this computer")
    .option("--server-printers <list>", "share that plugin's printers: PRINTER=ADMIN for each, joined by commas")
    .action(serve);
}
