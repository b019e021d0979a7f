/** What the print plugin is asked and what it answers. docs/printers.md explains the exchange. */

export const DEFAULT_PLUGIN_ADDRESS = "http://127.0.0.1:19216";

/** The oldest protocol that this client can drive. */
export const REQUIRED_PROTOCOL = 1;

/** The built-in printer that saves each job as a PDF. */
export const FILE_PRINTER_ID = "file";

export interface PluginInfo {
  version: string;
  protocol: number;
  /** Only from the vendor's plugin: the oldest version that will do on this platform. */
  requiredVersion?: string;
  /** Such as `windows-amd64`, `linux-amd64` or `linux-arm64`. */
  platform: string;
  /** Whether the user has allowed the site that asks. */
  allowed: boolean;
}

export const PRINTER_LANGUAGES = ["tspl", "zpl", "escpos", "cpcl"] as const;
export type PrinterLanguage = (typeof PRINTER_LANGUAGES)[number];

export type Connection =
  | { kind: "file" }
  /** A printer of the vendor's plugin, which needs no set-up. */
  | { kind: "vendor" }
  | { kind: "tcp"; host: string; port: number }
  | { kind: "cups"; queue: string }
  | { kind: "windows"; queue: string }
  | { kind: "device"; path: string }
  | { kind: "serial"; path: string; baud: number };

export interface PrinterProfile {
  language: PrinterLanguage;
  /** 203 means 8 dots a mm. A job must be rendered at this resolution. */
  dpi: number;
  /** A wider label loses its blank margins, and is refused if ink would go too. Null: no limit. */
  headWidthMm: number | null;
  /** The plugin moves the picture right and down by this much, in whole dots. */
  offsetXMm: number;
  offsetYMm: number;
  /** Ask the printer for its status. One that never answers is treated as having none. */
  readStatus: boolean;
  /** For TSPL clones that print black as white. */
  invert: boolean;
  /** Labels sent at a time to a printer without status. */
  portion: number;
}

export const DEFAULT_PROFILE: PrinterProfile = {
  language: "tspl",
  dpi: 203,
  headWidthMm: null,
  offsetXMm: 0,
  offsetYMm: 0,
  readStatus: true,
  invert: false,
  portion: 50,
};

export interface Printer {
  id: string;
  name: string;
  connection: Connection;
  /** Null for the file printer, which takes any resolution. */
  profile: PrinterProfile | null;
  /** False for a printer that was only found: its profile is a guess, and it takes no job until it is saved. */
  configured: boolean;
}

/** With the id of a saved or found printer it replaces that one; without, it adds one. */
export interface PrinterDraft {
  id?: string;
  name: string;
  connection: Connection;
  profile: Partial<PrinterProfile> & Pick<PrinterProfile, "language">;
}

export type FaultCode =
  | "paper-out"
  | "ribbon-out"
  | "cover-open"
  | "jam"
  | "printer-paused"
  | "temperature"
  | "printer-error"
  /** It cannot be reached; the plugin keeps trying. */
  | "offline"
  /** It is connected, but has stopped answering or taking data. */
  | "stalled"
  /** The journal or the file printer's PDF cannot be written. */
  | "disk";

export interface Fault {
  code: FaultCode;
  /** The system's own words, if any. */
  detail: string;
}

export interface PrinterStatus {
  reportsStatus: boolean;
  fault: Fault | null;
}

/** `printer` leaves the printer's own setting. */
export type GapType = "continuous" | "hole" | "gap" | "mark" | "printer";

export interface LabelSettings {
  /** The label as it leaves the printer: width across the head, height along the feed. */
  widthMm: number;
  heightMm: number;
  dpi: number;
  gapType?: GapType;
  gapMm?: number;
  /** 0 to 14, as in a template. Null or absent leaves the printer's own. */
  darkness?: number | null;
  /** 0 to 4, as in a template. Null or absent leaves the printer's own. */
  speed?: number | null;
}

export interface JobRequest {
  /** 1 to 64 of `A-Z a-z 0-9 _ -`. Make it random: the journal outlives the server's database. */
  id: string;
  name: string;
  printerId: string;
  /** Labels on paper, copies included. Every index and count of a job is in this unit, from 0. */
  total: number;
  /** Where to begin if the plugin has no record of the job, as when it was started on another computer. */
  first?: number;
  settings: LabelSettings;
}

/** 1 is black, high bit leftmost, rows padded to bytes: a page of the engine. */
export interface LabelBitmap {
  width: number;
  height: number;
  bits: Uint8Array;
  /** It takes this many consecutive indexes; 1 if absent. */
  copies?: number;
}

export type JobStatus =
  | "printing"
  /** Another job has the printer. */
  | "waiting"
  | "paused"
  /** See `fault`. The job goes on by itself when the cause is gone. */
  | "fault"
  /** See `question`. Nothing is printed until `settle` answers it. */
  | "question"
  | "done"
  | "cancelled";

/** Labels `from` to `to - 1` were sent, and only the user can tell how many came out. */
export interface Question {
  reason: "connection-lost" | "restart" | "end" | "cancelled";
  from: number;
  to: number;
}

export interface JobState {
  id: string;
  name: string;
  printerId: string;
  status: JobStatus;
  total: number;
  /** The index that the plugin wants next. It moves BACK after a restart or an answer: always send from here. */
  next: number;
  /** How many more labels it would take now. */
  room: number;
  /** Labels handed to the printer. */
  sent: number;
  /** Labels known to be on paper. It never goes down, and print marks follow it. */
  confirmed: number;
  /** False: `confirmed` moves only with the user's answers, so show progress by `sent`. Null until known. */
  reportsStatus: boolean | null;
  fault: Fault | null;
  question: Question | null;
  /** The file printer's PDF, once the job has ended with at least one label. */
  file: { path: string; bytes: number } | null;
  /** Differs whenever anything above does. */
  revision: number;
}

export function isFinished(job: JobState): boolean {
  return job.status === "done" || job.status === "cancelled";
}

export type PluginErrorCode =
  /** Made by the client: no answer. The plugin is not running, or the browser refuses to reach it. */
  | "unreachable"
  | "not-allowed"
  | "bad-request"
  | "unknown-call"
  | "unknown-printer"
  | "printer-not-configured"
  | "printer-busy"
  | "unknown-job"
  /** The id is that of a job with another printer, total or settings. */
  | "job-mismatch"
  | "wrong-resolution"
  | "label-too-wide"
  /** The job is in no state for this call, such as an answer to no question. */
  | "wrong-state"
  | "disk";

/** A code to translate, and a message in English with the particulars. */
export class PluginError extends Error {
  readonly code: PluginErrorCode;

  constructor(code: PluginErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = "PluginError";
    this.code = code;
  }
}
