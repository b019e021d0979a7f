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
import { showError } from "../../ui/feedback.tsx";
import { Loaded, Loading } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { DirectPrinters } from "../direct/DirectPrinters.tsx";
import { OFFERED_WAYS } from "../direct/devices.ts";
import {
  askPlugin,
  refreshPlugin,
  useDetection,
  useIsPluginlessPhone,
  usePluginPrinters,
} from "../plugin/connection.ts";
import { PluginNotice, VendorNotice } from "../plugin/PluginNotice.tsx";
import { refreshVendor, useVendorDetection, useVendorPrinters } from "../plugin/vendor.ts";
import { PhoneNotice } from "../sharing/PhoneNotice.tsx";
import { SharedPrinters } from "../sharing/SharedPrinters.tsx";
import { Downloads } from "./Downloads.tsx";
import { describeModel } from "./model-names.ts";
import { PrinterDialog } from "./PrinterDialog.tsx";
import { PrinterRow, PrinterTable } from "./PrinterTable.tsx";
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

function PluginRow({
  printer,
  onEdit,
  onTest,
}: {
  printer: Printer;
  onEdit: () => void;
  onTest: () => void;
}): ReactElement | null {
  const t = usePrinterText();
  const { id, name, connection, profile, configured } = printer;
  // Only on request: asking opens a connection, and most printers take one at a time.
  const status = useMutation({ mutationFn: () => askPlugin((client) => client.printerStatus(id)), onError: showError });
  if (!profile || connection.kind === "file" || connection.kind === "vendor" || connection.kind === "browser")
    return null;
  async function remove(): Promise<void> {
    await askPlugin((client) => client.removePrinter(id));
    await refreshPlugin();
  }
  const port = connection.kind === "tcp" ? `:${connection.port}` : "";
  return (
    <PrinterRow
      name={name}
      connection={
        <>
          {t(connection.kind)} <span className="muted">{placeOf(connection) + port}</span>
        </>
      }
      model={configured && describeProfile(t, profile)}
      status={
        <>
          {!configured && <Tag minimal>{t("notSetUp")}</Tag>}
          {status.data && <CheckResult status={status.data} profile={profile} connection={connection} />}
        </>
      }
      actions={[
        configured && { text: t("askStatus"), onClick: () => status.mutate(), loading: status.isPending },
        configured && { text: t("test"), onClick: onTest },
        { text: t("setUp"), onClick: onEdit },
      ]}
      onRemove={configured ? remove : undefined}
    />
  );
}

function Printers({ info, printers }: { info: PluginInfo; printers: readonly Printer[] }): ReactElement {
  const t = usePrinterText();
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
          <PrinterTable>
            {real.map((printer) => (
              <PluginRow
                key={JSON.stringify(printer)}
                printer={printer}
                onEdit={() => setDialog({ edit: printer })}
                onTest={() => setDialog({ test: printer })}
              />
            ))}
          </PrinterTable>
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
  const isPhone = useIsPluginlessPhone();
  // A computer's narrow window looks like a phone, so the plugin stays within reach.
  if (isPhone && vendor?.state !== "ready") {
    return (
      <Page title={t("title")}>
        <PhoneNotice />
        <SharedPrinters />
        {OFFERED_WAYS.length > 0 && <DirectPrinters />}
        <details className="printer-more">
          <summary>{t("onComputer")}</summary>
          <div className="stack">
            <PluginNotice withDownload={false} />
            <VendorNotice />
            <Downloads />
          </div>
        </details>
      </Page>
    );
  }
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
