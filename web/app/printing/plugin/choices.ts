import type { Printer } from "../../../common/plugin/protocol.ts";
import type { Destination } from "../../../common/printing/api.ts";
import { useLanguage } from "../../core/text.ts";
import { useDetection, usePluginPrinters } from "./connection.ts";
import { useVendorDetection, useVendorPrinters } from "./vendor.ts";

const FILE_PRINTER = { zh: "保存为 PDF", en: "Save as PDF" };

export interface PrinterChoice extends Destination {
  readonly value: string;
  /** Undefined for the file printer, which takes any. */
  readonly dpi?: number;
  readonly headWidthMm?: number;
  readonly offsetXMm?: number;
  readonly offsetYMm?: number;
}

/** The printers of both plugins that can take a job, real ones first. Undefined while they are being looked for. */
export function usePrinterChoices(): PrinterChoice[] | undefined {
  const language = useLanguage();
  const detections = [useDetection(), useVendorDetection()];
  const ours = usePluginPrinters();
  const theirs = useVendorPrinters();
  if (detections.includes(undefined) || ours.isLoading || theirs.isLoading) return undefined;
  const choices = (via: Destination["via"], printers: readonly Printer[] = []): PrinterChoice[] =>
    printers
      .filter(({ configured }) => configured)
      .map(({ id, name, profile }) => ({
        value: `${via}:${id}`,
        via,
        printerId: id,
        printerName: profile ? name : FILE_PRINTER[language],
        dpi: profile?.dpi,
        headWidthMm: profile?.headWidthMm ?? undefined,
        offsetXMm: profile?.offsetXMm,
        offsetYMm: profile?.offsetYMm,
      }));
  const all = [...choices("plugin", ours.data), ...choices("vendor", theirs.data)];
  return all.sort((a, b) => Number(a.dpi === undefined) - Number(b.dpi === undefined));
}
