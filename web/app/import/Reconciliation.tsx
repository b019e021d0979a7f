// The proof of an import, before it and in its record: what became of every row.
import type { ImportKind } from "../../common/import/options.ts";
import "./import.css";
import { Fragment, type ReactElement } from "react";
import type { ImportCounts } from "../../common/import/api.ts";
import { OUTCOMES, type Outcome, type Reconciliation } from "../../common/import/reconciliation.ts";
import { formatCount, formatMoney } from "../core/format.ts";
import { useText } from "./text.ts";

export type Shown = Outcome | "all";

interface FiguresProps {
  counts: ImportCounts & { totalValue: number | null };
  /** Null for an import of an earlier release, whose figures cannot be opened. */
  reconciliation: Reconciliation | null;
  kind: ImportKind | undefined;
  /** The one that the import is about to make the company's. */
  currency?: string | undefined;
  shown?: Shown;
  onShow: (shown: Shown) => void;
}

/** Rows in the file = new + updated + unchanged + skipped + refused. Each figure opens its rows. */
export function Figures({ counts, kind, currency, reconciliation, shown, onShow }: FiguresProps): ReactElement {
  const t = useText();
  const figure = (name: Shown, count: number, rows = count): ReactElement => {
    const content = (
      <>
        <span className="muted">{name === "all" ? t("rows") : t(name)}</span>
        <strong data-figure={name} className={name === "refused" && count > 0 ? "import-danger" : ""}>
          {formatCount(count)}
        </strong>
        {count > rows && <span className="muted">{t("fromRows", { count: rows, rows: formatCount(rows) })}</span>}
      </>
    );
    if (!reconciliation || count === 0) return <div className="import-figure">{content}</div>;
    return (
      <button type="button" className="import-figure" aria-pressed={name === shown} onClick={() => onShow(name)}>
        {content}
      </button>
    );
  };
  return (
    <section className="panel import-figures" aria-label={t("reconciliation")}>
      {reconciliation && figure("all", reconciliation.rows)}
      {OUTCOMES.map((name, index) => (
        <Fragment key={name}>
          {reconciliation && <span className="muted">{index === 0 ? "=" : "+"}</span>}
          {figure(name, counts[name], reconciliation?.[name].count)}
        </Fragment>
      ))}
      {kind !== "staff" && counts.totalValue !== null && (
        <div className="import-figure import-value">
          <span className="muted">{currency ? t("totalValueIn", { code: currency }) : t("totalValue")}</span>
          <strong data-figure="totalValue">{formatMoney(counts.totalValue)}</strong>
        </div>
      )}
    </section>
  );
}
