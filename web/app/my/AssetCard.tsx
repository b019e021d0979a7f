import type { ReactElement } from "react";
import type { MyAsset } from "../../common/my/assets.ts";
import { StatusTag } from "../assets/StatusTag.tsx";
import { formatMoment } from "../core/format.ts";
import { PARTS } from "./parts.ts";
import { useMyText } from "./text.ts";

export function AssetCard({ asset }: { asset: MyAsset }): ReactElement {
  const t = useMyText();
  const { code, name, specifications, serial, location, status, dueTime } = asset;
  const details = [code, specifications, serial && t("serial", { serial }), location].filter(Boolean);
  return (
    <article className="panel stack my-card" aria-label={code}>
      <div className="row">
        <h2 className="section-title grow">{name}</h2>
        <StatusTag status={status} missingDate={null} />
      </div>
      <p className="muted">{details.join(" · ")}</p>
      {dueTime && <p>{t("due", { time: formatMoment(dueTime) })}</p>}
      <div className="row">
        {PARTS.map(({ file, AssetActions }) => AssetActions && <AssetActions key={file} asset={asset} />)}
      </div>
    </article>
  );
}
