// The printers that this browser drives itself, and the page's connections to them.
import { z } from "zod";
import type { Devices, DirectSetup, Link } from "../../../common/direct/port.ts";
import { findModel, profileFor } from "../../../common/plugin/catalogue.ts";
import { stored } from "../../core/stored.ts";
import type { Device, Transport } from "./transport.ts";
import { webBluetooth } from "./web-bluetooth.ts";
import { webSerial } from "./web-serial.ts";

const WAYS = ["serial", "bluetooth"] as const;
export type Way = (typeof WAYS)[number];
const TRANSPORTS: Record<Way, Transport | undefined> = { serial: webSerial, bluetooth: webBluetooth };
/** None on plain http, in Safari or on an iPhone. */
export const OFFERED_WAYS = WAYS.filter((way) => TRANSPORTS[way]);

/** How long another tab may take to let go of a printer. */
const TURN_MS = 10_000;

const savedPrinter = z.object({
  id: z.string(),
  name: z.string(),
  way: z.enum(WAYS),
  deviceKey: z.string(),
  model: z.string(),
  roll: z.string().nullable(),
  offsetXMm: z.number(),
  offsetYMm: z.number(),
});
export type SavedPrinter = z.output<typeof savedPrinter>;

export const savedPrinters = stored(
  "directPrinters",
  z.object({ version: z.literal(1), printers: z.array(savedPrinter) }),
  { version: 1, printers: [] },
);

/** By printer: the device that the user has chosen since the page was loaded. */
const chosen = new Map<string, Device>();

export function setupsOf(printers: readonly SavedPrinter[]): DirectSetup[] {
  return printers.flatMap(({ id, name, model, roll, offsetXMm, offsetYMm }) => {
    const known = findModel(model);
    return known ? { id, name, profile: { ...profileFor(known), roll, offsetXMm, offsetYMm } } : [];
  });
}

const allBut = (id: string): SavedPrinter[] => savedPrinters.get().printers.filter((each) => each.id !== id);

export function savePrinter(printer: SavedPrinter): void {
  const printers = [...allBut(printer.id), printer].sort((a, b) => a.name.localeCompare(b.name));
  savedPrinters.set({ version: 1, printers });
}

export function removePrinter(id: string): void {
  chosen.delete(id);
  savedPrinters.set({ version: 1, printers: allBut(id) });
}

/** Lets the user pick the printer in the browser's chooser, and saves it. False if she closes that. Call it from a click. */
export async function chooseDevice(printer: Omit<SavedPrinter, "deviceKey">): Promise<boolean> {
  const device = await TRANSPORTS[printer.way]?.choose(printer.model).catch((error: unknown) => {
    if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
    throw error;
  });
  if (!device) return false;
  chosen.set(printer.id, device);
  savePrinter({ ...printer, deviceKey: device.key });
  return true;
}

/** Of two devices with one key neither is guessed at, since the labels could come out of the wrong printer. */
async function deviceOf(id: string): Promise<Device> {
  const printer = savedPrinters.get().printers.find((each) => each.id === id);
  const allowed = (printer && (await TRANSPORTS[printer.way]?.allowed())) ?? [];
  const [match, ...others] = allowed.filter(({ key }) => key === printer?.deviceKey);
  const hasTwin = others.length > 0 || allBut(id).some(({ deviceKey }) => deviceKey === printer?.deviceKey);
  // A port that was unplugged comes back as a new one, so the browser's present list goes first.
  const device = match && !hasTwin ? match : chosen.get(id);
  if (!device) throw new Error("The browser has not been shown this printer since the page was loaded");
  return device;
}

/** Answers with the function that gives the lock back. */
function lock(name: string): Promise<() => void> {
  return new Promise((resolve, reject) => {
    const hold = (): Promise<void> => new Promise((release) => resolve(release));
    navigator.locks.request(name, { signal: AbortSignal.timeout(TURN_MS) }, hold).catch(reject);
  });
}

export const devices: Devices = {
  printers: async () => setupsOf(savedPrinters.get().printers),
  async connect(printerId, receive): Promise<Link> {
    const device = await deviceOf(printerId);
    const release = await lock(`tagstock-printer-${printerId}`);
    try {
      const link = await device.open(receive);
      return { write: link.write, close: () => link.close().finally(release) };
    } catch (error) {
      release();
      throw error;
    }
  },
};
