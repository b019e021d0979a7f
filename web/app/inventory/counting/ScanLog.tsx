import { Button } from "@blueprintjs/core";
import { useLiveQuery } from "dexie-react-hooks";
import type { ReactElement } from "react";
import { OUTCOME_NAMES } from "../../../common/inventory/model.ts";
import { useLanguage } from "../../core/text.ts";
import { type KeptScan, store } from "./store.ts";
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
  onTakeBack: (scan: KeptScan) => void;
}

/** The answer to the last scan, large, and those before it. */
export function ScanLog({ orderKey: key, onTakeBack }: ScanLogProps): ReactElement {
  const t = useText();
  const nameOf = useOutcomeName();
  const latest = useLiveQuery(() => store.scans.where({ key }).reverse().limit(SHOWN).toArray(), [key]);
  const [last, ...earlier] = latest ?? [];
  return (
    <>
      <div className="count-answer" data-outcome={colourOf(last)}>
        <div className="grow" role="status">
          <strong>{last ? nameOf(last) : t("ready")}</strong>
          <div>{last?.code}</div>
          <div>{last?.name}</div>
          {last?.note && !last.takeBack && <div>{t(last.note)}</div>}
        </div>
        {last && !last.takeBack && <Button size="large" text={t("undo")} onClick={() => onTakeBack(last)} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ul className="count-list" aria-label={t("recent")} tabIndex={0}>
        {earlier.map((scan) => (
          <li key={scan.number}>
            <span className="grow">
              {scan.code}
              <small className="muted">{scan.name}</small>
            </span>
            <span>
              {nameOf(scan)}
              {scan.note === "writtenOff" && <small className="muted">{t("writtenOffShort")}</small>}
              {scan.waiting === 1 && <small className="muted">{t("unsent")}</small>}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
