// A printer that a page reaches by itself. The dialogue with it is the plugin's own, as wasm.
import type { Dialogue } from "../generated/files/files.js";
import {
  type FaultCode,
  type LabelBitmap,
  type LabelSettings,
  PluginError,
  type PrinterProfile,
} from "../plugin/protocol.ts";
import { loadFilesWasm } from "./files-wasm.ts";

export interface Port {
  /** Takes one packet a call. */
  write(packet: Uint8Array): Promise<void>;
  /** Whatever has arrived, in any pieces. Empty if nothing does within `waitMs`. */
  read(waitMs: number): Promise<Uint8Array>;
}

const ANSWER_MS = 5000;
const LABEL_MS = 30_000;
const BUSY_POLL_MS = 100;
const NOTHING = new Uint8Array();

/** One connection, for the labels of one job. Each call answers with the fault that ended it, or null. */
export class DirectPrinter {
  readonly #port: Port;
  readonly #dialogue: Dialogue;

  private constructor(port: Port, dialogue: Dialogue) {
    this.#port = port;
    this.#dialogue = dialogue;
  }

  /** Sends nothing yet. */
  static async open(port: Port, profile: PrinterProfile, settings: LabelSettings): Promise<DirectPrinter> {
    const wasm = await loadFilesWasm();
    return new DirectPrinter(port, new wasm.Dialogue(JSON.stringify(profile), JSON.stringify(settings)));
  }

  /** Refuses a label with ink where the printer does not reach. */
  assertFits({ width, height, bits }: LabelBitmap): void {
    const cause = this.#dialogue.misfit(width, height, bits);
    if (cause !== undefined) throw new PluginError("label-too-wide", cause);
  }

  /** Ends any job that the printer is in, and asks how it is. */
  check(): Promise<FaultCode | null> {
    this.#dialogue.check();
    return this.#converse(ANSWER_MS);
  }

  /** Comes before each label. It prints nothing, so it may be repeated until the fault is gone. */
  prepare(): Promise<FaultCode | null> {
    this.#dialogue.prepare();
    return this.#converse(ANSWER_MS);
  }

  /** Prints one copy. After a fault, or an error of the port, it may or may not have come out. */
  async print({ width, height, bits }: LabelBitmap): Promise<FaultCode | null> {
    this.#dialogue.print(width, height, bits);
    return this.#converse(LABEL_MS);
  }

  /** Ends a job that is open. A port that has broken needs no parting, so its error is dropped. */
  async close(): Promise<void> {
    const parting = this.#dialogue.parting();
    if (parting.length > 0) await this.#port.write(parting).catch(() => {});
  }

  /** The time that a slow port takes to write is not counted in `limitMs`. */
  async #converse(limitMs: number): Promise<FaultCode | null> {
    let deadline = performance.now() + limitMs;
    let received: Uint8Array = NOTHING;
    for (;;) {
      const step = this.#dialogue.step(received);
      const now = performance.now();
      received = NOTHING;
      if (step === "done") return null;
      if (step !== "send" && step !== "listen" && step !== "pause") return step;
      if (now > deadline) return "stalled";
      if (step === "listen") received = await this.#port.read(deadline - now);
      else if (step === "pause") await new Promise((resolve) => setTimeout(resolve, BUSY_POLL_MS));
      else {
        await this.#port.write(this.#dialogue.outgoing());
        deadline += performance.now() - now;
      }
    }
  }
}
