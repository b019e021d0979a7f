// The proof of an import, before it and in its record: what became of every row, and our sums beside the file's.
import type { ImportKind } from "../../common/import/options.ts";
import "./import.css";
import { Icon } from "@blueprintjs/core";
import { Tick } from "@blueprintjs/icons";
import { Fragment, type ReactElement, type ReactNode } from "react";
import type { ImportCounts, ShownChange } from "../../common/import/api.ts";
import { OUTCOMES, type Outcome, type Reconciliation, type RowSet } from "../../common/import/reconciliation.ts";
import { placeOf, rowNumberOf } from "../../common/import/row-ids.ts";
import { formatCount, formatMoney } from "../core/format.ts";
import { OpeningTotals } from "./OpeningTotals.tsx";
import { useText } from "./text.ts";

export type Shown = Outcome | "all";

/** A row or a run of rows as the user finds it in the file, such as 家具 3–7. */
export function rowsName(sheets: readonly string[], first: number, last = first): string {
  const { row, sheet } = placeOf(first, sheets);
  return [sheet, first === last ? row : `${row}–${rowNumberOf(last)}`].filter(Boolean).join(" ");
}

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

const TOTALS_IN_VIEW = 6;

function FileTotals({ totals, sheets }: Reconciliation): ReactNode {
  const t = useText();
  if (totals.length === 0) return null;
  const differing = totals.filter(({ difference }) => difference !== 0).length;
  return (
    <details className="panel import-names" open={differing > 0 || totals.length <= TOTALS_IN_VIEW}>
      <summary className={differing > 0 ? "import-danger" : ""}>
        {differing > 0 ? t("totalsDiffer", { total: differing }) : t("totalsAgree", { total: totals.length })}
      </summary>
      <table className="import-totals">
        <thead>
          <tr className="muted">
            <th>{t("row")}</th>
            <th>{t("fileSays")}</th>
            <th>{t("ourSum")}</th>
          </tr>
        </thead>
        <tbody>
          {totals.map(({ row, label, stated, sum, difference, firstRow, lastRow }) => (
            <tr key={row}>
              <td>
                {rowsName(sheets, row)} {label}
                <div className="muted">{t("ofRows", { rows: rowsName([], firstRow, lastRow) })}</div>
              </td>
              <td>{formatMoney(stated)}</td>
              <td>
                {formatMoney(sum)}
                <div className="import-danger">
                  {difference === 0 ? (
                    <Icon icon={<Tick title={t("agrees")} />} intent="success" />
                  ) : (
                    t("difference", { amount: formatMoney(difference) })
                  )}
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

function LeftOut({ sheets, sheetsLeftOut, hiddenRows, columnsLeftOut }: Reconciliation): ReactNode {
  const t = useText();
  const hidden = hiddenRows.rows.slice(0, 20).map((row) => rowsName(sheets, row));
  const hiddenNote = { total: formatCount(hiddenRows.count), rows: hidden.join(", ") };
  const lines = [
    ...sheetsLeftOut.map(({ name, rows }) => t("sheetLeftOut", { name, rows: formatCount(rows) })),
    ...(hiddenRows.count > 0 && hiddenRows.areSkipped ? [t("hiddenLeftOut", hiddenNote)] : []),
    ...columnsLeftOut.map(({ header, holds, isParameter }) =>
      t(isParameter ? "columnAsParameter" : "columnLeftOut", { header, holds: t(holds) }),
    ),
  ];
  return (
    lines.length > 0 && (
      <details className="panel import-names" open>
        <summary>{t("leftOut")}</summary>
        <ul className="import-list">
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </details>
    )
  );
}

/** The warnings that `FileNotes` shows in its own way. */
export const isInFileNotes = ({ kind }: { kind: string }): boolean =>
  kind === "totalDiffers" || kind === "otherSheets" || kind === "skippedRows";

export function FileNotes({ reconciliation }: { reconciliation: Reconciliation }): ReactElement {
  return (
    <>
      {reconciliation.opening && <OpeningTotals {...reconciliation.opening} />}
      <FileTotals {...reconciliation} />
      <LeftOut {...reconciliation} />
    </>
  );
}

export function RowRanges({ set, sheets }: { set: RowSet; sheets: readonly string[] }): ReactElement {
  const t = useText();
  const listed = set.ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const names = set.ranges.map(([first, last]) => rowsName(sheets, first, last));
  return <p>{t("inRows", { rows: names.join(", ") + (listed < set.count ? ", …" : "") })}</p>;
}

export function OldAndNew({ from, to }: Omit<ShownChange, "column">): ReactElement {
  const t = useText();
  return (
    <>
      <del className="muted">{from || t("blankValue")}</del> → <ins>{to || t("blankValue")}</ins>
    </>
  );
}
