import { Button } from "@blueprintjs/core";
import { Envelope, History } from "@blueprintjs/icons";
import { lazy, type ReactElement, type ReactNode, Suspense, useState } from "react";
import { AssetStatus } from "../../common/assets/model.ts";
import { MINUTE } from "../../common/calendar.ts";
import { listMessages } from "../../common/messages/inbox.ts";
import type { MyAsset } from "../../common/my/assets.ts";
import { type MyPart, useMe } from "../core/employee.ts";
import { useCall } from "../core/queries.ts";
import { MyTab } from "../ui/MyTab.tsx";
import { useMyText } from "./text.ts";

const FaultDialog = lazy(() => import("./FaultDialog.tsx"));

function LastTabs(): ReactElement {
  const t = useMyText();
  const unread = useCall(listMessages, { length: 0 }, { refetchInterval: MINUTE }).data?.unread;
  return (
    <>
      <MyTab to="/my/records" icon={<History />} text={t("recordsTab")} />
      <MyTab to="/my/messages" icon={<Envelope />} text={t("messagesTab")} count={unread} />
    </>
  );
}

function FaultButton({ asset }: { asset: MyAsset }): ReactNode {
  const t = useMyText();
  const [isReporting, setReporting] = useState(false);
  if (!useMe().isOpen || asset.status === AssetStatus.maintenance) return null;
  return (
    <>
      <Button size="small" text={t("reportFault")} onClick={() => setReporting(true)} />
      <Suspense>{isReporting && <FaultDialog asset={asset} onClose={() => setReporting(false)} />}</Suspense>
    </>
  );
}

export const my: MyPart = { order: 90, Tab: LastTabs, AssetActions: FaultButton };
