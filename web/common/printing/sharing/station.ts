// A station serves one shared printer: it tells the server how things are, and attends to the first job of the queue.
// It runs in a page's worker, whose timers a background tab does not slow down, or in a thread of the server.

import type { PrintClient } from "../../plugin/client.ts";
import { PluginError, type Printer } from "../../plugin/protocol.ts";
import type { LabelOpener } from "../labels.ts";
import type { StationVia } from "./api.ts";
import { Attendance } from "./attendance.ts";
import type { Beat, Order } from "./station-api.ts";
import { type Heard, MOST_HELD_KEYS, STATION_LEASE_MS, type StationServer } from "./station-server.ts";

export interface StationOptions {
  /** The shared printer's id. */
  readonly id: number;
  readonly runner: string;
  readonly via: StationVia;
  /** Which of the plugin's printers it is. */
  readonly printer: { readonly id: string } | { readonly name: string };
  readonly client: PrintClient;
  readonly engine: LabelOpener;
  readonly server: StationServer;
  /** Between two beats while there is a job. Without one it is twice that. */
  readonly beatMs?: number;
  /** At most the server's `STATION_LEASE_MS`. */
  readonly leaseMs?: number;
}

export type StationEnd = "over" | "dismissed" | "stopped";

const BEAT_MS = 1000;
const ANSWER_WITHIN_MS = 10_000;
/** In beats. Listing the printers makes the plugin search the computer for more. */
const LIST_PRINTERS_EVERY = 5;

export class Station {
  readonly #options: StationOptions;
  readonly #beatMs: number;
  #attendance: Attendance | undefined;
  #printer: Printer | undefined;
  #beatsSinceListing = 0;
  /** When the last beat left that the server answered with `serving`. The lease lasts at least as long from then. */
  #servingSince = 0;
  #isStopped = false;
  #isHurried = false;
  #wake = (): void => {};

  constructor(options: StationOptions) {
    this.#options = options;
    this.#beatMs = options.beatMs ?? BEAT_MS;
  }

  async run(): Promise<StationEnd> {
    try {
      while (!this.#isStopped) {
        const end = await this.#beat();
        if (end) return end;
        await this.#rest();
      }
      return "stopped";
    } finally {
      this.#leaveJob();
    }
  }

  /** Its job stays at the plugin, where the next station takes it up. */
  stop(): void {
    this.#isStopped = true;
    this.#leaveJob();
    this.#wake();
  }

  async #beat(): Promise<StationEnd | undefined> {
    const { id, runner } = this.#options;
    this.#isHurried = false;
    const beat = { id, runner, ...(await this.#lookAtPlugin()), job: await this.#attendance?.news() };
    if (this.#isStopped) return "stopped";
    const sentAt = Date.now();
    const heard = await this.#tell(beat);
    if (this.#isStopped) return "stopped";
    if (!heard) {
      if (!this.#isInTouch()) await this.#attendance?.hold();
      return undefined;
    }
    if (heard.role === "dismissed") await this.#attendance?.hold();
    if (heard.role === "dismissed" || heard.role === "over") return heard.role;
    this.#servingSince = heard.role === "serving" ? sentAt : 0;
    await this.#follow(heard.order, beat.trouble === undefined);
    return undefined;
  }

  /** Undefined if the server does not answer in time. */
  #tell(beat: Beat): Promise<Heard | undefined> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(undefined), ANSWER_WITHIN_MS);
      this.#options.server
        .attend(beat)
        .then(resolve, () => resolve(undefined))
        .finally(() => clearTimeout(timer));
    });
  }

  async #lookAtPlugin(): Promise<Pick<Beat, "trouble" | "profile" | "heldKeys">> {
    try {
      const jobs = await this.#options.client.jobs();
      const printer = await this.#findPrinter();
      if (!printer?.profile) return { trouble: "noPrinter" };
      const held = jobs.filter(({ printerId }) => printerId === printer.id).slice(0, MOST_HELD_KEYS);
      return { profile: printer.profile, heldKeys: held.map(({ id }) => id) };
    } catch (error) {
      this.#printer = undefined;
      this.#beatsSinceListing = 0;
      return { trouble: error instanceof PluginError && error.code === "not-allowed" ? "notAllowed" : "pluginAway" };
    }
  }

  async #findPrinter(): Promise<Printer | undefined> {
    const { client, printer: wanted, via } = this.#options;
    const isDue = this.#beatsSinceListing++ % LIST_PRINTERS_EVERY === 0;
    // The vendor's plugin opens each printer to list it, which can disturb a job.
    if (!isDue || (via === "vendor" && this.#printer)) return this.#printer;
    this.#printer = (await client.printers()).find(
      ({ id, name, configured }) => configured && ("id" in wanted ? id === wanted.id : name === wanted.name),
    );
    return this.#printer;
  }

  async #follow(order: Order | null, isReady: boolean): Promise<void> {
    if (this.#attendance?.jobId !== order?.id) this.#leaveJob();
    if (!order) return;
    if (this.#attendance) return this.#attendance.obey(order);
    // A job that has begun can be stopped and counted even if its printer has been removed from the plugin.
    if (!isReady && !order.isClosed) return;
    const { client, engine, server, via } = this.#options;
    this.#attendance = new Attendance(order, {
      client,
      engine,
      server,
      destination: { via, printerId: this.#printer?.id ?? "" },
      retryMs: this.#beatMs,
      isInTouch: () => this.#isInTouch(),
      hurry: () => this.#hurry(),
    });
  }

  #leaveJob(): void {
    this.#attendance?.stop();
    this.#attendance = undefined;
  }

  /** By the wall clock, which goes on while the computer sleeps. */
  #isInTouch(): boolean {
    return Date.now() - this.#servingSince < (this.#options.leaseMs ?? STATION_LEASE_MS);
  }

  #hurry(): void {
    this.#isHurried = true;
    this.#wake();
  }

  #rest(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.#attendance ? this.#beatMs : 2 * this.#beatMs);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
      if (this.#isHurried || this.#isStopped) this.#wake();
    });
  }
}
