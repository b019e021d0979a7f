import { Button, Tag } from "@blueprintjs/core";
import { Add } from "@blueprintjs/icons";
import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { FAULTS } from "../../../common/printing/failures.ts";
import { useStored } from "../../core/stored.ts";
import { useLanguage } from "../../core/text.ts";
import { showError } from "../../ui/feedback.tsx";
import { directClient } from "../plugin/connection.ts";
import { describeModel } from "../printers/model-names.ts";
import { PrinterRow, PrinterTable } from "../printers/PrinterTable.tsx";
import { usePrinterText } from "../printers/text.ts";
import { DirectDialog } from "./DirectDialog.tsx";
import { chooseDevice, OFFERED_WAYS, removePrinter, type SavedPrinter, savedPrinters } from "./devices.ts";
import { useDirectText } from "./text.ts";

function DirectRow({ printer, onEdit }: { printer: SavedPrinter; onEdit: () => void }): ReactElement {
  const t = usePrinterText();
  const own = useDirectText();
  const language = useLanguage();
  const { id, name, way } = printer;
  const status = useMutation({ mutationFn: () => directClient().printerStatus(id), onError: showError });
  const fault = status.data?.fault;
  async function choose(): Promise<void> {
    if (await chooseDevice(printer)) status.mutate();
  }
  async function remove(): Promise<void> {
    const jobs = await directClient().jobs();
    if (jobs.some(({ printerId }) => printerId === id)) throw new Error(t("testBusy"));
    removePrinter(id);
  }
  return (
    <PrinterRow
      name={name}
      connection={own(way)}
      model={describeModel(t, printer)}
      status={
        status.data && (
          <Tag minimal multiline intent={fault ? "danger" : "success"} htmlTitle={fault?.detail}>
            {fault ? FAULTS[fault.code][language] : t("ready")}
          </Tag>
        )
      }
      actions={[
        Boolean(fault) && { text: own("choose"), onClick: () => choose().catch(showError) },
        { text: t("askStatus"), onClick: () => status.mutate(), loading: status.isPending },
        { text: t("setUp"), onClick: onEdit },
      ]}
      onRemove={remove}
    />
  );
}

export function DirectPrinters(): ReactElement {
  const own = useDirectText();
  const { printers } = useStored(savedPrinters);
  const [dialog, setDialog] = useState<{ printer?: SavedPrinter }>();
  const isOffered = OFFERED_WAYS.length > 0;
  return (
    <section className="panel stack" aria-label={own("title")}>
      <div className="row">
        <h2 className="print-heading grow">{own("title")}</h2>
        {isOffered && <Button icon={<Add />} text={own("add")} onClick={() => setDialog({})} />}
      </div>
      {printers.length === 0 ? (
        <div className="muted">{own(isOffered ? "help" : "needsHttps")}</div>
      ) : (
        <PrinterTable>
          {printers.map((printer) => (
            <DirectRow key={printer.id} printer={printer} onEdit={() => setDialog({ printer })} />
          ))}
        </PrinterTable>
      )}
      {dialog && <DirectDialog printer={dialog.printer} onClose={() => setDialog(undefined)} />}
    </section>
  );
}
