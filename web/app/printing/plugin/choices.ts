import { fill, type Language } from "../../../common/language.ts";
import type { Printer, PrinterProfile } from "../../../common/plugin/protocol.ts";
import type { Destination } from "../../../common/printing/api.ts";
import type { SharedPrinter } from "../../../common/printing/sharing/api.ts";
import { useStored } from "../../core/stored.ts";
import { useLanguage } from "../../core/text.ts";
import { savedPrinters, setupsOf } from "../direct/devices.ts";
import { isOwnPrinter, useSharedPrinters } from "../sharing/shared-printers.ts";
import { useDetection, usePluginPrinters } from "./connection.ts";
import { useVendorDetection, useVendorPrinters } from "./vendor.ts";

const FILE_PRINTER = { zh: "保存为 PDF", en: "Save as PDF" };
const SHARED_PRINTER = { zh: "{{name}}（共享）", en: "{{name}} (shared)" };

export interface PrinterChoice extends Destination {
  readonly value: string;
  /** Null for the file printer. */
  readonly profile: PrinterProfile | null;
  /** Undefined for the file printer, which takes any. */
  readonly dpi?: number;
  readonly offsetXMm?: number;
  readonly offsetYMm?: number;
}

export function choiceOf(destination: Destination, profile: PrinterProfile | null): PrinterChoice {
  return {
    ...destination,
    value: `${destination.via}:${destination.printerId}`,
    profile,
    dpi: profile?.dpi,
    offsetXMm: profile?.offsetXMm,
    offsetYMm: profile?.offsetYMm,
  };
}

/** The colleagues' printers and the server's. The user's own are left out on the computer that has them. */
function sharedChoices(
  printers: readonly SharedPrinter[],
  local: readonly PrinterChoice[],
  language: Language,
): PrinterChoice[] {
  return printers
    .filter((printer) => printer.isShared && !local.some((choice) => isOwnPrinter(printer, choice)))
    .map(({ id, name, profile }) => {
      const printerName = fill(SHARED_PRINTER, language, { name });
      return choiceOf({ via: "shared", printerId: String(id), printerName }, profile);
    });
}

/** The printers that can take a job: this computer's, the shared ones, the file. Undefined while they are looked for. */
export function usePrinterChoices(): PrinterChoice[] | undefined {
  const language = useLanguage();
  const detections = [useDetection(), useVendorDetection()];
  const ours = usePluginPrinters();
  const theirs = useVendorPrinters();
  const direct = setupsOf(useStored(savedPrinters).printers).map(({ id, name, profile }) =>
    choiceOf({ via: "browser", printerId: id, printerName: name }, profile),
  );
  const shared = useSharedPrinters();
  if (detections.includes(undefined) || ours.isLoading || theirs.isLoading || shared.isLoading) return undefined;
  const choices = (via: Destination["via"], printers: readonly Printer[] = []): PrinterChoice[] =>
    printers
      .filter(({ configured }) => configured)
      .map(({ id, name, profile }) =>
        choiceOf({ via, printerId: id, printerName: profile ? name : FILE_PRINTER[language] }, profile),
      );
  const local = [...choices("plugin", ours.data), ...choices("vendor", theirs.data), ...direct];
  const all = [...local, ...sharedChoices(shared.data?.printers ?? [], local, language)];
  return all.sort((a, b) => Number(a.dpi === undefined) - Number(b.dpi === undefined));
}
