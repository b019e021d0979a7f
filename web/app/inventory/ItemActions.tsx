// What can be done with the selected rows: count by hand while the order is open, and settle once it is finished.

import { Button } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import { type Access, Permission } from "../../common/api/permissions.ts";
import { batchesOf } from "../../common/batches.ts";
import {
  type Item,
  isDifference,
  isLost,
  resetItems,
  SETTLEMENTS,
  type Settlement,
  sendScans,
  settleItems,
} from "../../common/inventory/items.ts";
import { MAY_MANAGE, type Order } from "../../common/inventory/orders.ts";
import { LIMITS } from "../../common/limits.ts";
import { write } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { isApprovalNeeded, useAsking } from "../ui/approval.ts";
import { confirm, showError, showSuccess, showWarning } from "../ui/feedback.tsx";
import { useReprintOffer } from "../ui/ReprintOffer.tsx";
import { type NewAsset, RegisterDialog, type Settled, SkippedDialog } from "./SettleDialogs.tsx";
import { useText } from "./text.ts";

const SETTLE_BATCH = 2000;
const MAX_NAMED = 10;

const isUnsettled = (item: Item): boolean =>
  isDifference(item) && (item.resolution === null || item.resolution === "left");
const hasSeenPlace = (item: Item): boolean => Boolean(item.seenDepositSite || item.seenDeptName || item.seenStaffName);

const RULES: Record<Settlement, { access: Access; fits: (item: Item) => boolean }> = {
  move: {
    access: [Permission.alter],
    fits: (item) => isUnsettled(item) && item.assetId !== null && hasSeenPlace(item),
  },
  scrap: { access: [Permission.scrap], fits: (item) => isUnsettled(item) && isLost(item) },
  reinstate: { access: [Permission.scrap], fits: (item) => item.resolution === "scrapped" },
  register: { access: [Permission.addAsset], fits: (item) => isUnsettled(item) && item.assetId === null },
  leave: { access: "user", fits: (item) => isUnsettled(item) && item.resolution === null },
};

interface Action {
  readonly name: string;
  readonly fits: (item: Item) => boolean;
  readonly run: (ids: number[]) => Promise<void>;
}

/** A button for each action that fits some of the rows. With no rows selected, it shows the hint. */
function ActionButtons(props: { actions: Action[]; items: readonly Item[]; hint: string }): ReactElement | null {
  const { actions, items, hint } = props;
  const t = useText();
  const [busy, setBusy] = useState(false);
  if (actions.length === 0) return null;

  function start(action: Action, ids: number[]): void {
    setBusy(true);
    void action
      .run(ids)
      .catch(showError)
      .finally(() => setBusy(false));
  }
  const offers = actions
    .map((action) => ({ action, ids: items.filter(action.fits).map(({ id }) => id) }))
    .filter(({ ids }) => ids.length > 0);
  return (
    <div className="row order-actions">
      {offers.map(({ action, ids }) => (
        <Button
          key={action.name}
          text={`${action.name} (${ids.length})`}
          disabled={busy}
          onClick={() => start(action, ids)}
        />
      ))}
      {offers.length === 0 && <span className="muted">{items.length === 0 ? hint : t("nothingToDo")}</span>}
    </div>
  );
}

interface ItemActionsProps {
  order: Order;
  items: readonly Item[];
  onDone: () => void;
}

export function CountActions({ order, items, onDone }: ItemActionsProps): ReactElement {
  const t = useText();
  const may = useMay();

  async function tick(chosen: number[]): Promise<void> {
    for (const ids of batchesOf(chosen, LIMITS.scans)) {
      await write(sendScans, { anlageninventurId: order.id, scans: ids.map((assetId) => ({ assetId })) });
    }
    onDone();
  }

  async function takeBack(chosen: number[]): Promise<void> {
    const kept: string[] = [];
    for (const ids of batchesOf(chosen, LIMITS.scans)) {
      const { stillCounted } = await write(resetItems, { anlageninventurId: order.id, ids });
      kept.push(...stillCounted);
    }
    const codes = kept.slice(0, MAX_NAMED).join(", ");
    if (kept.length > 0) showWarning(t("stillCounted", { count: kept.length, codes }));
    onDone();
  }

  const actions: Action[] = [];
  if (order.mayCount) actions.push({ name: t("tick"), fits: (item) => item.result === "pending", run: tick });
  if (may(MAY_MANAGE)) actions.push({ name: t("takeBack"), fits: (item) => item.seenTime !== null, run: takeBack });
  return <ActionButtons actions={actions} items={items} hint={t("countHelp")} />;
}

export function SettleActions({ order, items, onDone }: ItemActionsProps): ReactElement {
  const t = useText();
  const may = useMay();
  const ask = useAsking();
  const navigate = useNavigate();
  const offerReprint = useReprintOffer();
  const [registering, setRegistering] = useState<number[]>();
  const [partlySettled, setPartlySettled] = useState<Settled>();

  async function settle(action: Settlement, chosen: number[], asset: NewAsset = {}): Promise<void> {
    const all: Settled = { done: 0, skipped: [] };
    for (const ids of batchesOf(chosen, SETTLE_BATCH)) {
      const { done, skipped } = await write(settleItems, { anlageninventurId: order.id, ids, action, ...asset });
      all.done += done;
      all.skipped.push(...skipped);
    }
    if (all.skipped.length > 0) setPartlySettled(all);
    else showSuccess(t("settledCount", { count: all.done }));
    // The moves are one operation for each destination, too many to name, so the offer is of all outdated labels.
    if (action === "move" && all.done > 0) offerReprint({});
    onDone();
  }

  async function writeOff(ids: number[]): Promise<void> {
    if (!(await confirm({ message: t("confirmScrap", { count: ids.length }), action: t("scrap") }))) return;
    try {
      await settle("scrap", ids);
    } catch (error) {
      if (!isApprovalNeeded(error)) throw error;
      const reason = t("lostIn", { name: order.name });
      const path = await ask({ kind: "scrap", assetIds: ids, anlageninventurId: order.id, reason });
      if (path) await navigate(path);
    }
  }

  async function choose(action: Settlement, ids: number[]): Promise<void> {
    if (action === "register") return setRegistering(ids);
    await (action === "scrap" ? writeOff(ids) : settle(action, ids));
  }

  const allowed = SETTLEMENTS.filter((action) => may(MAY_MANAGE) && may(RULES[action].access));
  const actions = allowed.map(
    (action): Action => ({ name: t(action), fits: RULES[action].fits, run: (ids) => choose(action, ids) }),
  );
  return (
    <>
      <ActionButtons actions={actions} items={items} hint={t("settleHelp")} />
      {registering && (
        <RegisterDialog
          onSubmit={(asset) => settle("register", registering, asset)}
          onClose={() => setRegistering(undefined)}
        />
      )}
      {partlySettled && <SkippedDialog settled={partlySettled} onClose={() => setPartlySettled(undefined)} />}
    </>
  );
}
