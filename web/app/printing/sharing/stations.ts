// The stations of this tab. They live outside React, so that they go on while the host is on other screens.
import { proxy, type Remote, transfer } from "comlink";
import { fontFile } from "../../../common/fonts/api.ts";
import { readJob, reportProgress } from "../../../common/printing/api.ts";
import type { SharedPrinter, StationVia } from "../../../common/printing/sharing/api.ts";
import { attendPrinter, readStationPart, readStationPicture } from "../../../common/printing/sharing/station-api.ts";
import { refusal, type StationServer } from "../../../common/printing/sharing/station-server.ts";
import { CallError, call, callOnce, Outcome } from "../../core/api.ts";
import { bytesOf } from "../../core/files.ts";
import { session } from "../../core/session.ts";
import { tab } from "../../core/tab.ts";
import { bridgeEvents, routeTo } from "../plugin/connection.ts";
import type { RunningStation } from "../print.worker.ts";
import { sharedPrintThread } from "../threads.ts";

/** A printer as its own computer knows it. */
interface Place {
  readonly via: StationVia;
  readonly printerId: string;
}

const RESTART_AFTER_MS = 5000;
/** A refusal of these kinds stays one. A server that is busy or has failed is asked again. */
const LASTING_REFUSALS = ["notFound", "forbidden", "invalid", "batchGone", "priceOnLabel", "outsideJob", "wrongTag"];

const codeOf = (error: unknown): string => (error instanceof CallError ? error.code : "");

function isDismissal(error: unknown): boolean {
  if (error instanceof CallError && error.outcome === Outcome.notLoggedIn) return true;
  return ["loggedOut", "forbidden", "notFound"].includes(codeOf(error));
}

function markRefusal(error: unknown): never {
  throw error instanceof CallError && LASTING_REFUSALS.includes(error.code) ? refusal(error.message) : error;
}

const server: StationServer = {
  attend: (beat) =>
    callOnce(attendPrinter, beat).catch((error: unknown) => {
      if (!isDismissal(error)) throw error;
      return { role: "dismissed" };
    }),
  job: (id) => call(readJob, { id }).catch(markRefusal),
  async report(progress) {
    await callOnce(reportProgress, progress).catch(markRefusal);
  },
  part: async (jobId, part) => (await call(readStationPart, { jobId, part }).catch(markRefusal)).assets,
  font: (hash) => call(fontFile, { hash }).then(bytesOf, markRefusal),
  picture: (jobId, assetId) =>
    call(readStationPicture, { jobId, assetId }).then(bytesOf, (error: unknown) =>
      codeOf(error) === "notFound" ? undefined : markRefusal(error),
    ),
};

/** By shared printer. */
const running = new Map<number, { place: Place; station: Promise<Remote<RunningStation>> }>();

function start(id: number, place: Place): void {
  const thread = sharedPrintThread();
  const route = routeTo(place.via);
  // A tab keeps its id through a reload, so its new page has the printer at once.
  const printer = { id, runner: tab.id, via: place.via, printer: { id: place.printerId } };
  const made = thread.remote.station(printer, transfer(route, route.bridge ? [route.bridge] : []), proxy(server));
  const station = thread.guard(made as unknown as Promise<Remote<RunningStation>>);
  const isCurrent = (): boolean => running.get(id)?.station === station;
  running.set(id, { place, station });
  station
    .then((each) => thread.guard(each.run()))
    .then(
      () => isCurrent() && running.delete(id),
      // The worker did not load, as when the server was away.
      () => setTimeout(() => isCurrent() && start(id, place), RESTART_AFTER_MS),
    );
}

function stop(id: number): void {
  running
    .get(id)
    ?.station.then((each) => each.stop())
    .catch(() => {});
  running.delete(id);
}

/** Starts a station for each of the user's own printers that has none. It ends once its printer is no longer shared. */
export function serve(printers: readonly SharedPrinter[]): void {
  for (const { id, via, own } of printers) if (own && !running.has(id)) start(id, { via, ...own });
}

// After a logout each station is dismissed at its next beat, and pauses its job first. So none is stopped here.
addEventListener("pagehide", () => {
  for (const id of running.keys()) {
    stop(id);
    if (session.get()) callOnce(attendPrinter, { id, runner: tab.id, leaves: true }, true).catch(() => {});
  }
});

bridgeEvents.addEventListener("open", () => {
  for (const [id, { place }] of [...running]) {
    if (place.via !== "plugin") continue;
    stop(id);
    start(id, place);
  }
});
