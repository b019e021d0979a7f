import type { Link, Receiver } from "../../../common/direct/port.ts";

export interface Device {
  /** Finds it again after a reload. Two printers of one model on USB have the same key. */
  readonly key: string;
  open(receive: Receiver): Promise<Link>;
}

/** One of the browser's ways to a printer. */
export interface Transport {
  /** Opens the browser's own chooser, so call it from a click. */
  choose(model: string): Promise<Device>;
  /** Those that the user has chosen before, as far as the browser remembers them. */
  allowed(): Promise<Device[]>;
}
