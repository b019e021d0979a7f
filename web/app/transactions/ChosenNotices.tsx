import { Button, Callout } from "@blueprintjs/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactElement } from "react";
import type { OutputOf } from "../../common/api/endpoint.ts";
import type { SeenAssets } from "../../common/assets/query.ts";
import type { previewTransaction } from "../../common/transactions/api.ts";
import { KINDS, TransactionKind } from "../../common/transactions/kinds.ts";
import { formatCount } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { asSeen, changedIds } from "./chosen.ts";
import { useText } from "./text.ts";

interface ChosenNoticesProps {
  kind: TransactionKind;
  /** As they were when the user chose them. */
  chosen: SeenAssets;
  query: UseQueryResult<OutputOf<typeof previewTransaction>>;
  onTakeOut: (ids: readonly number[]) => void;
  /** Gets the chosen assets with their present revisions. */
  onRenew: (assets: SeenAssets) => void;
}

/** Says which of a form's assets are gone, have changed, have parts or do not fit, and offers the way on. */
export function ChosenNotices({ kind, chosen, query, onTakeOut, onRenew }: ChosenNoticesProps): ReactElement {
  const t = useText();
  const name = KINDS[kind].name[useLanguage()];
  const { ids = [], revisions = [], unfitIds = [], partCount = 0 } = query.data ?? {};
  const current = { ids, revisions };
  const gone = query.isSuccess && !query.isPlaceholderData ? chosen.ids.length - ids.length : 0;
  const changed = query.isPlaceholderData ? [] : changedIds(chosen, current);
  return (
    <>
      {gone > 0 && (
        <Callout compact intent="warning" icon={null}>
          {t("gone", { total: formatCount(gone) })}
        </Callout>
      )}
      {changed.length > 0 && (
        <Callout compact intent="warning" icon={null} className="row">
          <span className="grow">{t("changedSince", { total: formatCount(changed.length) })}</span>
          <Button size="small" text={t("leaveOutChanged")} onClick={() => onTakeOut(changed)} />
          <Button size="small" text={t("takeAsTheyAre")} onClick={() => onRenew(asSeen(chosen, current))} />
        </Callout>
      )}
      {partCount > 0 && (
        <Callout compact icon={null}>
          {t(kind === TransactionKind.scrap ? "partsStay" : "partsGo", { total: formatCount(partCount) })}
        </Callout>
      )}
      {unfitIds.length > 0 && (
        <Callout compact intent="warning" icon={null} className="row">
          <span className="grow">{t("unfit", { total: formatCount(unfitIds.length), kind: name })}</span>
          <Button size="small" text={t("leaveOut")} onClick={() => onTakeOut(unfitIds)} />
        </Callout>
      )}
    </>
  );
}
