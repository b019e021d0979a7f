/** The vendor's printers: listing one, setting it up, and giving it a finished bitmap. */
import { toBase64 } from "@exodus/bytes/base64.js";
import { encodePng } from "../labels/export.ts";
import { hasInkOutside } from "../plugin/head.ts";
import { DEFAULT_PROFILE, type JobRequest, type LabelBitmap, PluginError, type Printer } from "../plugin/protocol.ts";
import { VendorRefusal, type VendorWire } from "./wire.ts";

const VENDOR_PRINTER_PREFIX = "vendor:";

const GAP_TYPES = { continuous: 0, hole: 1, gap: 2, mark: 3, clearMark: 4, printer: undefined };
/** Printers on HID without their driver, which the plugin lists and cannot print to. */
const DRIVERLESS = 7;

interface Entry {
  name?: string;
  printerName?: string;
  type?: number;
  deviceDPI?: number;
  deviceWidth?: number;
}

const nameOf = (id: string): string => id.slice(VENDOR_PRINTER_PREFIX.length);

/** Opens the printer, and answers with its resolution and, if known, the dots across its head. */
export async function openPrinter(wire: VendorWire, id: string): Promise<{ dpi: number; head?: number }> {
  await wire.call("OpenPrinter", { name: nameOf(id) });
  const answer = await wire.call<(Entry & { dpiX?: number }) | null>("GetPrinterDPI");
  return { dpi: answer?.dpiX || answer?.deviceDPI || DEFAULT_PROFILE.dpi, head: answer?.deviceWidth };
}

export async function closePrinter(wire: VendorWire): Promise<void> {
  // Closing fails if the printer has gone, and then nothing is left to close.
  await wire.call("ClosePrinter").catch(() => {});
}

/** By name, because a printer may be listed once for each network interface. */
async function listEntries(wire: VendorWire): Promise<Map<string | undefined, Entry>> {
  const only = { onlyOnline: true, onlyLocal: true, onlySupported: true };
  const answer = await wire.call<{ printers?: Entry[] } | null>("GetPrinters", only).catch((error: unknown) => {
    // With no printer attached, it may refuse rather than list none.
    if (error instanceof VendorRefusal) return null;
    throw error;
  });
  return new Map((answer?.printers ?? []).map((entry) => [entry.name ?? entry.printerName, entry]));
}

export async function listPrinters(wire: VendorWire): Promise<Printer[]> {
  const printers: Printer[] = [];
  for (const [name, entry] of await listEntries(wire)) {
    if (!name || entry.type === DRIVERLESS) continue;
    const id = VENDOR_PRINTER_PREFIX + name;
    let { deviceDPI: dpi, deviceWidth: head } = entry;
    if (!dpi || !head) {
      // If it does not open now, a job checks the resolution again before its first label.
      const opened = await openPrinter(wire, id).catch(() => undefined);
      dpi ||= opened?.dpi ?? DEFAULT_PROFILE.dpi;
      head ||= opened?.head;
      await closePrinter(wire);
    }
    const headWidthMm = head ? head / (dpi === 203 ? 8 : dpi / 25.4) : null;
    const profile = { ...DEFAULT_PROFILE, dpi, headWidthMm, readStatus: false };
    printers.push({ id, name, connection: { kind: "vendor" }, profile, configured: true });
  }
  return printers;
}

/** Opens and sets up a job's printer; answers with the dots across its head, if known. */
export async function preparePrinter(
  wire: VendorWire,
  { printerId, settings }: JobRequest,
): Promise<number | undefined> {
  const { dpi, head } = await openPrinter(wire, printerId);
  if (dpi !== settings.dpi) {
    throw new PluginError("wrong-resolution", `${nameOf(printerId)} prints at ${dpi} dpi, not ${settings.dpi}`);
  }
  const values = [GAP_TYPES[settings.gapType ?? "printer"], settings.darkness, settings.speed];
  for (const [at, value] of values.entries()) {
    if (typeof value === "number") await wire.call("SetParam", { id: at + 1, value });
  }
  // Some versions give the head's width only in their list.
  return head || (await listEntries(wire)).get(nameOf(printerId))?.deviceWidth || undefined;
}

/** The label as the plugin takes it. The plugin centres it on the head, and would cut what hangs over in silence. */
export async function pictureOf(label: LabelBitmap, dpi: number, head = label.width): Promise<string> {
  if (hasInkOutside(head, label)) {
    throw new PluginError("label-too-wide", `The label has ink outside the ${head} dots that the head can print`);
  }
  const png = await encodePng(label, dpi, { bitDepth: 8 });
  return `data:image/png;base64,${toBase64(png)}`;
}

/** With no size it is not scaled, and a cut at 128 leaves black and white as they are. */
export async function printPicture(wire: VendorWire, job: JobRequest, picture: string, copies: number): Promise<void> {
  // A name that starts with #!# would ask for a preview, and print nothing.
  const jobName =
    job.name
      .replace(/^(#!#)+/, "")
      .slice(0, 60)
      .replace(/\p{Surrogate}/gu, "") || "Tagstock";
  const printerName = nameOf(job.printerId);
  await wire.call(
    "PrintImageD",
    { printerName, threshold: 128, orientation: 0, scaleUnit: 1, copies, jobName },
    picture,
  );
}
