// The print page's choices that outlast a change of assets or template.

import { useEffect, useState } from "react";
import { useLocation } from "react-router-dom";
import { MINUTE } from "../../../common/calendar.ts";
import { today, wallTimeNow } from "../../core/clock.ts";
import { session } from "../../core/session.ts";
import { useStored } from "../../core/stored.ts";
import { useLanguage } from "../../core/text.ts";
import { type Form, useForm } from "../../ui/form.ts";
import { type PrinterChoice, usePrinterChoices } from "../plugin/choices.ts";
import { currentPrinter } from "../remembered.ts";
import { fileTargetOf } from "./file-target.ts";

export const MAX_COPIES = 999;

const DEFAULTS = { dpi: "203", copies: "1", byQuantity: false, skipMarked: false, decode: false, writesTags: true };

/** What was chosen and not yet printed. It comes back only for the same assets, as after a visit to the printers. */
let unprinted: { address: string; values: typeof DEFAULTS } | undefined;

export function forgetOptions(): void {
  unprinted = undefined;
}

session.subscribe(() => {
  if (!session.get()) forgetOptions();
});

export interface Options {
  /** Undefined while they are being looked for. */
  readonly printers: readonly PrinterChoice[] | undefined;
  readonly printer: PrinterChoice | undefined;
  /** Whether assets' labels also write their RFID tags. */
  readonly writesTags: boolean;
  readonly dpi: number;
  readonly now: string;
  readonly form: Form<typeof DEFAULTS>;
}

/** The time that the labels show. It is fixed so that they print as previewed, and renewed when the day changes. */
function useLabelTime(): string {
  const [now, setNow] = useState(wallTimeNow);
  useEffect(() => {
    const timer = setInterval(() => setNow((old) => (old.startsWith(today()) ? old : wallTimeNow())), MINUTE);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function useOptions(): Options {
  const printers = usePrinterChoices();
  const remembered = useStored(currentPrinter);
  const fileTarget = fileTargetOf(remembered, useLanguage());
  const printer = fileTarget ?? printers?.find(({ value }) => value === remembered) ?? printers?.[0];
  const address = useLocation().search;
  const form = useForm(unprinted?.address === address ? unprinted.values : DEFAULTS);
  const { values } = form;
  useEffect(() => {
    unprinted = { address, values };
  }, [address, values]);
  const writesTags = Boolean(printer?.profile?.rfid) && values.writesTags;
  return { printers, printer, writesTags, dpi: printer?.dpi ?? Number(form.values.dpi), now: useLabelTime(), form };
}
