// A station's work on one job. `streamJob` sends its labels, as it does a local job's.
//
// A plugin's journal prints no label twice, however many stations feed it. So all that is left to ensure is that a job
// gets into one journal only: a station opens it just when the server has given it the job and no label has left yet.
// Any later station finds the job at its own plugin, or calls it lost.
import { LabelError } from "../../labels/errors.ts";
import type { Language, Message } from "../../language.ts";
import type { PrintClient } from "../../plugin/client.ts";
import { isFinished, type JobState, PluginError, type PluginErrorCode } from "../../plugin/protocol.ts";
import type { Destination, FrozenJob, ReadTag } from "../api.ts";
import { describeFailure } from "../failures.ts";
import { PICTURE_PREFIX } from "../fields.ts";
import type { LabelOpener, Loaders } from "../labels.ts";
import { withOffsetOfPrinter } from "../printer-offset.ts";
import { readTags, type TagClient } from "../read-tags.ts";
import { streamJob } from "../stream.ts";
import type { JobCommand } from "./api.ts";
import { toPassOn } from "./plugin-shapes.ts";
import type { JobNews, Order } from "./station-api.ts";
import { isRefusedByServer, MOST_REASON_CHARACTERS, type StationServer } from "./station-server.ts";

export interface AttendanceOptions {
  readonly client: PrintClient;
  readonly engine: LabelOpener;
  readonly server: StationServer;
  /** The printer as the station's computer knows it. */
  readonly destination: Pick<Destination, "via" | "printerId">;
  readonly retryMs: number;
  /** Whether the server still counts this as the printer's station. */
  isInTouch(): boolean;
  /** Sends the next beat at once. */
  hurry(): void;
}

const LEFT_SCOPE: Message = {
  zh: "有一项资产已不在发起人或共享人的授权范围内。",
  en: "One of its assets has left the scope of the sender, or of the colleague who shares the printer.",
};

function reasonOf(error: unknown): Message {
  if (error instanceof LabelError && error.code === "outOfScope") return LEFT_SCOPE;
  const text = (language: Language): string => describeFailure(error, language).slice(0, MOST_REASON_CHARACTERS);
  return { zh: text("zh"), en: text("en") };
}

const hasCode = (error: unknown, code: PluginErrorCode): boolean => error instanceof PluginError && error.code === code;
const isUnreachable = (error: unknown): boolean => hasCode(error, "unreachable");
const isUnknownJob = (error: unknown): boolean => hasCode(error, "unknown-job");

export class Attendance {
  readonly jobId: number;
  readonly #key: string;
  readonly #options: AttendanceOptions;
  readonly #stopper = new AbortController();
  /** Aborted also when the job is closed. */
  readonly #feeding = new AbortController();
  #order: Order;
  #news: Omit<JobNews, "id" | "state"> = {};
  #onOrder = (): void => {};
  #lastStatus: JobState["status"] | undefined;
  #isHeld = false;

  constructor(order: Order, options: AttendanceOptions) {
    this.jobId = order.id;
    this.#key = order.key;
    this.#order = order;
    this.#options = options;
    this.#attend().then(
      () => this.#tell({ isOver: true }),
      (error: unknown) => this.#tell({ isLost: true, failure: isUnknownJob(error) ? undefined : reasonOf(error) }),
    );
  }

  async news(): Promise<JobNews> {
    // Taken first, so that the state is never older than a command that it calls obeyed.
    const news = this.#news;
    const state = await this.#options.client
      .job(this.#key)
      .then(toPassOn)
      .catch(() => undefined);
    return { id: this.jobId, ...news, state };
  }

  async obey(order: Order): Promise<void> {
    this.#order = order;
    if (order.isClosed) this.#feeding.abort();
    this.#onOrder();
    const { command } = order;
    try {
      if (this.#isHeld && !order.isClosed) await this.#options.client.resume(this.#key);
      this.#isHeld = false;
      if (!command || command.id === this.#news.obeyed) return;
      await this.#carryOut(command.what);
    } catch (error) {
      // The next order brings the command again. One that the plugin has refused is dropped.
      if (isUnreachable(error)) return;
    }
    this.#tell({ obeyed: command?.id });
  }

  /**
   * Pauses the job while the server cannot be told of it. Someone may now count its labels and print the rest
   * elsewhere, so those that the plugin holds must not come out with the next roll.
   */
  async hold(): Promise<void> {
    const { client } = this.#options;
    try {
      if ((await client.job(this.#key)).status === "paused") return;
      await client.pause(this.#key);
      this.#isHeld = true;
    } catch {
      // The next beat tries again.
    }
  }

  stop(): void {
    this.#stopper.abort();
    this.#feeding.abort();
    this.#onOrder();
  }

  async #attend(): Promise<void> {
    const job = await this.#askServer((server) => server.job(this.jobId));
    try {
      if (!this.#order.isClosed) return await this.#stream({ ...job, ...this.#options.destination });
    } catch (error) {
      if (isUnknownJob(error)) throw error;
      if (!this.#feeding.signal.aborted) await this.#giveUp(error);
    }
    await this.#windDown(job);
  }

  async #stream(job: FrozenJob): Promise<void> {
    const { client, engine } = this.#options;
    await streamJob(await withOffsetOfPrinter(job, client), {
      engine,
      client: this.#guardedClient(),
      loaders: this.#loaders(),
      signal: this.#feeding.signal,
      report: (confirmed, cancelled, tags) => this.#report(confirmed, cancelled, tags),
      onState: (state) => this.#notice(state),
    });
  }

  #guardedClient(): TagClient {
    const { client, isInTouch, hurry } = this.#options;
    const { signal } = this.#feeding;
    return {
      openJob: async (request) => {
        await client.job(this.#key).catch(async (error: unknown) => {
          if (!isUnknownJob(error)) throw error;
          this.#tell({ takes: true });
          await this.#until(() => this.#order.isTaken && isInTouch(), signal);
          if (!this.#order.mayOpen) throw error;
        });
        return client.openJob(request).finally(hurry);
      },
      sendLabels: async (...labels) => {
        await this.#until(() => this.#order.isRecorded && isInTouch(), signal);
        return client.sendLabels(...labels);
      },
      waitForChange: (...known) => client.waitForChange(...known),
      tags: (...range) => this.#askPlugin(() => readTags(client, ...range)),
    };
  }

  #loaders(): Loaders {
    return {
      part: (_batchId, part) => this.#askServer((server) => server.part(this.jobId, part)),
      font: (hash) => this.#askServer((server) => server.font(hash)),
      picture: async (name) => {
        const assetId = name.startsWith(PICTURE_PREFIX) && Number.parseInt(name.slice(PICTURE_PREFIX.length), 10);
        if (!assetId || assetId < 0 || !Number.isSafeInteger(assetId)) return undefined;
        return this.#askServer((server) => server.picture(this.jobId, assetId));
      },
    };
  }

  /** Nobody may be there to close a job that has failed, so it is closed for them, after its good labels. */
  async #giveUp(error: unknown): Promise<void> {
    const { client } = this.#options;
    let state = await client.job(this.#key).catch(() => undefined);
    while (state?.status === "printing" && state.sent < state.next && !this.#feeding.signal.aborted) {
      state = await client.waitForChange(state).catch(() => undefined);
    }
    this.#tell({ failure: reasonOf(error) });
    await this.#until(() => this.#order.isClosed, this.#stopper.signal);
  }

  /** Cancels the job and waits for its count. This draws no label, so it works for a job that cannot be drawn. */
  async #windDown(job: FrozenJob): Promise<void> {
    let state = await this.#askPlugin((client) => client.job(this.#key));
    if (!isFinished(state)) state = await this.#askPlugin((client) => client.cancel(this.#key));
    while (!isFinished(state)) {
      this.#notice(state);
      const known = state;
      state = await this.#askPlugin((client) => this.#nextStateOf(client, known));
    }
    const { confirmed, status } = state;
    const tags = await this.#askPlugin((client) => readTags(client, this.#key, job.confirmed, confirmed));
    await this.#report(confirmed, status === "cancelled", tags);
  }

  /** A user who has counted the labels while the station was away is not asked about them again. */
  async #nextStateOf(client: PrintClient, state: JobState): Promise<JobState> {
    const { question } = state;
    const { finalCount } = this.#order;
    if (!question || finalCount === null) return client.waitForChange(state, this.#stopper.signal);
    const printed = Math.min(Math.max(finalCount, question.from), question.to);
    return client.settle(state, printed).catch((error: unknown) => {
      if (!hasCode(error, "wrong-state")) throw error;
      return client.job(this.#key);
    });
  }

  async #carryOut(command: JobCommand): Promise<void> {
    const { client } = this.#options;
    if (command.name !== "settle") {
      await client[command.name](this.#key);
      return;
    }
    // The same labels may be asked about again, after they were sent anew. An answer that comes twice must not fit that.
    const state = await client.job(this.#key);
    if (state.revision === command.revision) await client.settle(state, command.printed);
  }

  #report(confirmed: number, cancelled: boolean, tags: ReadTag[]): Promise<void> {
    return this.#askServer((server) => server.report({ id: this.jobId, confirmed, cancelled, tags, byStation: true }));
  }

  #notice({ status }: JobState): void {
    if (status !== this.#lastStatus) this.#options.hurry();
    this.#lastStatus = status;
  }

  #tell(news: Partial<JobNews>): void {
    if (this.#stopper.signal.aborted) return;
    this.#news = { ...this.#news, ...news };
    this.#options.hurry();
  }

  /** Looks again after each order. */
  async #until(isMet: () => boolean, signal: AbortSignal): Promise<void> {
    for (;;) {
      signal.throwIfAborted();
      if (isMet()) return;
      await new Promise<void>((resolve) => {
        this.#onOrder = resolve;
      });
    }
  }

  #askServer<T>(ask: (server: StationServer) => Promise<T>): Promise<T> {
    return this.#retry(
      () => ask(this.#options.server),
      (error) => !isRefusedByServer(error),
    );
  }

  #askPlugin<T>(ask: (client: PrintClient) => Promise<T>): Promise<T> {
    return this.#retry(() => ask(this.#options.client), isUnreachable);
  }

  async #retry<T>(work: () => Promise<T>, mayPass: (error: unknown) => boolean): Promise<T> {
    for (;;) {
      this.#stopper.signal.throwIfAborted();
      try {
        return await work();
      } catch (error) {
        if (!mayPass(error)) throw error;
        await new Promise((resolve) => setTimeout(resolve, this.#options.retryMs));
      }
    }
  }
}
