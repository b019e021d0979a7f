import { v4 as uuid } from "uuid";
import type { PrintClient } from "../plugin/client.ts";
import {
  isFinished,
  type JobRequest,
  type JobState,
  type LabelBitmap,
  PluginError,
  type PluginInfo,
  type Printer,
  type PrinterStatus,
} from "../plugin/protocol.ts";
import { isSentByOther, portionEnd, stateOf, statusOf, withDoubt, withTurn } from "./job.ts";
import { browserJournal, memoryJournal, type VendorJob, type VendorJournal } from "./journal.ts";
import { closePrinter, listPrinters, openPrinter, pictureOf, preparePrinter, printPicture } from "./printers.ts";
import { VendorRefusal, VendorWire } from "./wire.ts";

export interface VendorClientOptions {
  /** The site's `vendorPluginAddresses`. */
  addresses: readonly string[];
  /** IndexedDB in a browser, memory in Node. */
  journal?: VendorJournal;
  timeoutMs?: number;
}

const POLL_MS = 100;
const RETRY_MS = 1000;

/**
 * Prints through the vendor's plugin. That plugin says only that it has accepted a label, so jobs behave like those of
 * a printer without status. A label whose call fails is never sent again unless the user says it did not come out.
 */
export class VendorClient implements PrintClient {
  readonly #wire: VendorWire;
  readonly #journal: VendorJournal;
  /** Jobs that this client has opened; any other with labels on their way was left by a page that has gone. */
  readonly #opened = new Set<string>();
  readonly #id = uuid();
  readonly #timeoutMs: number;
  #prepared: { id: string; head: number | undefined } | undefined;

  constructor({ addresses, journal, timeoutMs = 60_000 }: VendorClientOptions) {
    this.#timeoutMs = timeoutMs;
    this.#wire = new VendorWire(addresses, timeoutMs);
    this.#journal = journal ?? (typeof indexedDB === "undefined" ? memoryJournal() : browserJournal());
  }

  /** `protocol` is 0 for a version older than `requiredVersion`, so `detectPlugin` serves both plugins. */
  check(signal?: AbortSignal): Promise<PluginInfo> {
    return this.#wire.probe(signal);
  }

  printers(): Promise<Printer[]> {
    return this.#wire.inTurn(() => {
      this.#prepared = undefined;
      return listPrinters(this.#wire);
    });
  }

  printerStatus(id: string): Promise<PrinterStatus> {
    return this.#wire.inTurn(async () => {
      try {
        await openPrinter(this.#wire, id);
        return { reportsStatus: false, fault: null, answersIn: null };
      } catch (error) {
        if (error instanceof VendorRefusal) return { reportsStatus: false, fault: error.fault, answersIn: null };
        throw error;
      } finally {
        await this.#release();
      }
    });
  }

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
      return this.#opened.has(id) ? known : { ...known, ...withDoubt(known, "restart"), revision: known.revision + 1 };
    });
    this.#opened.add(id);
    return this.#stateOf(job);
  }

  async jobs(): Promise<JobState[]> {
    return (await this.#journal.all()).map((job) => this.#stateOf(job)).filter((job) => !isFinished(job));
  }

  async job(id: string): Promise<JobState> {
    return this.#stateOf(existing(id, await this.#journal.get(id)));
  }

  sendLabels(id: string, first: number, labels: readonly LabelBitmap[], signal?: AbortSignal): Promise<JobState> {
    return this.#wire.inTurn(async () => {
      let job = existing(id, await this.#journal.get(id));
      if (!job.hasTurn) job = await this.#askForTurn(id);
      let end = first;
      try {
        for (const label of labels) {
          signal?.throwIfAborted();
          const start = end;
          end += label.copies ?? 1;
          if (end > job.request.total) throw new PluginError("bad-request", "These labels run past the job's end");
          const until = Math.min(end, portionEnd(job));
          if (this.#stateOf(job).room > 0 && start <= job.sent && job.sent < until) {
            job = await this.#print(job, label, until);
          }
        }
      } catch (error) {
        await this.#release();
        const isLost = error instanceof PluginError && error.code === "unreachable";
        if (!isLost && !(error instanceof VendorRefusal)) {
          // A job that was refused before its first label must not keep others waiting.
          await this.#change(id, (now) => ({ hasTurn: now.sent > (now.request.first ?? 0) }));
          throw error;
        }
        const fault =
          error instanceof VendorRefusal ? error.fault : { code: "offline" as const, detail: error.message };
        return this.#stateOf(await this.#change(id, (now) => ({ ...withDoubt(now, "connection-lost"), fault })));
      }
      if (job.sent >= portionEnd(job)) job = await this.#change(id, (now) => withDoubt(now, "end"));
      if (this.#prepared?.id === id && statusOf(job) !== "printing") await this.#release();
      return this.#stateOf(job);
    });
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
    return this.#stateOf(await this.#change(id, () => ({ paused: true })));
  }

  async resume(id: string): Promise<JobState> {
    return this.#stateOf(await this.#change(id, () => ({ paused: false })));
  }

  /** What the vendor's plugin has accepted cannot be called back. */
  async cancel(id: string): Promise<JobState> {
    const job = await this.#change(id, (now) => ({ ...withDoubt(now, "cancelled"), cancelled: true, fault: null }));
    if (this.#prepared?.id === id) void this.#wire.inTurn(() => this.#release());
    return this.#stateOf(job);
  }

  async settle(known: JobState, printed: number): Promise<JobState> {
    const job = await this.#change(known.id, ({ confirmed, sent, doubt }) => {
      if (confirmed !== known.confirmed || sent !== known.sent || !doubt) {
        throw new PluginError("wrong-state", "The job is not waiting for this answer");
      }
      if (!Number.isInteger(printed) || printed < confirmed || printed > sent) {
        throw new PluginError("bad-request", `The last good label is ${confirmed} to ${sent}, not ${printed}`);
      }
      return { confirmed: printed, sent: printed, doubt: null, fault: null };
    });
    return this.#stateOf(job);
  }

  #askForTurn(id: string): Promise<VendorJob> {
    return this.#journal.updateAmongAll((all) => {
      const job = existing(
        id,
        all.find(({ request }) => request.id === id),
      );
      return job.hasTurn ? job : { ...job, ...withTurn(job, all), revision: job.revision + 1 };
    });
  }

  async #retry(state: JobState): Promise<JobState> {
    const { id, status, printerId } = state;
    if (status === "waiting") return this.#stateOf(await this.#askForTurn(id));
    if (status === "fault") {
      const { fault } = await this.printerStatus(printerId).catch(() => state);
      return fault ? state : this.#stateOf(await this.#change(id, () => ({ fault: null })));
    }
    // A tab that has sent nothing for longer than a call may take was closed in the middle of its portion.
    const job = existing(id, await this.#journal.get(id));
    const isLeft = isSentByOther(job, this.#id) && Date.now() - (job.sentAt ?? 0) > this.#timeoutMs;
    if (status !== "printing" || !isLeft) return state;
    return this.#stateOf(await this.#change(id, (now) => withDoubt(now, "restart")));
  }

  /** Prints this label's copies, up to index `end`. */
  async #print(job: VendorJob, label: LabelBitmap, end: number): Promise<VendorJob> {
    const { request, sent } = job;
    if (this.#prepared?.id !== request.id) {
      // Set first, so that a printer that opens and then refuses is closed again.
      this.#prepared = { id: request.id, head: undefined };
      this.#prepared.head = await preparePrinter(this.#wire, request);
    }
    const picture = await pictureOf(label, request.settings.dpi, this.#prepared.head);
    let isOurs = false;
    const changed = await this.#change(request.id, (now) => {
      isOurs = now.sent === sent && this.#stateOf(now).room > 0;
      return isOurs ? { sent: end, sender: this.#id, sentAt: Date.now() } : {};
    });
    if (isOurs) await printPicture(this.#wire, request, picture, end - sent);
    return changed;
  }

  #stateOf(job: VendorJob): JobState {
    return stateOf(job, this.#id);
  }

  async #release(): Promise<void> {
    this.#prepared = undefined;
    await closePrinter(this.#wire);
  }

  #change(id: string, change: (job: VendorJob) => Partial<VendorJob>): Promise<VendorJob> {
    return this.#journal.update(id, (found) => {
      const job = existing(id, found);
      return { ...job, ...change(job), revision: job.revision + 1 };
    });
  }
}

function existing(id: string, job: VendorJob | undefined): VendorJob {
  if (!job) throw new PluginError("unknown-job", `There is no job ${id}`);
  return job;
}
