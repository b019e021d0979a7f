import { HTMLSelect, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { v4 as uuid } from "uuid";
import { PRINTER_MODELS } from "../../../common/plugin/catalogue.ts";
import { useStored } from "../../core/stored.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useForm } from "../../ui/form.ts";
import { ModelFields } from "../printers/ModelFields.tsx";
import { NumberField } from "../printers/NumberField.tsx";
import { defaultName, numberIn, numberProblem } from "../printers/printer-form.ts";
import { usePrinterText } from "../printers/text.ts";
import { currentPrinter } from "../remembered.ts";
import { chooseDevice, OFFERED_WAYS, type SavedPrinter, savedPrinters, savePrinter } from "./devices.ts";
import { useDirectText } from "./text.ts";

const MODELS = PRINTER_MODELS.filter(({ language }) => language === "niimbot");

/** Without `printer` it adds one. */
export function DirectDialog({ printer, onClose }: { printer?: SavedPrinter; onClose: () => void }): ReactElement {
  const t = usePrinterText();
  const own = useDirectText();
  const [id] = useState(printer?.id ?? uuid());
  const initial = {
    name: printer?.name ?? "",
    model: printer?.model ?? "",
    roll: printer?.roll ?? "",
    way: String(printer?.way ?? OFFERED_WAYS[0]),
    offsetX: String(printer?.offsetXMm ?? 0),
    offsetY: String(printer?.offsetYMm ?? 0),
  };
  const form = useForm(initial, (values) => ({
    model: values.model === "" && t("chooseModel"),
    offsetX: numberProblem(t, "offsetX", values.offsetX),
    offsetY: numberProblem(t, "offsetY", values.offsetY),
  }));
  const { values, errors } = form;
  const way = OFFERED_WAYS.find((each) => each === values.way) ?? "serial";
  const keepsDevice = printer?.way === way;
  const otherNames = useStored(savedPrinters).printers.flatMap((other) => (other.id === id ? [] : other.name));
  const offeredName = defaultName(values.model, otherNames);
  async function save(): Promise<void> {
    const draft = {
      id,
      name: values.name.trim() || offeredName,
      way,
      model: values.model,
      roll: values.roll || null,
      offsetXMm: numberIn("offsetX", values.offsetX) ?? 0,
      offsetYMm: numberIn("offsetY", values.offsetY) ?? 0,
    };
    if (keepsDevice) return savePrinter({ ...printer, ...draft });
    if (!(await chooseDevice(draft))) throw new Error(own("noneChosen"));
    currentPrinter.set(`browser:${id}`);
  }
  return (
    <FormDialog
      title={printer ? t("edit") : own("add")}
      submitText={keepsDevice ? undefined : own("choose")}
      width={560}
      check={form.check}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="printer-fields">
        <ModelFields autoFocus models={MODELS} values={values} error={errors.model} onChange={form.set} />
        <Field label={t("name")}>
          <InputGroup maxLength={100} placeholder={offeredName} {...form.bind("name")} />
        </Field>
        <Field label={t("connection")}>
          <HTMLSelect
            fill
            {...form.bind("way")}
            options={OFFERED_WAYS.map((value) => ({ value, label: own(value) }))}
          />
        </Field>
        {printer && <NumberField name="offsetX" error={errors.offsetX} {...form.bind("offsetX")} />}
        {printer && <NumberField name="offsetY" error={errors.offsetY} {...form.bind("offsetY")} />}
      </div>
      {!keepsDevice && <p className="muted">{own("wayHelp")}</p>}
    </FormDialog>
  );
}
