import { Button, Tag } from "@blueprintjs/core";
import { Add } from "@blueprintjs/icons";
import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { FAULTS } from "../../../common/printing/failures.ts";
import { useStored } from "../../core/stored.ts";
import { useLanguage } from "../../core/text.ts";
import { confirm, showError } from "../../ui/feedback.tsx";
import { ListTable } from "../../ui/ListTable.tsx";
import { useCommonText } from "../../ui/text.ts";
import { directClient } from "../plugin/connection.ts";
import { describeModel } from "../printers/model-names.ts";
import { usePrinterText } from "../printers/text.ts";
import { DirectDialog } from "./DirectDialog.tsx";
import { chooseDevice, OFFERED_WAYS, removePrinter, type SavedPrinter, savedPrinters } from "./devices.ts";
import { useDirectText } from "./text.ts";

function PrinterRow({ printer, onEdit }: { printer: SavedPrinter; onEdit: () => void }): ReactElement {
  const t = usePrinterText();
  const own = useDirectText();
  const common = useCommonText();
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
    if (await confirm({ message: t("removeAsk", { name }), action: common("delete") })) removePrinter(id);
  }
  const button = (action: string, onClick: () => void, loading = false): ReactElement => (
    <Button
      size="small"
      text={action}
      aria-label={t("actionOn", { action, name })}
      loading={loading}
      onClick={onClick}
    />
  );
  return (
    <tr>
      <td>{name}</td>
      <td>{own(way)}</td>
      <td>{describeModel(t, printer)}</td>
      <td aria-live="polite">
        {status.data && (
          <Tag minimal multiline intent={fault ? "danger" : "success"} htmlTitle={fault?.detail}>
            {fault ? FAULTS[fault.code][language] : t("ready")}
          </Tag>
        )}
      </td>
      <td>
        <div className="row">
          {fault && button(own("choose"), () => choose().catch(showError))}
          {button(t("askStatus"), () => status.mutate(), status.isPending)}
          {button(t("setUp"), onEdit)}
          {button(common("delete"), () => remove().catch(showError))}
        </div>
      </td>
    </tr>
  );
}

export function DirectPrinters(): ReactElement {
  const t = usePrinterText();
  const own = useDirectText();
  const common = useCommonText();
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
        <ListTable className="printer-table">
          <thead>
            <tr>
              {[t("name"), t("connection"), t("model"), t("status")].map((title) => (
                <th key={title}>{title}</th>
              ))}
              <th className="number">{common("actions")}</th>
            </tr>
          </thead>
          <tbody>
            {printers.map((printer) => (
              <PrinterRow key={printer.id} printer={printer} onEdit={() => setDialog({ printer })} />
            ))}
          </tbody>
        </ListTable>
      )}
      {dialog && <DirectDialog printer={dialog.printer} onClose={() => setDialog(undefined)} />}
    </section>
  );
}
