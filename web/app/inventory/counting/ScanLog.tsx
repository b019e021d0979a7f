import { useLiveQuery } from "dexie-react-hooks";
import type { ReactElement } from "react";
import { OUTCOME_NAMES } from "../../../common/inventory/model.ts";
import { useLanguage } from "../../core/text.ts";
import { type KeptScan, store } from "./store.ts";
import { useText } from "./text.ts";

const SHOWN = 50;

/** The answer to the last scan, large, and those before it. */
export function ScanLog({ orderKey: key }: { orderKey: string }): ReactElement {
  const t = useText();
  const language = useLanguage();
  const [last, ...earlier] =
    useLiveQuery(() => store.scans.where({ key }).reverse().limit(SHOWN).toArray(), [key]) ?? [];
  const nameOf = ({ outcome }: KeptScan): string =>
    outcome === "unchecked" ? t("unchecked") : OUTCOME_NAMES[outcome][language];
  return (
    <>
      <div className="count-answer" role="status" data-outcome={last?.outcome}>
        <strong>{last ? nameOf(last) : t("ready")}</strong>
        <div>{last?.code}</div>
        <div>{last?.name}</div>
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
              {scan.waiting === 1 && <small className="muted">{t("unsent")}</small>}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
