import { type Intent, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { AssetStatus, STATUS_NAMES } from "../../common/assets/model.ts";
import type { Asset } from "../../common/assets/query.ts";
import { useLanguage } from "../core/text.ts";
import { useAssetText } from "./text.ts";

const INTENTS: Record<AssetStatus, Intent> = {
  [AssetStatus.idle]: "none",
  [AssetStatus.inUse]: "success",
  [AssetStatus.borrowed]: "primary",
  [AssetStatus.maintenance]: "warning",
  [AssetStatus.scrapped]: "danger",
};

export function StatusTag({ status, missingDate }: Pick<Asset, "status" | "missingDate">): ReactElement {
  const t = useAssetText();
  return (
    <>
      <Tag minimal intent={INTENTS[status]}>
        {STATUS_NAMES[status][useLanguage()]}
      </Tag>{" "}
      {missingDate && (
        <Tag intent="danger" htmlTitle={missingDate}>
          {t("missing")}
        </Tag>
      )}
    </>
  );
}
