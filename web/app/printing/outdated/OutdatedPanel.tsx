import { Button } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import type { ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { Permission } from "../../../common/api/permissions.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { readLastLabel } from "../../../common/printing/outdated.ts";
import { useCall } from "../../core/queries.ts";
import { useMay } from "../../core/session.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { printPath } from "../link.ts";
import { LabelChange } from "./LabelChange.tsx";
import QueueButton from "./QueueButton.tsx";
import { useOutdatedText } from "./text.ts";

/** For the page of an asset whose label is outdated. */
export default function OutdatedPanel({ asset }: { asset: Asset }): ReactNode {
  const t = useOutdatedText();
  const navigate = useNavigate();
  const mayPrint = useMay()([Permission.printLabels]);
  const query = useCall(readLastLabel, { assetId: asset.id });
  return (
    <Panel title={t("isOutdated")}>
      <div className="stack">
        <Loaded query={query}>{({ label }) => label && <LabelChange label={label} />}</Loaded>
        <div className="row">
          {mayPrint && (
            <Button icon={<Print />} text={t("printNew")} onClick={() => navigate(printPath({ ids: [asset.id] }))} />
          )}
          <QueueButton asset={asset} />
        </div>
      </div>
    </Panel>
  );
}
