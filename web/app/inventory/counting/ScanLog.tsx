import { Button } from "@blueprintjs/core";
import { useLiveQuery } from "dexie-react-hooks";
import type { ReactElement } from "react";
import { OUTCOME_NAMES } from "../../../common/inventory/model.ts";
import type { QueueReason } from "../../../common/printing/outdated.ts";
import { useLanguage } from "../../core/text.ts";
import { RowAction } from "../../ui/RowAction.tsx";
import { Scrolling } from "../../ui/Scrolling.tsx";
import { isOutdated, LabelState } from "./LabelState.tsx";
import { type KeptOrder, type KeptScan, store } from "./store.ts";
import { useText } from "./text.ts";

const SHOWN = 50;

/** Answers with a function that says in a few words what became of a scan. */
export function useOutcomeName(): (scan: KeptScan) => string {
  const t = useText();
  const language = useLanguage();
  return ({ outcome, note, takeBack }) => {
    if (takeBack) return t("takenBack");
    if (outcome === "unchecked") return t("unchecked");
    if (outcome !== "late" && (note === "otherDepartment" || note === "ambiguous")) return t(`${note}Outcome`);
    return OUTCOME_NAMES[outcome][language];
  };
}

/** The outcome whose colour the answer takes. */
function colourOf(scan: KeptScan | undefined): string | undefined {
  if (scan?.takeBack) return undefined;
  return scan?.note === "otherDepartment" ? "elsewhere" : scan?.outcome;
}

interface ScanLogProps {
  orderKey: string;
  /** Set while the last thing that was scanned is a place's label. */
  arrivedAt: string | undefined;
  onTakeBack: (scan: KeptScan) => void;
  onNote: (scan: KeptScan) => void;
  labels: KeptOrder["labels"];
  onAskForLabel: (scan: KeptScan, reason: QueueReason) => void;
}

/** The answer to the last scan, large, and those before it. */
export function ScanLog({
  orderKey: key,
  arrivedAt,
  onTakeBack,
  onNote,
  labels,
  onAskForLabel,
}: ScanLogProps): ReactElement {
  const t = useText();
  const nameOf = useOutcomeName();
  const latest = useLiveQuery(() => store.scans.where({ key }).reverse().limit(SHOWN).toArray(), [key]);
  const last = arrivedAt ? undefined : latest?.[0];
  const earlier = latest?.slice(last ? 1 : 0) ?? [];
  const waitingText = t(arrivedAt ? "arrived" : "ready");
  return (
    <>
      <div className="count-answer" data-outcome={arrivedAt ? "already" : colourOf(last)}>
        <div className="grow" role="status">
          <strong>{last ? nameOf(last) : waitingText}</strong>
          <div>{last?.code ?? arrivedAt}</div>
          <div>{last?.name}</div>
          {last?.holder && <div>{last.holder}</div>}
          {last?.location && <div>{t("registeredAt", { place: last.location })}</div>}
          {last?.note && !last.takeBack && <div>{t(last.note)}</div>}
          {last?.noteCount && <div>{t("noted", { count: last.noteCount })}</div>}
        </div>
        {last && !last.takeBack && (
          <div className="count-answer-actions">
            <Button size="large" text={t("undo")} onClick={() => onTakeBack(last)} />
            <Button size="large" text={t("note")} onClick={() => onNote(last)} />
          </div>
        )}
      </div>
      {last && !last.takeBack && <LabelState scan={last} labels={labels} onAsk={onAskForLabel} />}
      <Scrolling as="ul" className="count-list" aria-label={t("recent")}>
        {earlier.map((scan) => (
          <li key={scan.number}>
            <span className="grow">
              {scan.code}
              <small className="muted">{scan.name}</small>
            </span>
            <span>
              {nameOf(scan)}
              {scan.note === "writtenOff" && <small className="muted">{t("writtenOffShort")}</small>}
              {scan.noteCount && <small className="muted">{t("noted", { count: scan.noteCount })}</small>}
              {scan.newLabel && <small className="muted">{t(`label_${scan.newLabel.state}`)}</small>}
              {!scan.newLabel && !scan.takeBack && isOutdated(scan, labels) && (
                <small>
                  <RowAction text={t("queueOutdated")} of={scan.code} onClick={() => onAskForLabel(scan, "outdated")} />
                </small>
              )}
              {scan.waiting === 1 && <small className="muted">{t("unsent")}</small>}
            </span>
          </li>
        ))}
      </Scrolling>
    </>
  );
}
