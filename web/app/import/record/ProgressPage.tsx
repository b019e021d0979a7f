import { Button, ProgressBar } from "@blueprintjs/core";
import { type ReactElement, useEffect } from "react";
import { Navigate } from "react-router-dom";
import { cancelImport } from "../../../common/import/api.ts";
import { refreshAll, useAction } from "../../core/queries.ts";
import { isUnderWay, recordPath } from "../parts.tsx";
import { useText } from "../text.ts";
import { type FullRecord, RecordPage } from "./RecordPage.tsx";

function Progress({ record }: { record: FullRecord }): ReactElement {
  const t = useText();
  const cancel = useAction(cancelImport);
  const hasEnded = !isUnderWay(record.state);
  useEffect(() => {
    if (hasEnded) refreshAll();
  }, [hasEnded]);
  if (hasEnded) return <Navigate replace to={recordPath(record)} />;
  return (
    <div className="panel stack import-narrow">
      <strong>{Math.floor(record.progress * 100)}%</strong>
      <ProgressBar intent="primary" stripes={false} value={record.progress} aria-label={t("progress")} />
      {record.state === "running" && (
        <>
          <span className="muted">{t("progressHint")}</span>
          <div>
            <Button
              text={t("cancelImport")}
              disabled={cancel.isPending}
              onClick={() => cancel.mutate({ recordID: record.recordID })}
            />
          </div>
        </>
      )}
    </div>
  );
}

export default function ProgressPage(): ReactElement {
  return <RecordPage title={useText()("progress")}>{(record) => <Progress record={record} />}</RecordPage>;
}
