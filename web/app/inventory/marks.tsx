import "./inventory.css";
import { type Intent, ProgressBar, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import {
  type CountResult,
  type Counts,
  countedOf,
  expectedOf,
  INVENTORY_STATUS_NAMES,
  type InventoryStatus,
  RESULT_NAMES,
} from "../../common/inventory/model.ts";
import { formatCount } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";

const STATUS_INTENTS: Record<InventoryStatus, Intent> = { 2: "none", 4: "primary", 8: "success", 128: "warning" };
const RESULT_INTENTS: Record<CountResult, Intent> = {
  pending: "none",
  found: "success",
  elsewhere: "warning",
  missing: "danger",
  surplus: "primary",
  removed: "none",
};

export function OrderStatus({ status }: { status: InventoryStatus }): ReactElement {
  return (
    <Tag minimal intent={STATUS_INTENTS[status]}>
      {INVENTORY_STATUS_NAMES[status][useLanguage()]}
    </Tag>
  );
}

export function Result({ result }: { result: CountResult }): ReactElement {
  return (
    <Tag minimal intent={RESULT_INTENTS[result]}>
      {RESULT_NAMES[result][useLanguage()]}
    </Tag>
  );
}

export function Progress({ counted, expected }: { counted: number; expected: number }): ReactElement {
  const intent = counted === expected ? "success" : "primary";
  return (
    <div className="order-progress">
      <ProgressBar aria-hidden animate={false} stripes={false} intent={intent} value={counted / (expected || 1)} />
      <span className="number">{`${formatCount(counted)} / ${formatCount(expected)}`}</span>
    </div>
  );
}

export function CountsProgress({ counts }: { counts: Counts }): ReactElement {
  return <Progress counted={countedOf(counts)} expected={expectedOf(counts)} />;
}
