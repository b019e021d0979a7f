// What can be done with the selected rows: count by hand while the order is open, and settle once it is finished.
import { Button, Dialog, DialogBody, DialogFooter, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import type { InputOf, OutputOf } from "../../common/api/endpoint.ts";
import { type Access, Permission } from "../../common/api/permissions.ts";
import { batchesOf } from "../../common/batches.ts";
import {
  type Item,
  isDifference,
  MAX_SCANS,
  resetItems,
  type Settlement,
  sendScans,
  settleItems,
} from "../../common/inventory/items.ts";
import { isOpen } from "../../common/inventory/model.ts";
import { MAY_MANAGE, type Order } from "../../common/inventory/orders.ts";
import { useFormText } from "../assets/form/text.ts";
import { call } from "../core/api.ts";
import { refreshAll } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { readAmount } from "../ui/amount.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { confirm, showError, showSuccess } from "../ui/feedback.tsx";
import { useForm } from "../ui/form.ts";
import { useCommonText } from "../ui/text.ts";
import { useText } from "./text.ts";

type Report = OutputOf<typeof settleItems>;
type NewAsset = Pick<InputOf<typeof settleItems>, "assetName" | "buyPrice">;

const SETTLE_BATCH = 2000;
const unsettled = (item: Item): boolean => isDifference(item) && [null, "left"].includes(item.resolution);

const SETTLEMENTS: Record<Settlement, { access: Access; fits: (item: Item) => boolean }> = {
  move: { access: [Permission.alter], fits: (item) => item.assetId !== null && item.result !== "missing" },
  scrap: { access: [Permission.scrap], fits: (item) => item.result === "missing" },
  register: { access: [Permission.addAsset], fits: (item) => item.assetId === null },
  leave: { access: "user", fits: (item) => item.resolution === null },
};

function RegisterDialog(props: { onSubmit: (asset: NewAsset) => Promise<void>; onClose: () => void }): ReactElement {
  const t = useText();
  const words = useFormText();
  const form = useForm({ assetName: "", buyPrice: "" }, ({ buyPrice }) => ({
    buyPrice: Number.isNaN(readAmount(buyPrice)) && words("badAmount"),
  }));
  return (
    <FormDialog
      title={t("register")}
      check={form.check}
      onSubmit={() => props.onSubmit({ ...form.values, buyPrice: readAmount(form.values.buyPrice) })}
      onClose={props.onClose}
    >
      <Field label={t("assetName")} help={t("registerHelp")}>
        <InputGroup autoFocus {...form.bind("assetName")} />
      </Field>
      <Field label={t("price")} error={form.errors.buyPrice}>
        <InputGroup inputMode="decimal" {...form.bind("buyPrice")} />
      </Field>
    </FormDialog>
  );
}

function SkippedDialog({ report: { done, skipped }, onClose }: { report: Report; onClose: () => void }): ReactElement {
  const t = useText();
  const common = useCommonText();
  return (
    <Dialog
      isOpen
      isCloseButtonShown={false}
      title={t("skippedTitle", { done, count: skipped.length })}
      onClose={onClose}
    >
      <DialogBody>
        {[...new Set(skipped.map(({ reason }) => reason))].map((reason) => (
          <p key={reason}>
            <strong>{t(reason)}</strong>
            <br />
            {skipped.flatMap((row) => (row.reason === reason ? row.assetCoding : [])).join(", ")}
          </p>
        ))}
      </DialogBody>
      <DialogFooter actions={<Button text={common("close")} onClick={onClose} />} />
    </Dialog>
  );
}

export function ItemActions({
  order,
  items,
  onDone,
}: {
  order: Order;
  items: readonly Item[];
  onDone: () => void;
}): ReactElement {
  const t = useText();
  const may = useMay();
  const [busy, setBusy] = useState(false);
  const [registering, setRegistering] = useState<number[]>();
  const [report, setReport] = useState<Report>();
  const anlageninventurId = order.id;

  async function settle(action: Settlement, chosen: number[], asset: NewAsset = {}): Promise<void> {
    const all: Report = { done: 0, skipped: [] };
    for (const ids of batchesOf(chosen, SETTLE_BATCH)) {
      const { done, skipped } = await call(settleItems, { anlageninventurId, ids, action, ...asset }).finally(
        refreshAll,
      );
      all.done += done;
      all.skipped.push(...skipped);
    }
    if (all.skipped.length > 0) setReport(all);
    else showSuccess(t("settledCount", { count: all.done }));
    onDone();
  }

  async function choose(action: Settlement, ids: number[]): Promise<void> {
    if (action === "register") return setRegistering(ids);
    if (
      action === "scrap" &&
      !(await confirm({ message: t("confirmScrap", { count: ids.length }), action: t("scrap") }))
    )
      return;
    await settle(action, ids);
  }

  async function inBatches(ids: number[], send: (ids: number[]) => Promise<unknown>): Promise<void> {
    for (const batch of batchesOf(ids, MAX_SCANS)) await send(batch).finally(refreshAll);
    onDone();
  }
  const tick = (ids: number[]): Promise<unknown> =>
    call(sendScans, { anlageninventurId, scans: ids.map((assetId) => ({ assetId })) });
  const takeBack = (ids: number[]): Promise<unknown> => call(resetItems, { anlageninventurId, ids });

  function button(text: string, fits: (item: Item) => boolean, run: (ids: number[]) => Promise<void>): ReactElement {
    const ids = items.filter(fits).map(({ id }) => id);
    const onClick = (): void => {
      setBusy(true);
      void run(ids)
        .catch(showError)
        .finally(() => setBusy(false));
    };
    return (
      <Button
        key={text}
        text={ids.length > 0 ? `${text} (${ids.length})` : text}
        disabled={busy || ids.length === 0}
        onClick={onClick}
      />
    );
  }

  if (isOpen(order.status)) {
    return (
      <>
        {order.mayCount &&
          button(
            t("tick"),
            ({ result }) => result === "pending",
            (ids) => inBatches(ids, tick),
          )}
        {may(MAY_MANAGE) &&
          button(
            t("takeBack"),
            ({ result }) => result !== "pending",
            (ids) => inBatches(ids, takeBack),
          )}
      </>
    );
  }
  const offered = (Object.keys(SETTLEMENTS) as Settlement[]).filter(
    (action) => may(MAY_MANAGE) && may(SETTLEMENTS[action].access),
  );
  return (
    <>
      {offered.map((action) =>
        button(
          t(action),
          (item) => unsettled(item) && SETTLEMENTS[action].fits(item),
          (ids) => choose(action, ids),
        ),
      )}
      {offered.length > 0 && items.length === 0 && <span className="muted">{t("settleHelp")}</span>}
      {registering && (
        <RegisterDialog
          onSubmit={(asset) => settle("register", registering, asset)}
          onClose={() => setRegistering(undefined)}
        />
      )}
      {report && <SkippedDialog report={report} onClose={() => setReport(undefined)} />}
    </>
  );
}
