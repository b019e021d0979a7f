// What the print plugin is asked and what it answers. docs/printers.md explains the exchange.
// The types are generated from the plugin's Rust source. This file adds what only the clients know.
import type * as wire from "../generated/plugin/protocol.ts";

export type {
  Fault,
  FaultCode,
  Finishing,
  JobRequest,
  JobState,
  JobStatus,
  PrinterLanguage,
  PrinterProfile,
  PrinterStatus,
  Question,
  ReadTag,
} from "../generated/plugin/protocol.ts";
export { DEFAULT_PROFILE } from "../generated/plugin/protocol.ts";

export const DEFAULT_PLUGIN_ADDRESS = "http://127.0.0.1:19216";

/** The site that the server speaks for at the plugin beside it. No page can have this address. */
export const SERVER_SITE = "http://tagstock-server.invalid";

/** The oldest protocol that this client can drive. */
export const REQUIRED_PROTOCOL = 3;

/** The built-in printer that saves each job as a PDF. */
export const FILE_PRINTER_ID = "file";

export interface PluginInfo extends wire.PluginInfo {
  /** Only from the vendor's plugin: the oldest version that will do on this platform. */
  requiredVersion?: string;
}

/** Printers of many makers take these, so they need no model. */
export const PRINTER_LANGUAGES = ["tspl", "zpl", "escpos", "cpcl"] as const satisfies wire.PrinterLanguage[];

/** The bytes of these differ from model to model. */
export const MODEL_LANGUAGES = ["brother-ql", "dymo", "niimbot"] as const satisfies wire.PrinterLanguage[];

/** `vendor` is a printer of the vendor's plugin, which needs no set-up. `browser` is one that the page drives itself. */
export type Connection = wire.Connection | { kind: "vendor" } | { kind: "browser" };

export interface Printer extends Omit<wire.Printer, "connection"> {
  connection: Connection;
}

export interface PrinterDraft extends Omit<wire.PrinterDraft, "connection"> {
  connection: Connection;
}

export interface LabelSettings extends wire.LabelSettings {
  /** The height of the gap or mark; 3 mm if absent. The plugin would take null too, but a stored job does not. */
  gapMm?: number;
}

export type GapType = NonNullable<wire.LabelSettings["gapType"]>;

/** 1 is black, high bit leftmost, rows padded to bytes: a page of the engine. */
export interface LabelBitmap {
  width: number;
  height: number;
  bits: Uint8Array;
  /** It takes this many consecutive indexes; 1 if absent. */
  copies?: number;
  /** 24 hex digits to write to its RFID tag. Such a label has one copy. */
  epc?: string;
}

export function isFinished(job: wire.JobState): boolean {
  return job.status === "done" || job.status === "cancelled";
}

/** The client makes `unreachable` when no answer comes: the plugin is not running, or the browser refuses to reach it. */
export type PluginErrorCode = wire.ErrorCode | "unreachable";

/** A code to translate, and a message in English with the particulars. */
export class PluginError extends Error {
  readonly code: PluginErrorCode;

  constructor(code: PluginErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = "PluginError";
    this.code = code;
  }
}
