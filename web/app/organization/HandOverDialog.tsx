// What a person holds, when they leave or move. Each press of the button is one write, of ordinary transactions.
import "./organization.css";
import { Button, Callout, Dialog, DialogBody, DialogFooter } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { Link } from "react-router-dom";
import { FIELD_NAMES } from "../../common/assets/change-text.ts";
import { type HeldAssets, heldAssets } from "../../common/assets/held.ts";
import { STATUS_NAMES } from "../../common/assets/model.ts";
import { withTheirParts } from "../../common/assets/parts.ts";
import { type Asset, seenOf } from "../../common/assets/query.ts";
import type { HandOver, Staff } from "../../common/organization/staff.ts";
import { handOverAssets } from "../../common/people/actions.ts";
import { REQUESTS_PATH, type RequestKind } from "../../common/requests/api.ts";
import { createTransaction } from "../../common/transactions/api.ts";
import { TransactionKind } from "../../common/transactions/kinds.ts";
import { formatCount } from "../core/format.ts";
import { useCall, write } from "../core/queries.ts";
import { useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { isApprovalNeeded, useAsking, useOrAsk } from "../ui/approval.ts";
import { Failure } from "../ui/Failure.tsx";
import { useSubmission } from "../ui/form.ts";
import { Grid, type GridColumn, type GridSelection } from "../ui/Grid.tsx";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { ReprintOffer } from "../ui/ReprintOffer.tsx";
import { SubmitButton } from "../ui/SubmitButton.tsx";
import { type Fate, fateOf, HandOverFields, useHandOverForm, useWays, type Way } from "./HandOverFields.tsx";
import { useHandOverText } from "./hand-over-text.ts";
import { useReportsNote } from "./text.ts";

interface Made {
  readonly transactionId: number;
  readonly way: Way;
  readonly count: number;
  readonly to?: { readonly id: number; readonly staffName: string } | null;
}

/** A request that waits for approval. */
interface Asked {
  readonly path: string;
  readonly assetIds: readonly number[];
}

/** What became of each way that was taken: a transaction's id, or the path of a request. */
type Results = Partial<Record<Way, number | string | null>>;

const idsOf = (assets: readonly Asset[]): number[] => assets.map(({ id }) => id);

function listedAssets({ reason }: HandOver, held: HeldAssets | undefined): Asset[] {
  return held?.assets.filter((asset) => reason === "left" || asset.affiliatedDept !== held.affiliatedDept) ?? [];
}

/** After a move, what belongs to a third department is not ticked at first. An asset's tick goes for its parts too. */
function useTicks({ reason, formerDept }: HandOver, listed: readonly Asset[]): GridSelection<Asset> {
  const [chosen, setChosen] = useState<ReadonlyMap<number, boolean>>(new Map());
  return {
    has: (asset) => chosen.get(asset.id) ?? (reason === "left" || asset.affiliatedDept === formerDept),
    set(assets, ticked) {
      const ids = withTheirParts(idsOf(assets), listed);
      setChosen(new Map([...chosen, ...ids.map((id) => [id, ticked] as const)]));
    },
  };
}

function useColumns(fateText: (asset: Asset) => string, hasParts: boolean): GridColumn<Asset>[] {
  const t = useHandOverText();
  const language = useLanguage();
  const whole: GridColumn<Asset> = {
    id: "whole",
    title: FIELD_NAMES.parentId[language],
    cell: (asset) => asset.parentCode,
  };
  return [
    { id: "code", title: t("code"), cell: (asset) => asset.assetCoding },
    { id: "name", title: t("name"), heads: true, cell: (asset) => asset.assetName },
    ...(hasParts ? [whole] : []),
    { id: "fate", title: t("fate"), cell: fateText },
    { id: "status", title: t("status"), cell: (asset) => STATUS_NAMES[asset.status][language] },
    {
      id: "department",
      title: t("department"),
      text: (asset) => asset.deptLabel,
      cell: (asset) => <DepartmentLink id={asset.affiliatedDept} text={asset.deptLabel} tabIndex={-1} />,
    },
  ];
}

/** For someone who has left, or is about to. */
export function handOverOf({ id, staffName, affiliatedDept, stillHeld }: Staff): HandOver {
  return { staffId: id, staffName, reason: "left", formerDept: affiliatedDept, assetCount: stillHeld };
}

/** What else follows from marking someone as left. */
function LeavingNotes({ person }: { person: Staff }): ReactNode {
  const t = useHandOverText();
  const reportsNote = useReportsNote();
  const notes = [person.opened && t("closesLogin"), reportsNote(person.reportCount, person.managerName)].filter(
    Boolean,
  );
  return notes.length > 0 && <Callout compact>{notes.join(" ")}</Callout>;
}

interface HandOverDialogProps {
  handOver: HandOver;
  /** The person is still on duty, and is marked as left by the same write. */
  leaver?: Staff;
  /** A transaction has been made. */
  onMade?: () => void;
  onClose: () => void;
}

export function HandOverDialog({ handOver, leaver, onMade, onClose }: HandOverDialogProps): ReactElement {
  const t = useHandOverText();
  const { staffId, staffName: name, reason } = handOver;
  const query = useCall(heldAssets, { id: staffId });
  const [asked, setAsked] = useState<readonly Asked[]>([]);
  const askedIds = new Set(asked.flatMap(({ assetIds }) => assetIds));
  const assets = listedAssets(handOver, query.data).filter(({ id }) => !askedIds.has(id));
  const ask = useAsking();
  const orAsk = useOrAsk();
  const ticks = useTicks(handOver, assets);
  const ways = useWays(reason);
  const form = useHandOverForm(ways);
  const { userName: operator } = useSession();
  const [made, setMade] = useState<readonly Made[]>([]);
  const [isMarked, setMarked] = useState(false);

  const { way, recipient, toRecipientsDepartment } = form.values;
  const stage = leaver && !isMarked ? "leaving" : reason;
  const fate = (asset: Asset): Fate => fateOf(form.values, asset, ticks.has(asset));
  const going = (by: Way): Asset[] => assets.filter((asset) => fate(asset) === by);
  const goingCount = assets.filter((asset) => fate(asset) !== "stay").length;
  const stuckCount = way ? assets.filter((asset) => ticks.has(asset) && fate(asset) === "stay").length : 0;
  const isFinished = query.data !== undefined && assets.length === 0;
  const hasParts = assets.some(({ parentCode }) => parentCode !== "");
  const columns = useColumns((asset) => t(`fate_${fate(asset)}`, { name: recipient?.staffName ?? "…" }), hasParts);

  async function move(held: HeldAssets): Promise<Results> {
    const stayingIds = idsOf(assets.filter((asset) => !ticks.has(asset)));
    const terms = { affiliatedDept: held.affiliatedDept ?? undefined, stayingIds, operator };
    const selection = seenOf(going("move"));
    try {
      return { move: await write(createTransaction, { ...terms, businessStatus: TransactionKind.alter, selection }) };
    } catch (error) {
      if (!isApprovalNeeded(error)) throw error;
      return { move: await ask({ ...terms, kind: "alter", assetIds: selection.ids }) };
    }
  }

  async function returnAndGive(): Promise<Results> {
    const input = {
      id: staffId,
      revision: leaver?.revision,
      hasLeft: stage === "leaving",
      returned: seenOf(going("return")),
      given: seenOf(going("give")),
      affiliatedStaff: recipient?.id,
      affiliatedDept: toRecipientsDepartment ? recipient?.affiliatedDept : undefined,
      operator,
    };
    const { returnId, giveId, requests } = await orAsk((asRequests) => write(handOverAssets, { ...input, asRequests }));
    setMarked(stage === "leaving" || isMarked);
    const pathOf = (wanted: RequestKind): string | undefined => {
      const request = requests.find(({ kind }) => kind === wanted);
      return request && `${REQUESTS_PATH}/${request.id}`;
    };
    return { return: returnId ?? pathOf("return"), give: giveId ?? pathOf("alter") };
  }

  const { pending, failure, onSubmit } = useSubmission(async () => {
    if (!query.data) return;
    const results = await (way === "move" ? move(query.data) : returnAndGive());
    const operations = ways.flatMap((each): Made[] => {
      const transactionId = results[each];
      const to = each === "give" ? recipient : null;
      return typeof transactionId === "number" ? [{ transactionId, way: each, count: going(each).length, to }] : [];
    });
    const requests = ways.flatMap((each): Asked[] => {
      const path = results[each];
      return typeof path === "string" ? [{ path, assetIds: idsOf(going(each)) }] : [];
    });
    setMade([...made, ...operations]);
    setAsked([...asked, ...requests]);
    if (operations.length > 0) onMade?.();
    await query.refetch({ cancelRefetch: false });
  }, form.check);

  const list = (held: HeldAssets): ReactElement => (
    <>
      <span>{t(`intro_${stage}`, { name, department: held.deptLabel })}</span>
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
      {stuckCount > 0 && <span className="muted">{t("notReturnable", { total: formatCount(stuckCount) })}</span>}
    </>
  );
  const hiddenCount = query.data?.hiddenCount ?? 0;
  const actions = (
    <>
      <Button
        text={t(stage !== "leaving" && (isFinished || made.length + asked.length > 0) ? "close" : `later_${stage}`)}
        disabled={pending}
        onClick={onClose}
      />
      {stage === "leaving" && <SubmitButton text={t("submit_leaving")} pending={pending} disabled={!query.data} />}
      {stage !== "leaving" && way && assets.length > 0 && (
        <SubmitButton
          text={t(`submit_${way}`, { total: formatCount(goingCount) })}
          pending={pending}
          disabled={goingCount === 0}
        />
      )}
    </>
  );

  return (
    <Dialog
      isOpen
      className="hand-over"
      title={t(`title_${stage}`, { name })}
      isCloseButtonShown={false}
      canOutsideClickClose={false}
      canEscapeKeyClose={!pending}
      onClose={onClose}
    >
      <form noValidate onSubmit={onSubmit}>
        <DialogBody className="stack">
          {isMarked && (
            <Callout compact intent="success" role="status">
              {t("hasLeft", { name })}
            </Callout>
          )}
          {made.map(({ transactionId, way, count, to }) => (
            <Callout key={transactionId} compact intent="success" role="status">
              {t(`made_${way}`, { total: formatCount(count) })}{" "}
              {to && (
                <>
                  {t("madeTo")}
                  <PersonLink id={to.id} text={to.staffName} />
                  {" · "}
                </>
              )}
              <Link to={`/asset/businessDetails?id=${transactionId}`}>{t("openTransaction")}</Link>
            </Callout>
          ))}
          {asked.map(({ path, assetIds }) => (
            <Callout key={path} compact intent="primary" role="status">
              {t("asked", { total: formatCount(assetIds.length) })} <Link to={path}>{t("openRequest")}</Link>
            </Callout>
          ))}
          {made.length > 0 && <ReprintOffer among={{ changedBy: made.map((each) => each.transactionId).join() }} />}
          <Loaded query={query}>{(held) => (isFinished ? hiddenCount === 0 && t("nothingLeft") : list(held))}</Loaded>
          {leaver && !isMarked && <LeavingNotes person={leaver} />}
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
