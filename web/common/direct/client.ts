import pLimit from "p-limit";
import { JournalClient } from "../browser-jobs/client.ts";
import { isOnTrial, statusOf, withDoubt } from "../browser-jobs/job.ts";
import type { BrowserJob, Journal } from "../browser-jobs/journal.ts";
import { DirectPrinter } from "../labels/direct-printer.ts";
import type { PrintClient } from "../plugin/client.ts";
import {
  type Fault,
  type FaultCode,
  type JobState,
  type LabelBitmap,
  type LabelSettings,
  PluginError,
  type PluginInfo,
  type Printer,
  type PrinterStatus,
  REQUIRED_PROTOCOL,
} from "../plugin/protocol.ts";
import { DevicePort, type Devices } from "./port.ts";

export interface DirectClientOptions {
  devices: Devices;
  journal: Journal;
  /** A NIIMBOT drops packets that follow each other too closely. */
  packetGapMs?: number;
}

/** The longest that one label can take. */
const LABEL_MS = 60_000;
/** After this long without work the printer is let go, so that another tab or the maker's app can have it. */
const IDLE_MS = 3000;

interface Session {
  /** Undefined while it only asks for the status. */
  readonly jobId: string | undefined;
  readonly port: DevicePort;
  readonly printer: DirectPrinter;
}

/**
 * Prints on a NIIMBOT by Web Serial or Web Bluetooth, one label at a time. A label is journalled as sent before its
 * first packet, and confirmed when the printer says that it is out. So at most one label is ever in doubt.
 */
export class DirectClient extends JournalClient implements PrintClient {
  protected readonly reportsStatus = true;
  protected readonly doubtWhenLeft = "connection-lost";
  readonly #devices: Devices;
  readonly #packetGapMs: number;
  readonly #queue = pLimit(1);
  #session: Session | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor({ devices, journal, packetGapMs = 10 }: DirectClientOptions) {
    super(journal, LABEL_MS);
    this.#devices = devices;
    this.#packetGapMs = packetGapMs;
  }

  async check(): Promise<PluginInfo> {
    return { version: "", protocol: REQUIRED_PROTOCOL, platform: "browser", allowed: true };
  }

  async printers(): Promise<Printer[]> {
    const printers = await this.#devices.printers();
    return printers.map((printer) => ({ ...printer, connection: { kind: "browser" }, configured: true }));
  }

  /** While a job has the printer, it answers from that job. */
  async printerStatus(id: string): Promise<PrinterStatus> {
    const running = (await this.jobs()).find(
      ({ printerId, status, sent }) => printerId === id && (status === "fault" || (status === "printing" && sent > 0)),
    );
    const fault = running ? running.fault : await this.#inTurn(() => this.#askOnce(id));
    return { reportsStatus: true, fault, answersIn: null };
  }

  sendLabels(id: string, first: number, labels: readonly LabelBitmap[], signal?: AbortSignal): Promise<JobState> {
    return this.#inTurn(async () => {
      let job = await this.askForTurn(id);
      let end = first;
      for (const label of labels) {
        const start = end;
        end += label.copies ?? 1;
        if (end > job.request.total) throw new PluginError("bad-request", "These labels run past the job's end");
        while (takesLabel(job) && start <= job.sent && job.sent < end && !signal?.aborted) {
          job = await this.#print(job, label);
        }
      }
      const status = statusOf(job);
      if (this.#session?.jobId === id && status !== "printing" && status !== "fault") await this.#release();
      return this.stateOf(job);
    });
  }

  /** The label that is printing still comes out, and the printer confirms it. */
  override async cancel(id: string): Promise<JobState> {
    if (this.isOverdue(await this.read(id))) return super.cancel(id);
    return this.stateOf(await this.change(id, () => ({ cancelled: true, fault: null })));
  }

  protected rivalsOf(job: BrowserJob, all: BrowserJob[]): BrowserJob[] {
    return all.filter(({ request }) => request.printerId === job.request.printerId);
  }

  /** Only the start of a print shows that the paper is out. */
  protected override presentFault({ id }: JobState): Promise<Fault | null> {
    return this.#inTurn(async () => {
      const printer = await this.#printerOf(await this.read(id));
      return this.#attempt(() => printer.prepare());
    });
  }

  /** Prints the label once, as the job's next. */
  async #print(job: BrowserJob, label: LabelBitmap): Promise<BrowserJob> {
    const { id } = job.request;
    const index = job.sent;
    const printer = await this.#printerFor(job, label);
    const hindrance = await this.#attempt(() => printer.prepare());
    if (hindrance) return this.change(id, ({ cancelled }) => ({ fault: cancelled ? null : hindrance }));

    let isOurs = false;
    const claimed = await this.change(id, (now) => {
      isOurs = now.sent === index && takesLabel(now);
      return isOurs ? { sent: index + 1, sender: this.senderId, sentAt: Date.now() } : {};
    });
    if (!isOurs) {
      await this.#release();
      return claimed;
    }

    const fault = await this.#attempt(() => printer.print(label));
    if (!fault) return this.change(id, (now) => withPrinted(now, index));
    const reason = fault.code === "offline" || fault.code === "stalled" ? "connection-lost" : "fault";
    return this.change(id, (now) => ({ ...withDoubt(now, reason), fault }));
  }

  /** A job that is refused before its first label must not keep others waiting. */
  async #printerFor(job: BrowserJob, label: LabelBitmap): Promise<DirectPrinter> {
    try {
      const printer = await this.#printerOf(job);
      printer.assertFits(label);
      return printer;
    } catch (error) {
      await this.#release();
      await this.change(job.request.id, ({ sent, request }) => ({ hasTurn: sent > (request.first ?? 0) }));
      throw error;
    }
  }

  async #askOnce(printerId: string): Promise<Fault | null> {
    const printer = await this.#open(printerId);
    return this.#attempt(() => printer.check()).finally(() => this.#release());
  }

  /** A broken or silent connection is given up, so that the next step makes a new one. */
  async #attempt(step: () => Promise<FaultCode | null>): Promise<Fault | null> {
    const fault = await step().then(
      (code): Fault | null => code && { code, detail: "" },
      (error: unknown): Fault => ({ code: "offline", detail: error instanceof Error ? error.message : String(error) }),
    );
    if (fault?.code === "offline" || fault?.code === "stalled") await this.#release();
    return fault;
  }

  async #printerOf({ request: { id, printerId, settings } }: BrowserJob): Promise<DirectPrinter> {
    if (this.#session?.jobId === id) return this.#session.printer;
    return this.#open(printerId, id, { ...settings, gapMm: settings.gapMm ?? undefined });
  }

  async #open(printerId: string, jobId?: string, settings?: LabelSettings): Promise<DirectPrinter> {
    await this.#release();
    const profile = (await this.#devices.printers()).find(({ id }) => id === printerId)?.profile;
    if (!profile) throw new PluginError("unknown-printer", `There is no printer ${printerId}`);
    const port = new DevicePort(this.#devices, printerId, this.#packetGapMs);
    const anyLabel = { widthMm: 10, heightMm: 10, dpi: profile.dpi };
    const printer = await DirectPrinter.open(port, profile, settings ?? anyLabel);
    this.#session = { jobId, port, printer };
    return printer;
  }

  async #release(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    await session?.printer.close();
    // This fails if the printer is gone, and then there is nothing left to close.
    await session?.port.close().catch(() => {});
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#queue(async () => {
      clearTimeout(this.#idleTimer);
      try {
        return await work();
      } finally {
        if (this.#session) this.#idleTimer = setTimeout(() => this.#queue(() => this.#release()), IDLE_MS);
      }
    });
  }
}

function takesLabel(job: BrowserJob): boolean {
  return statusOf(job) === "printing" && job.sent === job.confirmed;
}

/** The printer's word on a label holds also where another tab has meanwhile put it in doubt. */
function withPrinted(job: BrowserJob, index: number): Partial<BrowserJob> {
  if (job.confirmed !== index) return {};
  if (isOnTrial(job) && !job.cancelled) return { sent: index + 1, doubt: "first" };
  return { sent: index + 1, confirmed: index + 1, doubt: null };
}
