import { Button } from "@blueprintjs/core";
import type { ReactNode } from "react";
import { QUEUE_REASON_NAMES, type QueueReason } from "../../../common/printing/outdated.ts";
import { useLanguage } from "../../core/text.ts";
import type { KeptOrder, KeptScan } from "./store.ts";
import { useText } from "./text.ts";

interface LabelStateProps {
  scan: KeptScan;
  labels: KeptOrder["labels"];
  onAsk: (scan: KeptScan, reason: QueueReason) => void;
}

export function isOutdated({ assetId }: KeptScan, labels: KeptOrder["labels"]): boolean {
  return assetId !== null && (labels?.outdatedIds.includes(assetId) ?? false);
}

/** Says that a scanned label is outdated, and takes the one tap that asks for a new one. */
export function LabelState({ scan, labels, onAsk }: LabelStateProps): ReactNode {
  const t = useText();
  const language = useLanguage();
  if (!labels?.hasPrinted || scan.assetId === null) return null;
  const reason = isOutdated(scan, labels) ? "outdated" : "damaged";
  const name = QUEUE_REASON_NAMES[reason][language];
  return (
    <div className="row count-label" data-reason={reason}>
      <span className="grow" role="status">
        {reason === "outdated" && <strong>{name}</strong>}
        {scan.newLabel && t(`label_${scan.newLabel.state}`)}
      </span>
      {!scan.newLabel && (
        <Button
          size="large"
          text={reason === "outdated" ? t("queueLabel") : name}
          onClick={() => onAsk(scan, reason)}
        />
      )}
    </div>
  );
}
