import { type Intent, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { AssetStatus, STATUS_NAMES } from "../../common/assets/model.ts";
import { useLanguage } from "../core/text.ts";

const INTENTS: Record<AssetStatus, Intent> = {
  [AssetStatus.idle]: "none",
  [AssetStatus.inUse]: "success",
  [AssetStatus.borrowed]: "primary",
  [AssetStatus.maintenance]: "warning",
  [AssetStatus.scrapped]: "danger",
};

export function StatusTag({ status }: { status: AssetStatus }): ReactElement {
  return (
    <Tag minimal intent={INTENTS[status]}>
      {STATUS_NAMES[status][useLanguage()]}
    </Tag>
  );
}
