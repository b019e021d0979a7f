import { Button, Tag } from "@blueprintjs/core";
import type { ReactNode } from "react";
import { Permission } from "../../../common/api/permissions.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { queueLabels, readLastLabel } from "../../../common/printing/outdated.ts";
import { useAction, useCall } from "../../core/queries.ts";
import { useMay } from "../../core/session.ts";
import { useOutdatedText } from "./text.ts";

/** Asks for a new label, or says that someone has. */
export default function QueueButton({ asset }: { asset: Asset }): ReactNode {
  const t = useOutdatedText();
  const mayPrint = useMay()([Permission.printLabels]);
  const label = useCall(readLastLabel, { assetId: asset.id }).data?.label;
  const queue = useAction(queueLabels);
  if (label?.isQueued) return <Tag minimal>{t("queued")}</Tag>;
  if (!label || !mayPrint) return null;
  return (
    <Button
      text={t(label.isOutdated ? "queue" : "queueDamaged")}
      loading={queue.isPending}
      onClick={() => queue.mutate({ ids: [asset.id], reason: label.isOutdated ? "outdated" : "damaged" })}
    />
  );
}
