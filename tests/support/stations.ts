// Shared printers through the API alone, and a station that runs in the test's own process.
import { randomUUID } from "node:crypto";
import { DEFAULT_PROFILE } from "../../web/common/plugin/protocol.ts";
import { readJob, reportProgress } from "../../web/common/printing/api.ts";
import { listSharedPrinters, sharePrinter } from "../../web/common/printing/sharing/api.ts";
import { attendPrinter, readStationPart } from "../../web/common/printing/sharing/station-api.ts";
import { refusal } from "../../web/common/printing/sharing/station-server.ts";

/** The input of `sharePrinter`. */
export const sharingOf = (name) => ({ name, via: "plugin", printerId: "p1", profile: DEFAULT_PROFILE });

export const destinationOf = (id) => ({ via: "shared", printerId: String(id), printerName: "" });

/** Answers with the destination of jobs for it. */
export async function share(host, name = "前台") {
  return destinationOf((await host.call(sharePrinter, sharingOf(name))).id);
}

export async function sharedPrinterAt(user, { printerId }) {
  return (await user.call(listSharedPrinters)).printers.find(({ id }) => String(id) === printerId);
}

/** As if its station had been silent for long. */
export function expireLease(user, { printerId }) {
  return user.scope.write((tx) =>
    tx.update("sharedPrinters").set({ aliveAt: 0 }).where("id", "=", Number(printerId)).execute(),
  );
}

/** A job at a plugin, as a station passes it on. */
export function stateOf(total, more) {
  const counts = { total, next: 0, room: total, sent: 0, confirmed: 0 };
  return { status: "printing", ...counts, reportsStatus: true, fault: null, question: null, revision: 1, ...more };
}

/** The beats of one station, sent by hand. */
export function beatsOf(host, { printerId }) {
  const runner = randomUUID();
  return (more) => host.call(attendPrinter, { id: printerId, runner, ...more });
}

/** What a `Station` needs of the server, over HTTP. */
export function stationServerOf(host) {
  async function ask(endpoint, input) {
    const { http, message, resultInfo } = await host.send(endpoint, input);
    if (http !== 200) throw refusal(message);
    return resultInfo;
  }
  return {
    attend: (beat) => ask(attendPrinter, beat),
    job: (id) => ask(readJob, { id }),
    report: (progress) => ask(reportProgress, progress),
    part: async (jobId, part) => (await ask(readStationPart, { jobId, part })).assets,
    picture: async () => undefined,
  };
}
