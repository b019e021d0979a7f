import { Button, Callout, HTMLTable } from "@blueprintjs/core";
import { Print, Undo } from "@blueprintjs/icons";
import { type ReactElement, type ReactNode, useState } from "react";
import { Link, useNavigate } from "react-router-dom";
import { Permission } from "../../../common/api/permissions.ts";
import { undoImport } from "../../../common/import/api.ts";
import { formatCount } from "../../core/format.ts";
import { useAction } from "../../core/queries.ts";
import { useMay } from "../../core/session.ts";
import { Failure } from "../../ui/Failure.tsx";
import { confirm } from "../../ui/feedback.tsx";
import { ReprintOffer } from "../../ui/ReprintOffer.tsx";
import { Scrolling } from "../../ui/Scrolling.tsx";
import { TableHead } from "../../ui/TableHead.tsx";
import { FileNotes, isInFileNotes } from "../FileNotes.tsx";
import { isUnderWay, NewNames, ProblemList, recordPath, useTargetName } from "../parts.tsx";
import { Figures, type Shown } from "../Reconciliation.tsx";
import { StaffNotes } from "../StaffNotes.tsx";
import { useText } from "../text.ts";
import { OpenedFigure } from "./OpenedFigure.tsx";
import { DownloadRefusedButton, ProblemGrid } from "./ProblemGrid.tsx";
import { type FullRecord, RecordPage } from "./RecordPage.tsx";

function Actions({ record }: { record: FullRecord }): ReactNode {
  const t = useText();
  const may = useMay();
  const navigate = useNavigate();
  const undo = useAction(undoImport);
  const { recordID, name, created, updated } = record;
  const isStaff = record.kind === "staff";
  async function askToUndo(): Promise<void> {
    const message = t(isStaff ? "undoStaffQuestion" : "undoQuestion", {
      name,
      created: formatCount(created),
      updated: formatCount(updated),
    });
    if (!(await confirm({ message, action: t("undo") }))) return;
    const undoing = await undo.mutateAsync({ recordID }).catch(() => undefined);
    if (undoing && isUnderWay(undoing.state)) void navigate(recordPath(undoing));
  }
  if (record.state !== "done") return null;
  return (
    <>
      {isStaff && (
        <Button
          intent="primary"
          text={t("viewStaff")}
          onClick={() => void navigate("/organization/organization-list")}
        />
      )}
      {!isStaff && created > 0 && (
        <Button
          intent="primary"
          text={t("viewAssets")}
          onClick={() => void navigate(`/asset/list?importId=${recordID}`)}
        />
      )}
      {!isStaff && created > 0 && may([Permission.printLabels]) && (
        <Button
          icon={<Print />}
          text={t("printLabels")}
          onClick={() => void navigate(`/asset/print?importId=${recordID}&isASC=true`)}
        />
      )}
      {record.mayUndo && created + updated > 0 && (
        <Button icon={<Undo />} text={t("undo")} disabled={undo.isPending} onClick={() => void askToUndo()} />
      )}
    </>
  );
}

function Mapping({ columns, kind }: Pick<FullRecord, "columns" | "kind">): ReactElement {
  const t = useText();
  const nameOf = useTargetName(kind);
  return (
    <Scrolling className="panel grow import-scroll">
      <HTMLTable className="import-table" compact striped aria-label={t("mapping")}>
        <TableHead titles={[t("column"), t("target")]} />
        <tbody>
          {columns.map(({ header, target }) => (
            <tr key={header}>
              <td>{header}</td>
              <td>{nameOf(target)}</td>
            </tr>
          ))}
        </tbody>
      </HTMLTable>
    </Scrolling>
  );
}

function AnswersGiven({ answers }: Pick<FullRecord, "answers">): ReactNode {
  const t = useText();
  return (
    answers.length > 0 && (
      <details className="panel import-names">
        <summary>{t("answersGiven", { total: answers.length })}</summary>
        <ul className="import-list">
          {answers.map(({ question, answer }) => (
            <li key={question}>
              {question} <strong>{answer}</strong>
            </li>
          ))}
        </ul>
      </details>
    )
  );
}

function Details({ record }: { record: FullRecord }): ReactElement {
  const t = useText();
  const [shown, setShown] = useState<Shown>("all");
  const { reconciliation, recordID } = record;
  const warnings = record.warnings.filter((warning) => !reconciliation || !isInFileNotes(warning));

  function opened(): ReactElement {
    if (shown === "refused") return <ProblemGrid recordID={recordID} />;
    if (shown !== "all" && reconciliation)
      return <OpenedFigure record={record} reconciliation={reconciliation} outcome={shown} />;
    return record.leftAlone > 0 ? <ProblemGrid recordID={recordID} leftAlone /> : <Mapping {...record} />;
  }

  return (
    <>
      <Failure message={record.failCause ?? ""} />
      <Figures counts={record} kind={record.kind} reconciliation={reconciliation} shown={shown} onShow={setShown} />
      {record.state === "undone" && (
        <Callout role="status" intent="primary" icon={null} compact>
          {t(record.kind === "staff" ? "undoStaffResult" : "undoResult", {
            undone: formatCount(record.undone),
            leftAlone: formatCount(record.leftAlone),
          })}
        </Callout>
      )}
      {record.refused > 0 && (
        <div className="row">
          <span className="import-danger">{t("someRefused", { rows: formatCount(record.refused) })}</span>
          {record.mayReadRows && <Link to={`/asset/importFailCause?id=${recordID}`}>{t("seeRefused")}</Link>}
          {record.mayDownloadRows && <DownloadRefusedButton record={record} />}
        </div>
      )}
      {/* A staff import changes names, and no asset. */}
      {record.updated > 0 && <ReprintOffer among={record.kind === "staff" ? {} : { changedBy: String(recordID) }} />}
      <div className="import-split grow">
        <div className="stack grow">{opened()}</div>
        <Scrolling className="import-side wide stack">
          {record.staff && record.state === "done" && <StaffNotes {...record.staff} recordID={recordID} />}
          {reconciliation && <FileNotes reconciliation={reconciliation} />}
          <ProblemList title={t("warnings")} intent="warning" problems={warnings} />
          <AnswersGiven answers={record.answers} />
          {record.state === "done" && <NewNames additions={record.additions} />}
        </Scrolling>
      </div>
    </>
  );
}

export default function DetailsPage(): ReactElement {
  const t = useText();
  return (
    <RecordPage title={t("details")} actions={(record) => <Actions record={record} />}>
      {(record) => <Details key={record.recordID} record={record} />}
    </RecordPage>
  );
}
