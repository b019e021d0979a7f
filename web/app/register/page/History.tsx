import { Button } from "@blueprintjs/core";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { Link, useLocation } from "react-router-dom";
import { MAX_PAGE_LENGTH } from "../../../common/api/fields.ts";
import { assetHistory, type ChangeRecord } from "../../../common/assets/api.ts";
import { BOOK_EVENT_NAMES } from "../../../common/books/events.ts";
import { recordPath } from "../../../common/due/links.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import { useMayOpenBulkEdit } from "../../assets/bulk/access.ts";
import { ChangeLines } from "../../assets/ChangeLines.tsx";
import { bulkEditPath, transactionPath } from "../../assets/paths.ts";
import { slipPath } from "../../books/paths.ts";
import { formatMoment, formatMoney } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { useSeesPrices } from "../../core/session.ts";
import { OutcomeLine } from "../../due/OutcomeLine.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { usePageText } from "./text.ts";

function Entry({ record, isUndone }: { record: ChangeRecord; isUndone: boolean }): ReactElement {
  const { kind, sourceId, note, userName, createTime, changes, repairCost, outcome } = record;
  const t = usePageText();
  const seesPrices = useSeesPrices();
  const hasSlip = seesPrices && (kind in BOOK_EVENT_NAMES || kind === "takeBack");
  const hasTransaction = kind in TransactionKind && !isUndone;
  const sourcePath = sourceId !== null && (hasSlip ? slipPath(sourceId) : hasTransaction && transactionPath(sourceId));
  const path = outcome ? recordPath(outcome.id) : sourcePath;
  const isBulk = kind === "bulkEdit" || kind === "bulkUndo";
  const opensBulk = useMayOpenBulkEdit(userName);
  return (
    <li>
      <div className="row">
        <strong>{t(kind)}</strong>
        <span className="grow">
          {path ? <Link to={path}>{note}</Link> : note}
          {isBulk && opensBulk && sourceId !== null && <Link to={bulkEditPath(sourceId)}>{t("wholeEdit")}</Link>}
        </span>
        <span className="muted">
          {userName} · {formatMoment(createTime)}
        </span>
      </div>
      {changes.length > 0 && (
        <p>
          <ChangeLines changes={changes} />
        </p>
      )}
      {outcome && kind !== "dueUndo" && <OutcomeLine outcome={outcome} />}
      {repairCost !== null && <p>{t("repairCost", { amount: formatMoney(repairCost) })}</p>}
      {!seesPrices && (kind === "edit" || isBulk) && changes.length === 0 && (
        <p className="muted">{t("onlyAmounts")}</p>
      )}
    </li>
  );
}

export function History({ assetId }: { assetId: number }): ReactElement {
  const t = usePageText();
  const [length, setLength] = useState(20);
  const query = useCall(assetHistory, { assetId, length }, { keep: true });
  const list = useRef<HTMLOListElement>(null);
  const isWanted = useLocation().hash === "#history" && query.isSuccess;
  useEffect(() => {
    if (isWanted) list.current?.closest("section")?.scrollIntoView();
  }, [isWanted]);
  return (
    <Loaded query={query}>
      {({ records, recordCount }) => (
        <>
          <ol className="history" ref={list}>
            {records.map((record) => (
              <Entry
                key={record.id}
                record={record}
                isUndone={records.some(({ kind, note }) => kind === "undo" && note === record.note)}
              />
            ))}
          </ol>
          <div className="row">
            {recordCount > length && length < MAX_PAGE_LENGTH && (
              <Button text={t("older")} onClick={() => setLength(Math.min(length * 5, MAX_PAGE_LENGTH))} />
            )}
            <LinkButton to={`/asset/business?assetId=${assetId}`} text={t("transactions")} />
          </div>
        </>
      )}
    </Loaded>
  );
}
