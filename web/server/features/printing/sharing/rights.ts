// A shared printer prints only what both the sender and its host may print themselves. A station must read the rows to
// draw them, and the paper comes out at the host's desk, so any other rule would let her read what is hidden from her.
import { allows, Permission } from "../../../../common/api/permissions.ts";
import type { Message } from "../../../../common/language.ts";
import type { Destination } from "../../../../common/printing/api.ts";
import type { Bindings } from "../../../../common/printing/bindings.ts";
import { priceColumn } from "../../../../common/printing/kept.ts";
import { sharingErrors } from "../../../../common/printing/sharing/api.ts";
import { readActor } from "../../../platform/scope/actor.ts";
import { Scope } from "../../../platform/scope/scope.ts";
import { planOf } from "../job-rows.ts";
import { outsideScope } from "../rights.ts";
import type { PrintJobRow } from "../tables.ts";
import type { SharedPrinterRow } from "./tables.ts";

const SENDER_MAY_NOT: Message = {
  zh: "发起人已无权打印这些标签。",
  en: "Its sender may no longer print these labels.",
};

/** The same reads with this user's rights of today. Undefined if she has left, or may no longer print. */
export async function asPrintingUser(scope: Scope, userId: number): Promise<Scope | undefined> {
  const actor = await readActor(scope.db, userId);
  return actor && allows(actor, [Permission.printLabels]) ? new Scope(scope.db, scope.dialect, actor) : undefined;
}

/** `host` is undefined for a printer of the server's. */
export async function findDestination(
  scope: Scope,
  { printerId }: Destination,
): Promise<{ printer: SharedPrinterRow; host?: Scope }> {
  const id = /^\d{1,15}$/.test(printerId) ? Number(printerId) : 0;
  const printer = await scope.select("sharedPrinters").selectAll().where("id", "=", id).executeTakeFirst();
  if (!printer?.profile || printer.endedAt !== null) throw sharingErrors.notShared();
  if (printer.hostId === null) return { printer };
  const host = await asPrintingUser(scope, printer.hostId);
  if (!host) throw sharingErrors.notShared();
  return { printer, host };
}

/** For a new job. `bindings` are undefined if it prints the template's own rows. */
export async function refuseBeyondHost(
  scope: Scope,
  destination: Destination,
  assetIds: readonly number[],
  bindings: Bindings | undefined,
): Promise<void> {
  if (destination.via !== "shared") return;
  const { host } = await findDestination(scope, destination);
  if (!host) return;
  const { userName } = host.actor;
  const column = bindings && priceColumn(bindings);
  if (column !== undefined && !host.seesPrices) throw sharingErrors.priceHiddenFromHost({ host: userName, column });
  const { size: count } = await outsideScope(host, assetIds);
  if (count > 0) throw sharingErrors.beyondHostScope({ host: userName, count });
}

/** Why a queued job may not go on. The scopes are checked row by row, as the station reads them. */
export async function whyForbidden(host: Scope, job: PrintJobRow): Promise<Message | undefined> {
  const sender = await asPrintingUser(host, job.userId);
  if (!sender) return SENDER_MAY_NOT;
  if (job.batchId === null || (sender.seesPrices && host.seesPrices)) return undefined;
  const column = priceColumn(planOf(job).rendering.bindings);
  if (column === undefined) return undefined;
  if (!sender.seesPrices) return SENDER_MAY_NOT;
  return sharingErrors.priceHiddenFromHost({ host: host.actor.userName, column }).wording;
}
