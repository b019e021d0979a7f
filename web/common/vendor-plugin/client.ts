import { JournalClient } from "../browser-jobs/client.ts";
import { portionEnd, statusOf, withDoubt } from "../browser-jobs/job.ts";
import { type BrowserJob, browserJournal, type Journal, memoryJournal } from "../browser-jobs/journal.ts";
import type { PrintClient } from "../plugin/client.ts";
import {
  type JobState,
  type LabelBitmap,
  PluginError,
  type PluginInfo,
  type Printer,
  type PrinterStatus,
} from "../plugin/protocol.ts";
import { closePrinter, listPrinters, openPrinter, pictureOf, preparePrinter, printPicture } from "./printers.ts";
import { VendorRefusal, VendorWire } from "./wire.ts";

export interface VendorClientOptions {
  /** The site's `vendorPluginAddresses`. */
  addresses: readonly string[];
  /** IndexedDB in a browser, memory in Node. */
  journal?: Journal;
  timeoutMs?: number;
}

const DATABASE = "tagstock-vendor-plugin";

/**
 * Prints through the vendor's plugin. That plugin says only that it has accepted a label, so jobs behave like those of
 * a printer without status. A label whose call fails is never sent again unless the user says it did not come out.
 */
export class VendorClient extends JournalClient implements PrintClient {
  protected readonly reportsStatus = false;
  protected readonly doubtWhenLeft = "restart";
  readonly #wire: VendorWire;
  #prepared: { id: string; head: number | undefined } | undefined;

  constructor({ addresses, journal, timeoutMs = 60_000 }: VendorClientOptions) {
    super(journal ?? (typeof indexedDB === "undefined" ? memoryJournal() : browserJournal(DATABASE)), timeoutMs);
    this.#wire = new VendorWire(addresses, timeoutMs);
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

  sendLabels(id: string, first: number, labels: readonly LabelBitmap[], signal?: AbortSignal): Promise<JobState> {
    return this.#wire.inTurn(async () => {
      let job = await this.read(id);
      if (!job.hasTurn) job = await this.askForTurn(id);
      let end = first;
      try {
        for (const label of labels) {
          signal?.throwIfAborted();
          const start = end;
          end += label.copies ?? 1;
          if (end > job.request.total) throw new PluginError("bad-request", "These labels run past the job's end");
          const until = Math.min(end, portionEnd(job));
          if (this.stateOf(job).room > 0 && start <= job.sent && job.sent < until) {
            job = await this.#print(job, label, until);
          }
        }
      } catch (error) {
        await this.#release();
        const isLost = error instanceof PluginError && error.code === "unreachable";
        if (!isLost && !(error instanceof VendorRefusal)) {
          // A job that was refused before its first label must not keep others waiting.
          await this.change(id, (now) => ({ hasTurn: now.sent > (now.request.first ?? 0) }));
          throw error;
        }
        const fault =
          error instanceof VendorRefusal ? error.fault : { code: "offline" as const, detail: error.message };
        return this.stateOf(await this.change(id, (now) => ({ ...withDoubt(now, "connection-lost"), fault })));
      }
      if (job.sent >= portionEnd(job)) job = await this.change(id, (now) => withDoubt(now, "end"));
      if (this.#prepared?.id === id && statusOf(job) !== "printing") await this.#release();
      return this.stateOf(job);
    });
  }

  override async cancel(id: string): Promise<JobState> {
    const job = await super.cancel(id);
    if (this.#prepared?.id === id) void this.#wire.inTurn(() => this.#release());
    return job;
  }

  /** The vendor's plugin has one open printer for all its callers, so the jobs of every printer take turns. */
  protected rivalsOf(_job: BrowserJob, all: BrowserJob[]): BrowserJob[] {
    return all;
  }

  /** Prints this label's copies, up to index `end`. */
  async #print(job: BrowserJob, label: LabelBitmap, end: number): Promise<BrowserJob> {
    const { request, sent } = job;
    if (this.#prepared?.id !== request.id) {
      // Set first, so that a printer that opens and then refuses is closed again.
      this.#prepared = { id: request.id, head: undefined };
      this.#prepared.head = await preparePrinter(this.#wire, request);
    }
    const picture = await pictureOf(label, request.settings.dpi, this.#prepared.head);
    let isOurs = false;
    const changed = await this.change(request.id, (now) => {
      isOurs = now.sent === sent && this.stateOf(now).room > 0;
      return isOurs ? { sent: end, sender: this.senderId, sentAt: Date.now() } : {};
    });
    if (isOurs) await printPicture(this.#wire, request, picture, end - sent);
    return changed;
  }

  async #release(): Promise<void> {
    this.#prepared = undefined;
    await closePrinter(this.#wire);
  }
}
