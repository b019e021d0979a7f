// The part of the printers' page in which they are shared.
import { Button, HTMLSelect, InputGroup } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { useNavigate } from "react-router-dom";
import { sharePrinter, stationVia } from "../../../common/printing/sharing/api.ts";
import { write } from "../../core/queries.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useForm } from "../../ui/form.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { type PrinterChoice, usePrinterChoices } from "../plugin/choices.ts";
import { PrinterCards } from "./PrinterCards.tsx";
import { isOwnPrinter, STATION_PATH, useSharedPrinters } from "./shared-printers.ts";
import { useSharingText } from "./text.ts";

const MOST_NAME_CHARACTERS = 100;

function ShareDialog({ choices, onClose }: { choices: readonly PrinterChoice[]; onClose: () => void }): ReactElement {
  const t = useSharingText();
  const navigate = useNavigate();
  const form = useForm({ printer: "", name: "" });
  const chosen = choices.find(({ value }) => value === form.values.printer) ?? choices[0];
  const usualName = chosen?.printerName.slice(0, MOST_NAME_CHARACTERS) ?? "";
  async function share(): Promise<void> {
    if (!chosen?.profile) return;
    const { via, printerId, profile } = chosen;
    const name = form.values.name.trim() || usualName;
    await write(sharePrinter, { name, via: stationVia.parse(via), printerId, profile });
    await navigate(STATION_PATH);
  }
  return (
    <FormDialog title={t("share")} submitText={t("shareAndOpen")} onSubmit={share} onClose={onClose}>
      <Field label={t("printer")}>
        <HTMLSelect
          fill
          {...form.bind("printer")}
          value={chosen?.value}
          options={choices.map(({ value, printerName }) => ({ value, label: printerName }))}
        />
      </Field>
      <Field label={t("name")} help={t("nameHelp")}>
        <InputGroup autoFocus maxLength={MOST_NAME_CHARACTERS} placeholder={usualName} {...form.bind("name")} />
      </Field>
      <p>{t("shareHelp")}</p>
    </FormDialog>
  );
}

/** Nothing until there is a printer to share, or one that is shared. */
export function SharedPrinters(): ReactNode {
  const t = useSharingText();
  const query = useSharedPrinters();
  const [isSharing, setSharing] = useState(false);
  const printers = query.data?.printers ?? [];
  const isSharedAlready = (choice: PrinterChoice): boolean =>
    printers.some((printer) => printer.isShared && isOwnPrinter(printer, choice));
  const choices = usePrinterChoices() ?? [];
  const shareable = choices.filter((choice) => choice.profile && choice.via !== "shared" && !isSharedAlready(choice));
  if (printers.length === 0 && shareable.length === 0) return null;
  return (
    <section className="stack" aria-label={t("title")}>
      <div className="row">
        <h2 className="print-heading grow shared-title">{t("title")}</h2>
        {printers.some(({ own }) => own) && <LinkButton to={STATION_PATH} text={t("openStation")} />}
        {shareable.length > 0 && <Button text={t("share")} onClick={() => setSharing(true)} />}
      </div>
      <Loaded query={query}>
        {() => (printers.length > 0 ? <PrinterCards printers={printers} /> : <div className="muted">{t("none")}</div>)}
      </Loaded>
      {isSharing && <ShareDialog choices={shareable} onClose={() => setSharing(false)} />}
    </section>
  );
}
