// Keeps the shared printers in step with their hosts' rights, and with the operator's list of the server's own.
import { sql } from "kysely";
import { normalAccount } from "../../../../common/accounts/account.ts";
import type { Message } from "../../../../common/language.ts";
import type { Services } from "../../../platform/http/route.ts";
import { scopeOfCompany } from "../../../platform/scope/open.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { findUser } from "../../accounts/users.ts";
import { endSharing, findPrinter, stationOf } from "./queue.ts";
import { asPrintingUser } from "./rights.ts";
import { serverStationsOf } from "./server-stations.ts";
import type { SharedPrinterRow } from "./tables.ts";

const HOST_GONE: Message = {
  zh: "共享这台打印机的同事已离开，或已无权打印。",
  en: "The colleague who shared the printer has left, or may no longer print.",
};
const TAKEN_BACK: Message = {
  zh: "服务器不再提供这台打印机。",
  en: "The server no longer offers this printer.",
};

function findOwn(scope: Scope, name: string): Promise<SharedPrinterRow | undefined> {
  const own = scope.select("sharedPrinters").selectAll().where("hostId", "is", null).where("endedAt", "is", null);
  return own.where("name", "=", name).executeTakeFirst();
}

async function addOwn(tx: WriteScope, name: string): Promise<SharedPrinterRow> {
  const known = await findOwn(tx, name);
  if (known) return known;
  const id = await tx.newId();
  const noStation = { runner: null, aliveAt: tx.now, trouble: null };
  await tx.insert("sharedPrinters", [
    { id, name, hostId: null, via: "plugin", printerId: "", profile: null, endedAt: null, ...noStation },
  ]);
  return findPrinter(tx, id);
}

/** The rows of the printers that the operator has given, made where they are missing. */
async function givenPrinters(server: Services): Promise<SharedPrinterRow[]> {
  const { database, settings } = server;
  const given: SharedPrinterRow[] = [];
  for (const { name, account } of settings.serverPrinters) {
    const user = await findUser(database.reader, normalAccount(account));
    // Any company can give a sub-user any address.
    if (!user?.isAdmin) {
      serverStationsOf(server).sayOnce(`The printer "${name}" is not offered: ${account} is no company's admin.`);
      continue;
    }
    const scope = await scopeOfCompany(database, user.companyId);
    given.push((await findOwn(scope, name)) ?? (await scope.write((tx) => addOwn(tx, name))));
  }
  return given;
}

/** A printer that another server is serving has been given by that one's settings. */
async function whyEnded(scope: Scope, printer: SharedPrinterRow): Promise<Message | undefined> {
  if (printer.hostId === null) return stationOf(printer) === "away" ? TAKEN_BACK : undefined;
  return (await asPrintingUser(scope, printer.hostId)) ? undefined : HOST_GONE;
}

export async function keepSharedPrinters(server: Services): Promise<void> {
  const { database, settings, stopping } = server;
  const given = await givenPrinters(server);
  const printers = database.reader.selectFrom("sharedPrinters").selectAll();
  for (const printer of await printers.where("endedAt", "is", null).execute()) {
    if (stopping.aborted) return;
    if (given.some(({ id }) => id === printer.id)) continue;
    const scope = await scopeOfCompany(database, printer.companyId);
    const reason = await whyEnded(scope, printer);
    if (reason) await scope.write((tx) => endSharing(tx, printer.id, reason));
  }
  if (settings.serverPrinters.length === 0) return;
  // A job that was begun on a printer that has been taken back must still be stopped at the plugin, and counted.
  const withJobs = database.reader.selectFrom("sharedJobs").select("printerId").where("inQueue", "=", sql.lit(1));
  const ended = printers.where("hostId", "is", null).where("endedAt", "is not", null).where("id", "in", withJobs);
  for (const printer of [...given, ...(await ended.execute())]) serverStationsOf(server).serve(printer);
}
