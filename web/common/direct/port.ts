// The wire to a printer that the browser drives itself.
import type { Port } from "../labels/direct-printer.ts";
import type { PrinterProfile } from "../plugin/protocol.ts";

/** Gets what the printer sends, and null when the connection has ended. */
export type Receiver = (bytes: Uint8Array | null) => void;

export interface Link {
  write(packet: Uint8Array): Promise<void>;
  close(): Promise<void>;
}

export interface DirectSetup {
  readonly id: string;
  readonly name: string;
  readonly profile: PrinterProfile;
}

/** The part that stays on the page's own thread, since a worker has no Bluetooth. */
export interface Devices {
  printers(): Promise<DirectSetup[]>;
  /** Waits while another tab is connected to the printer. */
  connect(printerId: string, receive: Receiver): Promise<Link>;
}

/** Connects with its first packet. Its timers run in the job's worker, which a hidden tab does not slow down. */
export class DevicePort implements Port {
  #link: Promise<Link> | undefined;
  readonly #arrived: (Uint8Array | null)[] = [];
  #wake: (() => void) | undefined;

  constructor(
    private readonly devices: Devices,
    private readonly printerId: string,
    private readonly packetGapMs: number,
  ) {}

  async write(packet: Uint8Array): Promise<void> {
    this.#link ??= this.devices.connect(this.printerId, (bytes) => {
      this.#arrived.push(bytes);
      this.#wake?.();
    });
    await (await this.#link).write(packet);
    if (this.packetGapMs > 0) await new Promise((resolve) => setTimeout(resolve, this.packetGapMs));
  }

  async read(waitMs: number): Promise<Uint8Array> {
    if (this.#arrived.length === 0) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, waitMs);
        this.#wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    if (this.#arrived[0] === null) throw new Error("The connection to the printer has ended");
    return this.#arrived.shift() ?? new Uint8Array();
  }

  async close(): Promise<void> {
    await (await this.#link)?.close();
  }
}
