import { apiErrors } from "../../../../common/api/errors.ts";
import type { Message } from "../../../../common/language.ts";
import { LIMITS } from "../../../../common/limits.ts";
import {
  type JobCommand,
  listSharedPrinters,
  readSharedJob,
  sharePrinter,
  sharingErrors,
  steerSharedJob,
  unsharePrinter,
} from "../../../../common/printing/sharing/api.ts";
import { attendPrinter, readStationPart, readStationPicture } from "../../../../common/printing/sharing/station-api.ts";
import { bearerToken } from "../../../platform/http/input.ts";
import { route } from "../../../platform/http/route.ts";
import { logActivity } from "../../../platform/writes/activity.ts";
import { refuseStale } from "../../../platform/writes/revision.ts";
import { renewSession } from "../../accounts/sessions.ts";
import { findJob, presentJob, reportableJobs, visibleJobs } from "../job-rows.ts";
import { attend } from "./attend.ts";
import { presentPrinter, presentPrinters, queueOf, revisedPartOf } from "./present.ts";
import { changeSharedJob, endSharing, findPrinter, findSharedJob } from "./queue.ts";
import { storedCommand, storedProfile, storedReason, storedState } from "./stored.ts";
import { partForStation, pictureForStation } from "./supplies.ts";
import type { SharedJobRow } from "./tables.ts";

const UNSHARED: Message = { zh: "这台打印机已停止共享。", en: "The printer is no longer shared." };

const list = route(listSharedPrinters, async ({ scope }) => ({ printers: await presentPrinters(scope) }));

const share = route(sharePrinter, ({ input: { name, via, printerId, profile }, scope }) =>
  scope.commit(async (tx) => {
    const hostId = tx.actor.userId;
    const shared = await tx.select("sharedPrinters").selectAll().where("endedAt", "is", null).execute();
    const known = shared.find((each) => each.hostId === hostId && each.name === name);
    if (known?.via === via && known.printerId === printerId) return { id: known.id };
    if (known) throw sharingErrors.printerNameTaken({ name });
    if (shared.length >= LIMITS.sharedPrinters)
      throw sharingErrors.tooManySharedPrinters({ limit: LIMITS.sharedPrinters });
    const id = await tx.newId();
    const noStation = { runner: null, aliveAt: tx.now, trouble: null };
    await tx.insert("sharedPrinters", [
      { id, name, hostId, via, printerId, profile: storedProfile.write(profile), endedAt: null, ...noStation },
    ]);
    await logActivity(tx, "printer.share", { zh: `共享打印机 ${name}`, en: `Shared the printer ${name}` });
    return { id };
  }),
);

const unshare = route(unsharePrinter, ({ input: { id, revision }, scope }) =>
  scope.commit(async (tx) => {
    const printer = await findPrinter(tx, id);
    const { name, hostId, endedAt } = printer;
    // Only the operator takes back a printer of the server's.
    if (hostId === null || !(tx.actor.isAdmin || tx.actor.userId === hostId)) throw apiErrors.forbidden();
    if (endedAt !== null) return null;
    await refuseStale(tx, id, revisedPartOf(await queueOf(tx, printer)), revision);
    await endSharing(tx, id, UNSHARED);
    await logActivity(tx, "printer.unshare", {
      zh: `停止共享打印机 ${name}`,
      en: `Stopped sharing the printer ${name}`,
    });
    return null;
  }),
);

const readJob = route(readSharedJob, async ({ input: { id }, scope, language }) => {
  const job = presentJob(await findJob(scope, id));
  const { printerId, stopReason } = await findSharedJob(scope, id);
  const printer = await presentPrinter(scope, await findPrinter(scope, printerId));
  if (!printer) throw apiErrors.notFound();
  return { job, printer, stopReason: storedReason.read(stopReason)?.[language] ?? null };
});

/** Of two people who answer one question, the first counts. */
function fits(command: JobCommand, row: SharedJobRow): boolean {
  const state = storedState.read(row.state);
  if (!row.inQueue || !state || storedCommand.read(row.command)?.what.name === "settle") return false;
  if (command.name !== "settle") return true;
  const { question, revision } = state;
  if (!question || revision !== command.revision) return false;
  return command.printed >= question.from && command.printed <= question.to;
}

const steer = route(steerSharedJob, ({ input: { id, command }, scope }) =>
  scope.commit(async (tx) => {
    // A question holds up the whole queue, and its sender may have gone home.
    await findJob(tx, id, command.name === "settle" ? reportableJobs : visibleJobs);
    if (!fits(command, await findSharedJob(tx, id))) throw sharingErrors.jobMovedOn();
    await changeSharedJob(tx, id, { command: storedCommand.write({ id: await tx.newId(), what: command }) });
    return null;
  }),
);

const beat = route(attendPrinter, async ({ input, scope, request }) => {
  // A station's page may stay open for longer than a login lasts.
  await renewSession(scope, bearerToken(request.headers.authorization));
  return scope.commit(async (tx) => {
    const printer = await findPrinter(tx, input.id);
    if (printer.hostId !== tx.actor.userId) throw apiErrors.notFound();
    return attend(tx, printer, input);
  });
});

const part = route(readStationPart, async ({ input, scope }) => ({
  assets: await partForStation(scope, scope.actor.userId, input.jobId, input.part),
}));

const picture = route(readStationPicture, async ({ input, scope }) => {
  const bytes = await pictureForStation(scope, scope.actor.userId, input.jobId, input.assetId);
  if (!bytes) throw apiErrors.notFound();
  return { bytes, type: "image/webp" };
});

export const sharingRoutes = [list, share, unshare, readJob, steer, beat, part, picture];
