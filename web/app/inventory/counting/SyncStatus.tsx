import { Button, Callout, Tag } from "@blueprintjs/core";
import { useLiveQuery } from "dexie-react-hooks";
import { type ReactElement, useEffect, useState } from "react";
import { Link } from "react-router-dom";
import { isOpen } from "../../../common/inventory/model.ts";
import { download } from "../../core/files.ts";
import type { CounterState } from "./counter.ts";
import { canWorkOffline, keepPage } from "./offline.ts";
import { waitingScans } from "./store.ts";
import { useText } from "./text.ts";

/** Whether the scans are safe, and what stands in the way. */
export function SyncStatus({ orderKey: key, state }: { orderKey: string; state: CounterState }): ReactElement {
  const t = useText();
  const { order, offline, refusal } = state;
  const waiting = useLiveQuery(() => waitingScans(key).count(), [key]);
  const [pageKept, setPageKept] = useState(false);
  useEffect(() => {
    if (canWorkOffline() && !(offline && pageKept))
      keepPage().then(
        () => setPageKept(true),
        () => setPageKept(false),
      );
  }, [offline, pageKept]);

  async function saveUnsent(): Promise<void> {
    const lines = (await waitingScans(key).toArray()).map(({ code }) => `${code}\r\n`);
    download(new Blob(["\ufeff", ...lines], { type: "text/plain" }), `${order?.name ?? "scans"}.txt`);
  }

  return (
    <>
      <div className="row">
        {waiting !== undefined && (
          <Tag minimal intent={waiting ? "warning" : "success"}>
            {waiting ? t("waiting", { count: waiting }) : t("sent")}
          </Tag>
        )}
        {offline && <Tag intent="warning">{t("offline")}</Tag>}
        {pageKept && order?.whole && <Tag minimal>{t("offlineReady")}</Tag>}
      </div>
      {refusal && (
        <Callout compact intent="danger" icon={null}>
          {refusal} {Boolean(waiting) && <Button size="small" text={t("saveUnsent")} onClick={saveUnsent} />}
        </Callout>
      )}
      {offline && !order?.whole && (
        <Callout compact intent="warning" icon={null}>
          {t("notKept")}
        </Callout>
      )}
      {order && !isOpen(order.status) && (
        <Callout compact intent="warning" icon={null}>
          {t("closed")}
        </Callout>
      )}
      {!isSecureContext && (
        <Callout compact>
          {t("needsHttps")} <Link to="/trust">{t("how")}</Link>
        </Callout>
      )}
    </>
  );
}
