import { HTMLTable } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router-dom";
import type { Outcome, Reconciliation } from "../../../common/import/reconciliation.ts";
import { formatCount } from "../../core/format.ts";
import { Scrolling } from "../../ui/Scrolling.tsx";
import { TableHead } from "../../ui/TableHead.tsx";
import { OldAndNew, RowRanges, rowsName } from "../rows.tsx";
import { useText } from "../text.ts";
import type { FullRecord } from "./RecordPage.tsx";

function Rows({ titles, children }: { titles: string[]; children: ReactNode }): ReactElement {
  return (
    <HTMLTable className="import-rows" compact>
      <TableHead titles={titles} />
      <tbody>{children}</tbody>
    </HTMLTable>
  );
}

interface Props {
  record: FullRecord;
  reconciliation: Reconciliation;
  outcome: Exclude<Outcome, "refused">;
}

/** The rows behind one figure of an import's record. */
export function OpenedFigure({ record, reconciliation, outcome }: Props): ReactElement {
  const t = useText();
  const { sheets, skippedRows } = reconciliation;
  const { changes, updated, recordID } = record;
  return (
    <Scrolling as="section" className="panel grow import-opened" aria-label={t(outcome)}>
      <RowRanges set={reconciliation[outcome]} sheets={sheets} />
      {outcome === "created" && record.state === "done" && record.kind === "assets" && (
        <Link to={`/asset/list?importId=${recordID}`}>{t("openCreated")}</Link>
      )}
      {outcome === "skipped" && skippedRows.length > 0 && (
        <Rows titles={[t("row"), t("reason"), t("content")]}>
          {skippedRows.map(({ row, reason, text }) => (
            <tr key={row}>
              <th scope="row">{rowsName(sheets, row)}</th>
              <td>{t(`skipped-${reason}`)}</td>
              <td className="import-reason">{text}</td>
            </tr>
          ))}
        </Rows>
      )}
      {outcome === "updated" && (
        <Rows titles={[t("row"), t(record.kind === "staff" ? "person" : "asset"), t("oldAndNew")]}>
          {changes.map(({ row, code, values }) => (
            <tr key={`${row} ${code}`}>
              <th scope="row">{rowsName(sheets, row)}</th>
              <td>{code}</td>
              <td className="import-reason">
                {values.map((change) => (
                  <div key={change.column}>
                    {t("place", { place: change.column })}
                    <OldAndNew {...change} />
                  </div>
                ))}
              </td>
            </tr>
          ))}
        </Rows>
      )}
      {outcome === "updated" && changes.length < updated && (
        <p className="muted">
          {t(record.kind === "staff" ? "moreStaffChanges" : "moreChanges", {
            total: formatCount(updated - changes.length),
          })}
        </p>
      )}
    </Scrolling>
  );
}
