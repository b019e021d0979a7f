// The server as the station of the printers that the operator has given. Each has a thread, which draws the labels and
// speaks to the plugin at the operator's address. Of several servers, the one that has the printer's lease serves it.
import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { MessageChannel, Worker } from "node:worker_threads";
import { type Endpoint, expose } from "comlink";
import { AppError, apiErrors } from "../../../../common/api/errors.ts";
import { MINUTE } from "../../../../common/calendar.ts";
import type { Message } from "../../../../common/language.ts";
import { LIMITS, MEGABYTE } from "../../../../common/limits.ts";
import { SERVER_SITE } from "../../../../common/plugin/protocol.ts";
import { reportProgress } from "../../../../common/printing/api.ts";
import type { StationTrouble } from "../../../../common/printing/sharing/api.ts";
import type { Beat, BeatAnswer } from "../../../../common/printing/sharing/station-api.ts";
import { refusal, type StationServer } from "../../../../common/printing/sharing/station-server.ts";
import type { Services } from "../../../platform/http/route.ts";
import { workerPath } from "../../../platform/paths.ts";
import { scopeOfCompany } from "../../../platform/scope/open.ts";
import type { RootScope } from "../../../platform/scope/scope.ts";
import { readFrozenJob } from "../jobs.ts";
import { recordProgress } from "../progress.ts";
import { attend } from "./attend.ts";
import { findPrinter, stopSharedJob } from "./queue.ts";
import type { StationTask } from "./station.worker.ts";
import { partForStation, pictureForStation } from "./supplies.ts";
import type { SharedPrinterRow } from "./tables.ts";

/** A thread that sends no beat for this long is stuck in a label. */
const STUCK_AFTER_MS = 2 * MINUTE;
const RESTART_AFTER_MS = 5000;

const CRASHED: Message = {
  zh: "服务器绘制这些标签时出错，或用了太多时间或内存。",
  en: "The server failed to draw these labels, or they took too much time or memory.",
};

const TROUBLES: Record<StationTrouble, string> = {
  pluginAway: "the print plugin does not answer",
  notAllowed: `the print plugin must be started with --allow ${SERVER_SITE}`,
  noPrinter: "the print plugin has no printer of that name that is set up",
};

class ServerStation {
  readonly #runner = randomUUID();
  #answer: BeatAnswer | undefined;
  #trouble: StationTrouble | undefined;
  #watchdog: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Services,
    private readonly printer: SharedPrinterRow,
  ) {}

  async run(): Promise<void> {
    const { stopping } = this.server;
    while (!stopping.aborted) {
      await this.#runThread();
      const { role, order } = this.#answer ?? {};
      if (role === "over" || stopping.aborted) break;
      // The next thread would meet the same label. For a job that is closed it draws none.
      if (order) await this.#inCompany((scope) => scope.write((tx) => stopSharedJob(tx, order.id, CRASHED)));
      this.#answer = undefined;
      await delay(RESTART_AFTER_MS, undefined, { signal: stopping }).catch(() => {});
    }
    await this.#attend({ id: this.printer.id, runner: this.#runner, leaves: true });
  }

  async #runThread(): Promise<void> {
    const { settings, stopping, log } = this.server;
    const { id, name } = this.printer;
    const { port1, port2 } = new MessageChannel();
    const task: StationTask = { id, name, runner: this.#runner, address: settings.pluginAddress };
    const thread = new Worker(workerPath("station"), {
      workerData: { task, port: port2 },
      transferList: [port2],
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: LIMITS.fileMemoryBytes / MEGABYTE },
    });
    const end = (): void => void thread.terminate();
    expose(this.#calls(), port1 as Endpoint);
    this.#watchdog = setTimeout(end, STUCK_AFTER_MS);
    stopping.addEventListener("abort", end);
    thread.on("error", (error) => log.error({ err: error }, "a printer's thread failed"));
    await new Promise((resolve) => thread.once("exit", resolve));
    stopping.removeEventListener("abort", end);
    clearTimeout(this.#watchdog);
    this.#watchdog = undefined;
    port1.close();
  }

  #calls(): StationServer {
    return {
      attend: async (beat) => {
        this.#watchdog?.refresh();
        this.#sayIfChanged(beat.trouble);
        // The particulars name the operator's addresses and devices.
        if (beat.job?.state?.fault) beat.job.state.fault.detail = "";
        this.#answer = await this.#attend(beat);
        return this.#answer;
      },
      job: (id) => this.#inCompany((scope) => readFrozenJob(scope, id)),
      report: async (progress) => {
        await this.#inCompany((scope) => recordProgress(scope, reportProgress.input.parse(progress)));
      },
      part: (jobId, part) => this.#inCompany((scope) => partForStation(scope, null, jobId, part)),
      picture: (jobId, assetId) => this.#inCompany((scope) => pictureForStation(scope, null, jobId, assetId)),
      font: (hash) =>
        this.#inCompany(async (scope) => {
          const font = await scope.select("fonts").select("file").where("hash", "=", hash).executeTakeFirst();
          if (!font) throw apiErrors.notFound();
          return font.file;
        }),
    };
  }

  #attend(beat: Beat): Promise<BeatAnswer> {
    return this.#inCompany((scope) =>
      scope.write(async (tx) => attend(tx, await findPrinter(tx, this.printer.id), beat)),
    );
  }

  async #inCompany<T>(work: (scope: RootScope) => Promise<T>): Promise<T> {
    try {
      return await work(await scopeOfCompany(this.server.database, this.printer.companyId));
    } catch (error) {
      throw error instanceof AppError ? refusal(error.message) : error;
    }
  }

  #sayIfChanged(trouble: StationTrouble | undefined): void {
    if (trouble === this.#trouble) return;
    this.#trouble = trouble;
    this.server.say(
      `The printer "${this.printer.name}" ${trouble ? `is not ready: ${TROUBLES[trouble]}` : "is ready"}.`,
    );
  }
}

class ServerStations {
  readonly #served = new Set<number>();
  readonly #said = new Set<string>();

  constructor(private readonly server: Services) {
    // Each printer listens for the shutdown.
    setMaxListeners(0, server.stopping);
  }

  /** Until the server stops, or the printer has been taken back and has no jobs left. */
  serve(printer: SharedPrinterRow): void {
    const { stopping, log } = this.server;
    if (this.#served.has(printer.id) || stopping.aborted) return;
    this.#served.add(printer.id);
    const awaitAtShutdown = (): void => this.server.background(() => ended);
    const ended = new ServerStation(this.server, printer)
      .run()
      .catch((error: unknown) => log.error({ err: error }, "a printer's station failed"))
      .finally(() => {
        this.#served.delete(printer.id);
        stopping.removeEventListener("abort", awaitAtShutdown);
      });
    stopping.addEventListener("abort", awaitAtShutdown);
  }

  sayOnce(line: string): void {
    if (!this.#said.has(line)) this.server.say(line);
    this.#said.add(line);
  }
}

const byServer = new WeakMap<AbortSignal, ServerStations>();

export function serverStationsOf(server: Services): ServerStations {
  const stations = byServer.get(server.stopping) ?? new ServerStations(server);
  byServer.set(server.stopping, stations);
  return stations;
}
