// Our sums beside the file's own, and what of the file was left out.

import { Icon } from "@blueprintjs/core";
import { Tick } from "@blueprintjs/icons";
import type { ReactElement, ReactNode } from "react";
import type { Reconciliation } from "../../common/import/reconciliation.ts";
import { formatCount, formatMoney } from "../core/format.ts";
import { OpeningTotals } from "./OpeningTotals.tsx";
import { rowsName } from "./rows.tsx";
import { useText } from "./text.ts";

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
