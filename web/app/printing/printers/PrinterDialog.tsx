import { Checkbox, HTMLSelect, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { findModel, PRINTER_MODELS, profileFor } from "../../../common/plugin/catalogue.ts";
import { PRINTER_LANGUAGES, type Printer } from "../../../common/plugin/protocol.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { type Form, useForm } from "../../ui/form.ts";
import { resolutionOptions } from "../numbers.ts";
import { askPlugin, refreshPlugin } from "../plugin/connection.ts";
import { currentPrinter } from "../remembered.ts";
import { ModelFields } from "./ModelFields.tsx";
import { NumberField } from "./NumberField.tsx";
import {
  abilitiesOf,
  defaultName,
  draftOf,
  type Kind,
  NIIMBOT_BAUD,
  type NumberKey,
  OTHER_MODEL,
  PLACE_NAMES,
  problemsOf,
  profileOf,
  type Values,
  valuesOf,
} from "./printer-form.ts";
import { LANGUAGE_NAMES, usePrinterText } from "./text.ts";

interface Part {
  form: Form<Values>;
}

function numberField(
  form: Form<Values>,
  name: NumberKey,
  more?: { help?: string; placeholder?: string },
): ReactElement {
  return <NumberField name={name} error={form.errors[name]} {...form.bind(name)} {...more} />;
}

function checkbox(form: Form<Values>, name: "rfid" | "readStatus" | "invert", label: string): ReactElement {
  return (
    <Checkbox label={label} checked={form.values[name]} onChange={() => form.set({ [name]: !form.values[name] })} />
  );
}

/** What the list would have said of a model that is not in it. */
function OtherModelFields({ form }: Part): ReactElement {
  const t = usePrinterText();
  const languages = PRINTER_LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }));
  return (
    <div className="printer-fields">
      <Field label={t("language")} help={t("languageHelp")}>
        <HTMLSelect fill {...form.bind("language")} options={languages} />
      </Field>
      <div className="field-pair">
        <Field label={t("resolution")}>
          <HTMLSelect fill {...form.bind("dpi")} options={resolutionOptions(Number(form.values.dpi))} />
        </Field>
        {numberField(form, "headWidth", { placeholder: t("noLimit") })}
      </div>
    </div>
  );
}

function StockFields({ form }: Part): ReactElement {
  const t = usePrinterText();
  const { finishings, takesSeveralAcross, mayWriteTags } = abilitiesOf(form.values);
  const { finishing, across, rfid } = profileOf(form.values);
  return (
    <>
      <div className="printer-fields">
        {finishings.length > 1 && (
          <Field label={t("finishing")}>
            <HTMLSelect
              fill
              {...form.bind("finishing")}
              value={finishing}
              options={finishings.map((value) => ({ value, label: t(`finishing-${value}`) }))}
            />
          </Field>
        )}
        {takesSeveralAcross && !rfid && (
          <div className="field-pair">
            {numberField(form, "across")}
            {across > 1 && numberField(form, "gutter")}
          </div>
        )}
      </div>
      {mayWriteTags && checkbox(form, "rfid", t("rfid"))}
    </>
  );
}

/** Folded, unless one of them is in use or wrong. */
function MoreFields({ form }: Part): ReactElement {
  const t = usePrinterText();
  const { language, rfid, offsetXMm, offsetYMm, invert, readStatus } = profileOf(form.values);
  const [isOpen, setOpen] = useState(offsetXMm !== 0 || offsetYMm !== 0 || invert || !readStatus);
  const { offsetX, offsetY, portion } = form.errors;
  const lengths = [12, 8].map((value) => ({ value, label: t("bytes", { bytes: value }) }));
  return (
    <details
      className="printer-more"
      open={isOpen || Boolean(offsetX || offsetY || portion)}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>{t("more")}</summary>
      <div className="printer-fields">
        <div className="field-pair">
          {numberField(form, "offsetX")}
          {numberField(form, "offsetY")}
        </div>
        {numberField(form, "portion", { help: t("portionHelp") })}
        {rfid && (
          <Field label={t("tidBytes")} help={t("tidHelp")}>
            <HTMLSelect fill {...form.bind("tidBytes")} options={lengths} />
          </Field>
        )}
      </div>
      {!rfid && language !== "niimbot" && checkbox(form, "readStatus", t("readStatus"))}
      {language === "tspl" && checkbox(form, "invert", t("invert"))}
    </details>
  );
}

interface PrinterDialogProps {
  /** Undefined adds one. */
  printer: Printer | undefined;
  /** All that the plugin has. */
  printers: readonly Printer[];
  /** The plugin's. */
  platform: string;
  onClose: () => void;
}

export function PrinterDialog({ printer, printers, platform, onClose }: PrinterDialogProps): ReactElement {
  const t = usePrinterText();
  const form = useForm(valuesOf(printer), (values) => problemsOf(t, values));
  const { values, errors } = form;
  const kind = values.kind as Kind;
  const otherNames = printers.filter(({ id }) => id !== printer?.id).map(({ name }) => name);
  const offeredName = defaultName(values.model, otherNames);
  const kinds: Kind[] = platform.startsWith("windows")
    ? ["tcp", "windows", "serial"]
    : ["tcp", "cups", "device", "serial"];
  /** Another model brings its own usual settings. */
  function choose(choice: Pick<Values, "model" | "roll">): void {
    form.set(choice);
    const model = findModel(choice.model);
    if (!model || choice.model === values.model) return;
    const { finishing, rfid } = profileFor(model);
    form.set({ finishing, rfid });
    if (model.language === "niimbot") form.set({ kind: values.place ? kind : "serial", baud: String(NIIMBOT_BAUD) });
  }
  async function save(): Promise<void> {
    const draft = draftOf({ ...values, name: values.name.trim() || offeredName });
    const { id } = await askPlugin((client) => client.savePrinter({ id: printer?.id, ...draft }));
    if (!printer?.configured) currentPrinter.set(`plugin:${id}`);
    await refreshPlugin();
  }
  return (
    <FormDialog title={t(printer ? "edit" : "add")} width={660} check={form.check} onSubmit={save} onClose={onClose}>
      <div className="printer-fields">
        <ModelFields
          autoFocus
          models={PRINTER_MODELS}
          withOther
          values={values}
          error={errors.model}
          onChange={choose}
        />
      </div>
      {values.model === OTHER_MODEL && <OtherModelFields form={form} />}
      <div className="printer-fields">
        <Field label={t("name")} required={values.model === OTHER_MODEL} error={errors.name}>
          <InputGroup maxLength={100} placeholder={offeredName} {...form.bind("name")} />
        </Field>
        <Field label={t("connection")} error={errors.kind}>
          <HTMLSelect fill {...form.bind("kind")} options={kinds.map((value) => ({ value, label: t(value) }))} />
        </Field>
        <Field label={t(PLACE_NAMES[kind])} required error={errors.place}>
          <InputGroup {...form.bind("place")} />
        </Field>
        {kind === "tcp" && numberField(form, "port")}
        {kind === "serial" && numberField(form, "baud")}
      </div>
      {values.model !== "" && <StockFields form={form} />}
      <MoreFields form={form} />
    </FormDialog>
  );
}
