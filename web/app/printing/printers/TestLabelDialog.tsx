import { Checkbox, HTMLSelect, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { z } from "zod";
import type { PluginClient } from "../../../common/plugin/client.ts";
import type { JobState, Printer } from "../../../common/plugin/protocol.ts";
import { FAULTS } from "../../../common/printing/failures.ts";
import { stored } from "../../core/stored.ts";
import { useLanguage } from "../../core/text.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { showSuccess } from "../../ui/feedback.tsx";
import { useForm } from "../../ui/form.ts";
import { decimalNumber } from "../numbers.ts";
import { askPlugin } from "../plugin/connection.ts";
import { rollOf } from "./model-names.ts";
import { usePrinterText } from "./text.ts";

const STOCKS = ["gap", "mark", "continuous"] as const;
const RANGES = { width: [3, 265], height: [5, 1200], gapLength: [0, 25] } as const;
type SizeKey = keyof typeof RANGES;

const lastStock = stored(
  "testLabel",
  z.object({ width: z.string(), height: z.string(), gapLength: z.string(), stock: z.string() }),
  { width: "50", height: "30", gapLength: "3", stock: "gap" },
);

/** That of the printer's roll, or else of the last test label. */
function startingStock({ profile }: Printer): ReturnType<typeof lastStock.get> {
  const last = lastStock.get();
  const roll = profile && rollOf(profile);
  if (!roll) return last;
  const stock = roll.lengthMm === null ? "continuous" : "gap";
  return { ...last, width: String(roll.widthMm), height: String(roll.lengthMm ?? 30), stock };
}

/** A test label that is held up is cancelled, so that it does not come out later in front of a job. */
async function untilDoneOrHeld(client: PluginClient, started: JobState): Promise<JobState> {
  let job = started;
  while (job.status === "printing") job = await client.waitForChange(job);
  if (job.status !== "done") await client.cancel(job.id);
  return job;
}

export function TestLabelDialog({ printer, onClose }: { printer: Printer; onClose: () => void }): ReactElement {
  const t = usePrinterText();
  const language = useLanguage();
  const read = (text: string, key: SizeKey): number | undefined => decimalNumber(text, RANGES[key][0], RANGES[key][1]);
  const form = useForm({ ...startingStock(printer), calibrate: false }, (values) => {
    const outside = (key: SizeKey): string | false =>
      read(values[key], key) === undefined && t("between", { from: RANGES[key][0], to: RANGES[key][1] });
    return { width: outside("width"), height: outside("height"), gapLength: outside("gapLength") };
  });
  const { calibrate, ...stock } = form.values;
  async function print(): Promise<void> {
    const mm = (key: SizeKey): number => read(stock[key], key) ?? 0;
    const settings = {
      widthMm: mm("width"),
      heightMm: mm("height"),
      gapMm: mm("gapLength"),
      gapType: STOCKS.find((each) => each === stock.stock),
    };
    lastStock.set(stock);
    const end = await askPlugin(async (client) =>
      untilDoneOrHeld(client, await client.printTestLabel(printer.id, settings, calibrate)),
    );
    if (end.waitingFor) throw new Error(t("testBusy"));
    if (end.status !== "done") throw new Error(FAULTS[end.fault?.code ?? "offline"][language]);
    showSuccess(t(end.reportsStatus ? "testPrinted" : "testSent"));
  }
  const sizeField = (key: SizeKey): ReactElement => (
    <Field label={t(key)} error={form.errors[key]}>
      <InputGroup autoFocus={key === "width"} inputMode="decimal" {...form.bind(key)} />
    </Field>
  );
  return (
    <FormDialog
      title={`${t("test")} · ${printer.name}`}
      submitText={t("printTest")}
      check={form.check}
      onSubmit={print}
      onClose={onClose}
    >
      <p>{t("testHelp")}</p>
      <div className="field-pair">
        {sizeField("width")}
        {sizeField("height")}
        <Field label={t("stock")}>
          <HTMLSelect fill {...form.bind("stock")} options={STOCKS.map((value) => ({ value, label: t(value) }))} />
        </Field>
        {sizeField("gapLength")}
      </div>
      <Checkbox label={t("calibrate")} checked={calibrate} onChange={() => form.set({ calibrate: !calibrate })} />
    </FormDialog>
  );
}
