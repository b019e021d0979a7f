import { v4 as uuid } from "uuid";
import {
  type Fault,
  isFinished,
  type JobRequest,
  type JobState,
  PluginError,
  type PrinterStatus,
  type Question,
} from "../plugin/protocol.ts";
import { isSentByOther, stateOf, withDoubt, withTurn } from "./job.ts";
import type { BrowserJob, Journal } from "./journal.ts";

const POLL_MS = 100;
const RETRY_MS = 1000;

/** The plugin's calls on jobs, answered from the browser's own journal. A subclass sends the labels. */
export abstract class JournalClient {
  protected readonly senderId = uuid();
  /** Whether the printer itself confirms its labels. */
  protected abstract readonly reportsStatus: boolean;
  /** What the user is told of labels that a closed page has left on their way. */
  protected abstract readonly doubtWhenLeft: Question["reason"];
  readonly #journal: Journal;
  /** Jobs that this client has opened; any other with labels on their way was left by a page that has gone. */
  readonly #opened = new Set<string>();
  readonly #timeoutMs: number;

  /** `timeoutMs` is the longest that sending one label can take. */
  constructor(journal: Journal, timeoutMs: number) {
    this.#journal = journal;
    this.#timeoutMs = timeoutMs;
  }

  abstract printerStatus(id: string): Promise<PrinterStatus>;

  /** Those of all jobs that cannot print at the same time as this one. */
  protected abstract rivalsOf(job: BrowserJob, all: BrowserJob[]): BrowserJob[];

  async openJob(request: JobRequest): Promise<JobState> {
    const { id, total, first = 0 } = request;
    if (!Number.isInteger(total) || total < 1 || first < 0 || first > total) {
      throw new PluginError("bad-request", `No job has ${total} labels and begins at ${first}`);
    }
    const job = await this.#journal.update(id, (known) => {
      if (!known) {
        return {
          request,
          sent: first,
          confirmed: first,
          paused: false,
          cancelled: false,
          doubt: null,
          fault: null,
          opened: Date.now(),
          revision: 0,
        };
      }
      const identity = ({ printerId, total, settings }: JobRequest): string =>
        JSON.stringify([printerId, total, settings]);
      if (identity(known.request) !== identity(request)) {
        throw new PluginError("job-mismatch", "A job with this id has another printer, total or settings");
      }
      if (this.#opened.has(id)) return known;
      return { ...known, ...withDoubt(known, this.doubtWhenLeft), revision: known.revision + 1 };
    });
    this.#opened.add(id);
    return this.stateOf(job);
  }

  async jobs(): Promise<JobState[]> {
    return (await this.#journal.all()).map((job) => this.stateOf(job)).filter((job) => !isFinished(job));
  }

  async job(id: string): Promise<JobState> {
    return this.stateOf(await this.read(id));
  }

  /** Every second it tries again what holds the job up. */
  async waitForChange(known: JobState, signal?: AbortSignal): Promise<JobState> {
    for (let waited = 0; ; waited += POLL_MS) {
      signal?.throwIfAborted();
      const job = await this.job(known.id);
      if (job.revision !== known.revision) return job;
      if (waited >= RETRY_MS) return this.#retry(job);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  async pause(id: string): Promise<JobState> {
    return this.stateOf(await this.change(id, () => ({ paused: true })));
  }

  async resume(id: string): Promise<JobState> {
    return this.stateOf(await this.change(id, () => ({ paused: false })));
  }

  /** What has been sent cannot be called back. */
  async cancel(id: string): Promise<JobState> {
    const job = await this.change(id, (now) => ({ ...withDoubt(now, "cancelled"), cancelled: true, fault: null }));
    return this.stateOf(job);
  }

  async settle(known: JobState, printed: number): Promise<JobState> {
    const job = await this.change(known.id, ({ confirmed, sent, doubt }) => {
      if (confirmed !== known.confirmed || sent !== known.sent || !doubt) {
        throw new PluginError("wrong-state", "The job is not waiting for this answer");
      }
      if (!Number.isInteger(printed) || printed < confirmed || printed > sent) {
        throw new PluginError("bad-request", `The last good label is ${confirmed} to ${sent}, not ${printed}`);
      }
      return { confirmed: printed, sent: printed, doubt: null, fault: null };
    });
    return this.stateOf(job);
  }

  protected askForTurn(id: string): Promise<BrowserJob> {
    return this.#journal.updateAmongAll((all) => {
      const job = existing(
        id,
        all.find(({ request }) => request.id === id),
      );
      return job.hasTurn ? job : { ...job, ...withTurn(job, this.rivalsOf(job, all)), revision: job.revision + 1 };
    });
  }

  async #retry(state: JobState): Promise<JobState> {
    const { id, status } = state;
    if (status === "waiting") return this.stateOf(await this.askForTurn(id));
    if (status === "fault") {
      const fault = await this.presentFault(state).catch(() => state.fault);
      return fault?.code === state.fault?.code ? state : this.stateOf(await this.change(id, () => ({ fault })));
    }
    const job = await this.read(id);
    const isLeft = isSentByOther(job, this.senderId) && this.isOverdue(job);
    if (status !== "printing" || !isLeft) return state;
    return this.stateOf(await this.change(id, (now) => withDoubt(now, this.doubtWhenLeft)));
  }

  /** A tab that has sent nothing for longer than a label may take was closed in the middle of its work. */
  protected isOverdue(job: BrowserJob): boolean {
    return Date.now() - (job.sentAt ?? 0) > this.#timeoutMs;
  }

  /** Asks the printer again what holds the job up. */
  protected async presentFault(job: JobState): Promise<Fault | null> {
    return (await this.printerStatus(job.printerId)).fault;
  }

  protected stateOf(job: BrowserJob): JobState {
    return stateOf(job, this.senderId, this.reportsStatus);
  }

  protected change(id: string, change: (job: BrowserJob) => Partial<BrowserJob>): Promise<BrowserJob> {
    return this.#journal.update(id, (found) => {
      const job = existing(id, found);
      return { ...job, ...change(job), revision: job.revision + 1 };
    });
  }

  protected async read(id: string): Promise<BrowserJob> {
    return existing(id, await this.#journal.get(id));
  }
}

function existing(id: string, job: BrowserJob | undefined): BrowserJob {
  if (!job) throw new PluginError("unknown-job", `There is no job ${id}`);
  return job;
}
