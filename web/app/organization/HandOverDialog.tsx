// What a person holds, after they have left or moved. Each press of the button makes one ordinary transaction.
import { Button, Callout, Dialog, DialogBody, DialogFooter } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { Link } from "react-router-dom";
import { type HeldAssets, heldAssets } from "../../common/assets/held.ts";
import { AssetStatus, STATUS_NAMES } from "../../common/assets/model.ts";
import { type Asset, seenOf } from "../../common/assets/query.ts";
import type { HandOver } from "../../common/organization/staff.ts";
import { createTransaction } from "../../common/transactions/api.ts";
import { formatCount } from "../core/format.ts";
import { useCall, write } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { Failure } from "../ui/Failure.tsx";
import { useSubmission } from "../ui/form.ts";
import { Grid, type GridColumn, type GridSelection } from "../ui/Grid.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { SubmitButton } from "../ui/SubmitButton.tsx";
import { HandOverFields, termsOf, useHandOverForm, useWays, type Way } from "./HandOverFields.tsx";
import { useHandOverText } from "./hand-over-text.ts";

interface Made {
  readonly transactionId: number;
  readonly way: Way;
  readonly count: number;
}

/** A return would end a repair, and give the asset back to the leaver. */
const isReturnable = ({ status }: Asset): boolean => status === AssetStatus.inUse || status === AssetStatus.borrowed;

function listedAssets({ reason }: HandOver, held: HeldAssets | undefined): Asset[] {
  return held?.assets.filter((asset) => reason === "left" || asset.affiliatedDept !== held.affiliatedDept) ?? [];
}

/** After a move, what belongs to a third department is not ticked at first. */
function useTicks({ reason, formerDept }: HandOver): GridSelection<Asset> {
  const [chosen, setChosen] = useState<ReadonlyMap<number, boolean>>(new Map());
  return {
    has: (asset) => chosen.get(asset.id) ?? (reason === "left" || asset.affiliatedDept === formerDept),
    set: (assets, ticked) => setChosen(new Map([...chosen, ...assets.map(({ id }) => [id, ticked] as const)])),
  };
}

function useColumns(): GridColumn<Asset>[] {
  const t = useHandOverText();
  const language = useLanguage();
  return [
    { id: "code", title: t("code"), width: 120, cell: (asset) => asset.assetCoding },
    { id: "name", title: t("name"), width: 140, cell: (asset) => asset.assetName },
    { id: "status", title: t("status"), width: 145, cell: (asset) => STATUS_NAMES[asset.status][language] },
    { id: "department", title: t("department"), width: 160, cell: (asset) => asset.deptLabel },
  ];
}

interface HandOverDialogProps {
  handOver: HandOver;
  /** A transaction has been made. */
  onMade?: () => void;
  onClose: () => void;
}

export function HandOverDialog({ handOver, onMade, onClose }: HandOverDialogProps): ReactElement {
  const t = useHandOverText();
  const { staffId, staffName: name, reason } = handOver;
  const query = useCall(heldAssets, { id: staffId });
  const columns = useColumns();
  const ticks = useTicks(handOver);
  const ways = useWays(reason);
  const form = useHandOverForm(ways);
  const [made, setMade] = useState<readonly Made[]>([]);

  const { way } = form.values;
  const assets = listedAssets(handOver, query.data);
  const ticked = assets.filter(ticks.has);
  const taken = way === "return" ? ticked.filter(isReturnable) : ticked;
  const isFinished = query.data !== undefined && assets.length === 0;

  const { pending, failure, onSubmit } = useSubmission(async () => {
    if (!way || !query.data) return;
    const transactionId = await write(createTransaction, {
      ...termsOf(form.values, query.data),
      selection: seenOf(taken),
    });
    setMade([...made, { transactionId, way, count: taken.length }]);
    onMade?.();
    await query.refetch({ cancelRefetch: false });
  }, form.check);

  const list = (held: HeldAssets): ReactElement => (
    <>
      <span>{t(`intro_${reason}`, { name, department: held.deptLabel })}</span>
      <Grid
        label={t("assets")}
        rows={assets}
        columns={columns}
        rowName={(asset) => asset.assetCoding}
        selection={way && ticks}
      />
      {assets.length === held.assets.length && held.assetCount > assets.length && (
        <span className="muted">
          {t("firstOnly", { shown: formatCount(assets.length), total: formatCount(held.assetCount) })}
        </span>
      )}
      {!way && <Callout compact>{t("noPermission")}</Callout>}
      <HandOverFields form={form} ways={ways} />
      {taken.length < ticked.length && (
        <span className="muted">{t("notReturnable", { total: formatCount(ticked.length - taken.length) })}</span>
      )}
    </>
  );
  const hiddenCount = query.data?.hiddenCount ?? 0;
  const actions = (
    <>
      <Button
        text={t(isFinished || made.length > 0 ? "close" : `later_${reason}`)}
        disabled={pending}
        onClick={onClose}
      />
      {way && assets.length > 0 && (
        <SubmitButton
          text={t(`submit_${way}`, { total: formatCount(taken.length) })}
          pending={pending}
          disabled={taken.length === 0}
        />
      )}
    </>
  );

  return (
    <Dialog
      isOpen
      className="hand-over"
      title={t(`title_${reason}`, { name })}
      isCloseButtonShown={false}
      canOutsideClickClose={false}
      canEscapeKeyClose={!pending}
      onClose={onClose}
    >
      <form noValidate onSubmit={onSubmit}>
        <DialogBody className="stack">
          {made.map(({ transactionId, way, count }) => (
            <Callout key={transactionId} compact intent="success" role="status">
              {t(`made_${way}`, { total: formatCount(count) })}{" "}
              <Link to={`/asset/businessDetails?id=${transactionId}`}>{t("openTransaction")}</Link>
            </Callout>
          ))}
          <Loaded query={query}>{(held) => (isFinished ? hiddenCount === 0 && t("nothingLeft") : list(held))}</Loaded>
          {hiddenCount > 0 && (
            <Callout compact intent="warning">
              {t("hidden", { total: formatCount(hiddenCount) })}
            </Callout>
          )}
        </DialogBody>
        <DialogFooter actions={actions}>
          <Failure message={failure} />
        </DialogFooter>
      </form>
    </Dialog>
  );
}
