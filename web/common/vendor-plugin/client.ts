import type { PrintClient } from "../plugin/client.ts";
import {
  isFinished,
  type JobRequest,
  type JobState,
  type JobStatus,
  type LabelBitmap,
  PluginError,
  type PluginInfo,
  type Printer,
  type PrinterStatus,
} from "../plugin/protocol.ts";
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

/** Labels are printed within `sendLabels`, so progress shows once for each chunk. */
const LABELS_PER_CHUNK = 8;
const POLL_MS = 100;
const RETRY_MS = 1000;
/** A job whose page sends nothing for this long lets the next job have the printer. */
const WAIT_FOR_LABELS_MS = 5000;

function statusOf(job: VendorJob): JobStatus {
  if (job.confirmed === job.request.total) return "done";
  if (job.doubt) return "question";
  if (job.cancelled) return "cancelled";
  if (job.paused) return "paused";
  return job.fault ? "fault" : "printing";
}

function stateOf(job: VendorJob): JobState {
  const { request, sent, confirmed, doubt, fault, revision } = job;
  const { id, name, printerId, total } = request;
  const status = statusOf(job);
  const room = status === "printing" ? Math.min(LABELS_PER_CHUNK, total - sent) : 0;
  const question = doubt && { reason: doubt, from: confirmed, to: sent };
  return {
    id,
    name,
    printerId,
    total,
    status,
    next: sent,
    room,
    sent,
    confirmed,
    reportsStatus: false,
    fault,
    question,
    file: null,
    revision,
  };
}

/** The change that makes the job ask the user about its unconfirmed labels, if there are any. */
function withDoubt(job: VendorJob, reason: VendorJob["doubt"]): Partial<VendorJob> {
  return { doubt: job.doubt ?? (job.sent > job.confirmed ? reason : null) };
}

/**
 * Prints through the vendor's plugin. That plugin says only that it has accepted a label, so jobs behave like those of
 * a printer without status. A label whose call fails is never sent again unless the user says it did not come out.
 */
export class VendorClient implements PrintClient {
  readonly #wire: VendorWire;
  readonly #journal: VendorJournal;
  /** Jobs that this client has opened; any other with labels on their way was left by a page that has gone. */
  readonly #opened = new Set<string>();
  /** By printer: the job that is in the middle of printing on it. */
  readonly #holders = new Map<string, { id: string; until: number }>();
  #prepared: { id: string; head: number | undefined } | undefined;

  constructor({ addresses, journal, timeoutMs = 60_000 }: VendorClientOptions) {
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
        return { reportsStatus: false, fault: null };
      } catch (error) {
        if (error instanceof VendorRefusal) return { reportsStatus: false, fault: error.fault };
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
    return stateOf(job);
  }

  async jobs(): Promise<JobState[]> {
    return (await this.#journal.all()).map(stateOf).filter((job) => !isFinished(job));
  }

  async job(id: string): Promise<JobState> {
    return stateOf(existing(id, await this.#journal.get(id)));
  }

  sendLabels(id: string, first: number, labels: readonly LabelBitmap[], signal?: AbortSignal): Promise<JobState> {
    return this.#wire.inTurn(async () => {
      let job = existing(id, await this.#journal.get(id));
      const { printerId } = job.request;
      const holder = this.#holders.get(printerId);
      if (holder && holder.id !== id && performance.now() < holder.until) return this.#keptWaiting(id);
      this.#holders.delete(printerId);
      let end = first;
      try {
        for (const label of labels) {
          signal?.throwIfAborted();
          const start = end;
          end += label.copies ?? 1;
          if (end > job.request.total) throw new PluginError("bad-request", "These labels run past the job's end");
          if (statusOf(job) === "printing" && start <= job.sent && job.sent < end)
            job = await this.#print(job, label, end);
        }
      } catch (error) {
        await this.#release();
        const isLost = error instanceof PluginError && error.code === "unreachable";
        if (!isLost && !(error instanceof VendorRefusal)) throw error;
        const fault =
          error instanceof VendorRefusal ? error.fault : { code: "offline" as const, detail: error.message };
        return stateOf(await this.#change(id, (now) => ({ ...withDoubt(now, "connection-lost"), fault })));
      }
      if (job.sent === job.request.total) job = await this.#change(id, (now) => withDoubt(now, "end"));
      if (statusOf(job) === "printing")
        this.#holders.set(printerId, { id, until: performance.now() + WAIT_FOR_LABELS_MS });
      else await this.#release();
      return stateOf(job);
    });
  }

  /** At a fault it tries the printer again every second. */
  async waitForChange(known: JobState, signal?: AbortSignal): Promise<JobState> {
    for (let waited = 0; ; waited += POLL_MS) {
      signal?.throwIfAborted();
      const job = await this.job(known.id);
      if (job.revision !== known.revision) return job;
      if (waited >= RETRY_MS) {
        return job.status === "fault" ? this.#retry(job) : job;
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  async pause(id: string): Promise<JobState> {
    return stateOf(await this.#change(id, () => ({ paused: true })));
  }

  async resume(id: string): Promise<JobState> {
    return stateOf(await this.#change(id, () => ({ paused: false })));
  }

  /** What the vendor's plugin has accepted cannot be called back. */
  async cancel(id: string): Promise<JobState> {
    const job = await this.#change(id, (now) => ({ ...withDoubt(now, "cancelled"), cancelled: true, fault: null }));
    this.#wire.inTurn(() => this.#release());
    return stateOf(job);
  }

  async settle(known: JobState, printed: number): Promise<JobState> {
    const job = await this.#change(known.id, ({ confirmed, sent, doubt, paused }) => {
      if (confirmed !== known.confirmed || sent !== known.sent || !(doubt || paused)) {
        throw new PluginError("wrong-state", "The job is not waiting for this answer");
      }
      if (!Number.isInteger(printed) || printed < confirmed || printed > sent) {
        throw new PluginError("bad-request", `The last good label is ${confirmed} to ${sent}, not ${printed}`);
      }
      return { confirmed: printed, sent: printed, doubt: null, fault: null, paused: false };
    });
    return stateOf(job);
  }

  /** Its page offers the labels again after `waitForChange`. */
  async #keptWaiting(id: string): Promise<JobState> {
    const job = stateOf(await this.#change(id, () => ({})));
    return job.status === "printing" ? { ...job, status: "waiting", room: 0 } : job;
  }

  async #retry(job: JobState): Promise<JobState> {
    const { fault } = await this.printerStatus(job.printerId).catch(() => job);
    return fault ? job : stateOf(await this.#change(job.id, () => ({ fault: null })));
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
      isOurs = now.sent === sent && statusOf(now) === "printing";
      return isOurs ? { sent: end } : {};
    });
    if (isOurs) await printPicture(this.#wire, request, picture, end - sent);
    return changed;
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
