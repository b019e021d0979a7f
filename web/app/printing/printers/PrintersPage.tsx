import "../printing.css";
import { Button, type Intent, Tag } from "@blueprintjs/core";
import { Add, Refresh } from "@blueprintjs/icons";
import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import type {
  Connection,
  PluginInfo,
  Printer,
  PrinterProfile,
  PrinterStatus,
} from "../../../common/plugin/protocol.ts";
import { FAULTS } from "../../../common/printing/failures.ts";
import { useLanguage } from "../../core/text.ts";
import { confirm, showError } from "../../ui/feedback.tsx";
import { ListTable } from "../../ui/ListTable.tsx";
import { Loaded, Loading } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { useCommonText } from "../../ui/text.ts";
import { DirectPrinters } from "../direct/DirectPrinters.tsx";
import { askPlugin, refreshPlugin, useDetection, usePluginPrinters } from "../plugin/connection.ts";
import { PluginNotice, VendorNotice } from "../plugin/PluginNotice.tsx";
import { refreshVendor, useVendorDetection, useVendorPrinters } from "../plugin/vendor.ts";
import { SharedPrinters } from "../sharing/SharedPrinters.tsx";
import { Downloads } from "./Downloads.tsx";
import { describeModel } from "./model-names.ts";
import { PrinterDialog } from "./PrinterDialog.tsx";
import { placeOf } from "./printer-form.ts";
import { Queue } from "./Queue.tsx";
import { TestLabelDialog } from "./TestLabelDialog.tsx";
import { LANGUAGE_NAMES, type PrinterText, usePrinterText } from "./text.ts";

interface CheckResultProps {
  status: PrinterStatus;
  profile: PrinterProfile;
  connection: Connection;
}

function CheckResult({ status, profile, connection }: CheckResultProps): ReactElement {
  const t = usePrinterText();
  const language = useLanguage();
  const { fault, reportsStatus, answersIn } = status;
  const own = LANGUAGE_NAMES[profile.language];
  const wasAsked = profile.readStatus && connection.kind !== "cups" && connection.kind !== "windows";
  const tag = (intent: Intent, text: string): ReactElement => (
    <Tag minimal multiline intent={intent} htmlTitle={fault?.detail}>
      {text}
    </Tag>
  );
  if (fault) return tag("danger", FAULTS[fault.code][language]);
  if (reportsStatus) return tag("success", t("ready"));
  if (answersIn) {
    return tag(
      "danger",
      t(profile.model ? "otherModelAnswers" : "wrongLanguage", { own, other: LANGUAGE_NAMES[answersIn] }),
    );
  }
  return wasAsked ? tag("warning", t(profile.model ? "silentModel" : "silent", { own })) : tag("none", t("noStatus"));
}

function describeProfile(t: PrinterText, profile: PrinterProfile): string {
  const { language, dpi, across, finishing, rfid } = profile;
  const facts = [
    describeModel(t, profile) || `${LANGUAGE_NAMES[language]} · ${dpi} dpi`,
    across > 1 && t("acrossCount", { across }),
    finishing !== "printer" && t(`finishing-${finishing}`),
    rfid && "RFID",
  ];
  return facts.filter(Boolean).join(" · ");
}

function PrinterRow({
  printer,
  onEdit,
  onTest,
}: {
  printer: Printer;
  onEdit: () => void;
  onTest: () => void;
}): ReactElement | null {
  const t = usePrinterText();
  const common = useCommonText();
  const { id, name, connection, profile, configured } = printer;
  // Only on request: asking opens a connection, and most printers take one at a time.
  const status = useMutation({ mutationFn: () => askPlugin((client) => client.printerStatus(id)), onError: showError });
  if (!profile || connection.kind === "file" || connection.kind === "vendor" || connection.kind === "browser")
    return null;
  async function remove(): Promise<void> {
    if (!(await confirm({ message: t("removeAsk", { name }), action: common("delete") }))) return;
    await askPlugin((client) => client.removePrinter(id));
    await refreshPlugin();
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
      <td>
        {t(connection.kind)}{" "}
        <span className="muted">
          {placeOf(connection)}
          {connection.kind === "tcp" && `:${connection.port}`}
        </span>
      </td>
      <td>{configured && describeProfile(t, profile)}</td>
      <td aria-live="polite">
        {!configured && <Tag minimal>{t("notSetUp")}</Tag>}
        {status.data && <CheckResult status={status.data} profile={profile} connection={connection} />}
      </td>
      <td>
        <div className="row">
          {configured && button(t("askStatus"), () => status.mutate(), status.isPending)}
          {configured && button(t("test"), onTest)}
          {button(t("setUp"), onEdit)}
          {configured && button(common("delete"), () => remove().catch(showError))}
        </div>
      </td>
    </tr>
  );
}

function Printers({ info, printers }: { info: PluginInfo; printers: readonly Printer[] }): ReactElement {
  const t = usePrinterText();
  const common = useCommonText();
  const [dialog, setDialog] = useState<{ edit?: Printer; test?: Printer }>();
  const close = (): void => setDialog(undefined);
  const real = printers.filter(({ profile }) => profile);
  return (
    <>
      <section className="panel stack" aria-label={t("here")}>
        <div className="row">
          <h2 className="print-heading">{t("here")}</h2>
          <span className="muted grow">{t("pluginVersion", { version: info.version })}</span>
          <Button icon={<Refresh />} text={t("lookAgain")} onClick={refreshPlugin} />
          <Button intent="primary" icon={<Add />} text={t("add")} onClick={() => setDialog({})} />
        </div>
        {real.length === 0 ? (
          <div className="muted">{t("none")}</div>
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
              {real.map((printer) => (
                <PrinterRow
                  key={JSON.stringify(printer)}
                  printer={printer}
                  onEdit={() => setDialog({ edit: printer })}
                  onTest={() => setDialog({ test: printer })}
                />
              ))}
            </tbody>
          </ListTable>
        )}
      </section>
      <Queue printers={printers} />
      {dialog?.test && <TestLabelDialog printer={dialog.test} onClose={close} />}
      {dialog && !dialog.test && (
        <PrinterDialog printer={dialog.edit} printers={printers} platform={info.platform} onClose={close} />
      )}
    </>
  );
}

/** That plugin keeps their settings itself. */
function VendorPrinters(): ReactElement {
  const t = usePrinterText();
  const query = useVendorPrinters();
  return (
    <section className="panel stack" aria-label={t("vendor")}>
      <div className="row">
        <h2 className="print-heading grow">{t("vendor")}</h2>
        <Button icon={<Refresh />} text={t("lookAgain")} onClick={refreshVendor} />
      </div>
      <Loaded query={query}>
        {(printers) =>
          printers.length === 0 ? (
            <div className="muted">{t("vendorNone")}</div>
          ) : (
            printers.map(({ id, name, profile }) => (
              <div key={id}>
                {name} <span className="muted">{profile?.dpi} dpi</span>
              </div>
            ))
          )
        }
      </Loaded>
    </section>
  );
}

export default function PrintersPage(): ReactElement {
  const t = usePrinterText();
  const detection = useDetection();
  const vendor = useVendorDetection();
  const printers = usePluginPrinters();
  return (
    <Page title={t("title")}>
      {!detection && <Loading />}
      <PluginNotice withDownload={false} />
      {detection?.state === "ready" && (
        <Loaded query={printers}>{(list) => <Printers info={detection.info} printers={list} />}</Loaded>
      )}
      <VendorNotice />
      {vendor?.state === "ready" && <VendorPrinters />}
      <DirectPrinters />
      <SharedPrinters />
      <Downloads />
    </Page>
  );
}
