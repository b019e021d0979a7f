import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useEffect } from "react";
import type { Printer } from "../../../common/plugin/protocol.ts";
import { QueuedJob } from "../jobs/RunningJob.tsx";
import { catchUpAll } from "../jobs/record.ts";
import { askPlugin } from "../plugin/connection.ts";
import { usePrinterText } from "./text.ts";

const REFRESH_MS = 1000;

/** What this computer's plugin has not finished, jobs whose page was closed too. */
export function Queue({ printers }: { printers: readonly Printer[] }): ReactElement | null {
  const t = usePrinterText();
  const { data: queued = [] } = useQuery({
    queryKey: ["plugin", "queue"],
    queryFn: () => askPlugin((client) => client.jobs()),
    refetchInterval: REFRESH_MS,
  });
  // A job may be answered, cancelled or finished here, with no page of its own to tell the server.
  const statuses = queued.map(({ id, status }) => `${id} ${status}`).join();
  useEffect(() => {
    catchUpAll().catch(() => {});
  }, [statuses]);
  if (queued.length === 0) return null;
  const nameOf = (printerId: string): string => printers.find(({ id }) => id === printerId)?.name ?? "";
  return (
    <section className="stack" aria-label={t("queueTitle")}>
      <h2 className="print-heading">{t("queueTitle")}</h2>
      <div className="printer-queue">
        {queued.map((state) => (
          <QueuedJob key={state.id} state={state} via="plugin" title={`${state.name} · ${nameOf(state.printerId)}`} />
        ))}
      </div>
    </section>
  );
}
