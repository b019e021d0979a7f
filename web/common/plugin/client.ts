import type {
  Failure,
  Named,
  Settlement,
  StateRequest,
  Success,
  TagsRequest,
  TestLabel,
} from "../generated/plugin/protocol.ts";
import { bridgeChannel, type Channel, httpChannel } from "./channel.ts";
import {
  DEFAULT_PLUGIN_ADDRESS,
  type JobRequest,
  type JobState,
  type LabelBitmap,
  type LabelSettings,
  PluginError,
  type PluginInfo,
  type Printer,
  type PrinterDraft,
  type PrinterStatus,
  type ReadTag,
} from "./protocol.ts";

export interface PluginClientOptions {
  address?: string;
  /** In Node: the site to speak for. A browser sends its own. */
  origin?: string;
  /** A port from `openBridge`: calls go through the plugin's own page. */
  bridge?: MessagePort;
  /** How long a call may take before it counts as unreachable. */
  timeoutMs?: number;
}

/** What a print page needs of a plugin. The vendor's client has it too. */
export type PrintClient = Pick<
  PluginClient,
  | "check"
  | "printers"
  | "printerStatus"
  | "openJob"
  | "jobs"
  | "job"
  | "sendLabels"
  | "waitForChange"
  | "pause"
  | "resume"
  | "cancel"
  | "settle"
>;

const FRAME_HEADER_BYTES = 12;
const EPC_BYTES = 12;

/** One method a call. Each is safe to repeat after `unreachable`, but for adding a printer and a test label. */
export class PluginClient {
  readonly address: string;
  readonly #channel: Channel;
  readonly #timeoutMs: number;

  constructor({ address = DEFAULT_PLUGIN_ADDRESS, origin, bridge, timeoutMs = 20_000 }: PluginClientOptions = {}) {
    this.address = address.replace(/\/+$/, "");
    this.#channel = bridge ? bridgeChannel(bridge) : httpChannel(this.address, origin);
    this.#timeoutMs = timeoutMs;
  }

  /** The only call that a site may make before it is allowed. */
  check(signal?: AbortSignal): Promise<PluginInfo> {
    return this.#call("/check", {}, signal);
  }

  /** The file printer, the saved printers, then those found on this computer. */
  printers(): Promise<Printer[]> {
    return this.#call("/v1/printers");
  }

  savePrinter(draft: PrinterDraft): Promise<Printer> {
    return this.#call("/v1/printers/save", draft);
  }

  async removePrinter(id: string): Promise<void> {
    await this.#call("/v1/printers/remove", { id } satisfies Named);
  }

  /** Connects and asks; while a job has the printer, it answers from that job. */
  printerStatus(id: string): Promise<PrinterStatus> {
    return this.#call("/v1/printers/status", { id } satisfies Named);
  }

  /**
   * Prints a frame 1 mm inside the label's edge, with mm ticks and a centre cross, to read the offset from.
   * With `calibrate`, the printer first feeds a few labels to measure the stock.
   */
  printTestLabel(id: string, settings: Omit<LabelSettings, "dpi">, calibrate = false): Promise<JobState> {
    return this.#call("/v1/printers/test", { id, settings, calibrate } satisfies TestLabel);
  }

  /** Starts a job, or answers with the state of the one that has this id. */
  openJob(request: JobRequest): Promise<JobState> {
    return this.#call("/v1/jobs/open", request);
  }

  /** This site's unfinished jobs, oldest first. */
  jobs(): Promise<JobState[]> {
    return this.#call("/v1/jobs");
  }

  /**
   * Offers labels from index `first` on, 32 MB at most. The plugin skips those before `next`, takes what it has room
   * for, and takes nothing if `first` is beyond `next`. The answer's `next` says where to go on.
   */
  async sendLabels(id: string, first: number, labels: readonly LabelBitmap[], signal?: AbortSignal): Promise<JobState> {
    const hasEpcs = labels.some(({ epc }) => epc !== undefined);
    const path = `/v1/jobs/labels?id=${encodeURIComponent(id)}&first=${first}${hasEpcs ? "&epcs=1" : ""}`;
    return unwrap(await this.#post(path, packLabels(labels, hasEpcs), signal));
  }

  job(id: string): Promise<JobState> {
    return this.#call("/v1/jobs/state", { id } satisfies StateRequest);
  }

  /** Answers as soon as the job differs from `known`, or after 5 seconds. */
  waitForChange(known: JobState, signal?: AbortSignal): Promise<JobState> {
    return this.#call("/v1/jobs/state", { id: known.id, after: known.revision } satisfies StateRequest, signal);
  }

  /** Sends no more; the labels that the printer holds still come out. A job that has begun keeps its printer. */
  pause(id: string): Promise<JobState> {
    return this.#call("/v1/jobs/pause", { id } satisfies Named);
  }

  resume(id: string): Promise<JobState> {
    return this.#call("/v1/jobs/resume", { id } satisfies Named);
  }

  /** Drops what is queued. Keep following the job: it ends as `cancelled`, after a question if labels are in doubt. */
  cancel(id: string): Promise<JobState> {
    return this.#call("/v1/jobs/cancel", { id } satisfies Named);
  }

  /**
   * Says that the job's first `printed` labels came out well, which is the last good label counted from 1. The job
   * goes on from there. `known` is the state whose question the user saw: an answer to an older one is refused as
   * `wrong-state`, so that a repeat cannot rewind the job.
   */
  settle(known: JobState, printed: number): Promise<JobState> {
    const { id, confirmed, sent } = known;
    return this.#call("/v1/jobs/settle", { id, confirmed, sent, printed } satisfies Settlement);
  }

  /** What was read back from the RFID tags of the confirmed labels among `from` to `to - 1`. */
  tags(id: string, from: number, to: number): Promise<ReadTag[]> {
    return this.#call("/v1/jobs/tags", { id, from, to } satisfies TagsRequest);
  }

  /** The file printer's PDF of a job whose `file` is set. */
  async jobPdf(id: string): Promise<Blob> {
    const body = await this.#post("/v1/jobs/pdf", encodeJson({ id } satisfies Named));
    return new Blob([body], { type: "application/pdf" });
  }

  async #call<T>(path: string, request: object = {}, signal?: AbortSignal): Promise<T> {
    return unwrap(await this.#post(path, encodeJson(request), signal));
  }

  async #post(path: string, body: Uint8Array<ArrayBuffer>, signal?: AbortSignal): Promise<ArrayBuffer> {
    signal?.throwIfAborted();
    // AbortSignal.any would keep every call's signal alive for as long as the job's own.
    const call = new AbortController();
    const abort = (): void => call.abort();
    const timer = setTimeout(abort, this.#timeoutMs);
    signal?.addEventListener("abort", abort);
    try {
      const answer = await this.#channel(path, body, call.signal);
      if (answer.status !== 200) unwrap(answer.body);
      return answer.body;
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof PluginError) throw cause;
      throw new PluginError("unreachable", `No answer from the print plugin at ${this.address}`, { cause });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

function encodeJson(value: object): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(JSON.stringify(value));
}

function isSuccess<T>(envelope: Success<T> | Failure | undefined): envelope is Success<T> {
  return envelope?.statusCode === 0;
}

function unwrap<T>(body: ArrayBuffer): T {
  let envelope: Success<T> | Failure | undefined;
  try {
    envelope = JSON.parse(new TextDecoder().decode(body));
  } catch {
    // Reported below, like JSON of the wrong shape.
  }
  if (isSuccess(envelope)) return envelope.resultInfo;
  throw new PluginError(envelope?.error ?? "unreachable", envelope?.message ?? "Another program has the plugin's port");
}

function epcBytes(epc: string): number[] {
  if (!/^(?!0+$)[\da-f]{24}$/i.test(epc)) throw new PluginError("bad-request", `${epc} is no EPC of 24 hex digits`);
  return Array.from({ length: EPC_BYTES }, (_, at) => Number.parseInt(epc.slice(2 * at, 2 * at + 2), 16));
}

/** For each label: width, height and copies as little-endian 32-bit numbers, perhaps an EPC or zeros, then its bits. */
function packLabels(labels: readonly LabelBitmap[], hasEpcs: boolean): Uint8Array<ArrayBuffer> {
  const headerBytes = FRAME_HEADER_BYTES + (hasEpcs ? EPC_BYTES : 0);
  const bytes = new Uint8Array(labels.reduce((sum, label) => sum + headerBytes + label.bits.length, 0));
  const view = new DataView(bytes.buffer);
  let at = 0;
  for (const { width, height, bits, copies = 1, epc } of labels) {
    if (bits.length !== Math.ceil(width / 8) * height) {
      throw new PluginError("bad-request", `${bits.length} bytes are no label of ${width} × ${height} dots`);
    }
    view.setUint32(at, width, true);
    view.setUint32(at + 4, height, true);
    view.setUint32(at + 8, copies, true);
    if (epc !== undefined) bytes.set(epcBytes(epc), at + FRAME_HEADER_BYTES);
    bytes.set(bits, at + headerBytes);
    at += headerBytes + bits.length;
  }
  return bytes;
}
