import { AnchorButton } from "@blueprintjs/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import type { FrozenJob } from "../../../common/printing/api.ts";
import { messageOf } from "../../core/api.ts";
import { explainHeldDownload } from "../../core/files.ts";
import { useObjectUrl } from "../../ui/object-url.ts";
import { askPlugin, useDetection } from "../plugin/connection.ts";
import { useJobText } from "./text.ts";

/** Read before the click, as a browser lets only a click open a window. */
export function SavedPdf({ job }: { job: FrozenJob }): ReactElement | null {
  const t = useJobText();

  const { data, error } = useQuery({
    queryKey: ["plugin pdf", job.key],
    queryFn: () =>
      askPlugin(async (client) => ({ file: (await client.job(job.key)).file, pdf: await client.jobPdf(job.key) })),
    enabled: useDetection()?.state === "ready",
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  const url = useObjectUrl(data?.pdf);
  if (!data || !url) return error && <div className="muted">{messageOf(error)}</div>;
  return (
    <>
      <div className="row">
        <AnchorButton intent="primary" href={url} target="_blank" text={t("openPdf")} />
        <AnchorButton
          href={url}
          download={`${job.templateName}.pdf`}
          onClick={explainHeldDownload}
          text={t("savePdf")}
        />
      </div>
      <div className="muted wrap-anywhere">{t("savedAt", { path: data.file?.path ?? "" })}</div>
    </>
  );
}
