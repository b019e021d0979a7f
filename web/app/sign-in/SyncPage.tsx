import { OldAndNew } from "../import/rows.tsx";
import "./sign-in.css";
import { Button, Callout, type Intent } from "@blueprintjs/core";
import { Refresh } from "@blueprintjs/icons";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useState } from "react";
import { useNavigate } from "react-router-dom";
import { withoutFlag } from "../../common/import/problems.ts";
import { type Answers, isOpen } from "../../common/import/questions.ts";
import { FIRST_SYNC_ROW, previewSync, type SyncPreview, startSync } from "../../common/sign-in/api.ts";
import { call, messageOf } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { useAction } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { NewNames, ProblemList, recordPath } from "../import/parts.tsx";
import { QuestionList } from "../import/QuestionList.tsx";
import { Figures } from "../import/Reconciliation.tsx";
import { StaffNotes } from "../import/StaffNotes.tsx";
import { useText as useImportText } from "../import/text.ts";
import { Failure } from "../ui/Failure.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { useSignInText } from "./text.ts";

/** A longer list starts folded. */
const SHORT_LIST = 20;

interface ListProps {
  title: "leavers" | "closedSubUsers" | "stayLeft" | "newLogins" | "notSynced" | "changes";
  intent?: Intent;
  items: readonly ReactNode[];
}

function List({ title, intent, items }: ListProps): ReactNode {
  const t = useSignInText();
  if (items.length === 0) return null;
  const list = (
    <details className="import-names" open={items.length <= SHORT_LIST}>
      <summary>{t(title, { total: formatCount(items.length) })}</summary>
      <ul className="import-list">
        {items.map((item, index) => (
          <li key={index}>{item}</li>
        ))}
      </ul>
    </details>
  );
  if (!intent) return <div className="panel">{list}</div>;
  return (
    <Callout compact intent={intent} icon={null}>
      {list}
    </Callout>
  );
}

function Effects({ preview }: { preview: SyncPreview }): ReactElement {
  const t = useSignInText();
  const words = useImportText();
  const nameOn = (row: number | null): string => preview.names[(row ?? 0) - FIRST_SYNC_ROW] ?? "";
  const about = (row: number | null, what: ReactNode): ReactElement => (
    <>
      <strong>{words("place", { place: nameOn(row) })}</strong>
      {what}
    </>
  );
  // The rows of an open question are shown with it.
  const refusals = preview.errors.filter(({ kind }) => kind !== "unanswered");
  const notSynced = [
    ...refusals.map(({ row, message }) => about(row, withoutFlag(message))),
    ...preview.reconciliation.skippedRows.map(({ row }) => about(row, t("noPerson"))),
  ];
  const changes = preview.changes.map(({ row, values }) =>
    about(
      row,
      values.map((change) => (
        <span key={change.column} className="sync-change">
          {change.column} <OldAndNew {...change} />
        </span>
      )),
    ),
  );
  const warnings = preview.warnings.map((warning) => ({ ...warning, row: null }));
  return (
    <>
      <List title="leavers" intent="warning" items={preview.leavers} />
      <List title="closedSubUsers" intent="warning" items={preview.closedSubUsers} />
      {preview.staff && <StaffNotes {...preview.staff} />}
      <List
        title="newLogins"
        intent="primary"
        items={preview.newLogins.map(({ login, subUser }) => `${login} → ${subUser}`)}
      />
      <List title="notSynced" intent="danger" items={notSynced} />
      <List title="stayLeft" items={preview.stayLeft} />
      <List title="changes" items={changes} />
      <NewNames additions={preview.additions} />
      <ProblemList title={words("warnings")} intent="warning" problems={warnings} />
      {preview.newLinks > 0 && <div className="muted">{t("newLinks", { total: formatCount(preview.newLinks) })}</div>}
    </>
  );
}

export default function SyncPage(): ReactElement {
  const t = useSignInText();
  const words = useImportText();
  const navigate = useNavigate();
  const [answers, setAnswers] = useState<Answers>({});
  // Not `useCall`, which would read the whole directory again after every write and each time the window gets the focus.
  const check = useQuery({
    queryKey: ["sync preview", answers, useLanguage()],
    queryFn: ({ signal }) => call(previewSync, { answers }, { signal }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const start = useAction(startSync, { quiet: true });

  function footer(preview: SyncPreview): ReactElement {
    const isAsking = preview.questions.some(isOpen);
    const { created, updated, newLinks, closedSubUsers, seen } = preview;
    const hasWork = created + updated + newLinks + closedSubUsers.length > 0;
    const sync = (): void =>
      start.mutate(
        { answers, seen },
        { onSuccess: (record) => void navigate(recordPath(record)), onError: () => void check.refetch() },
      );
    return (
      <div className="row form-footer">
        <span className="muted grow">{isAsking ? words("answerFirst") : t(hasWork ? "previewHint" : "upToDate")}</span>
        {hasWork && (
          <Button
            intent="primary"
            text={t("syncNow")}
            loading={start.isPending}
            disabled={isAsking || check.isFetching}
            onClick={sync}
          />
        )}
      </div>
    );
  }

  const again = (
    <Button icon={<Refresh />} text={t("readAgain")} loading={check.isFetching} onClick={() => void check.refetch()} />
  );
  return (
    <Page title={t("sync")} actions={again}>
      <Loaded query={check}>
        {(preview) => (
          <div className="stack sync-preview">
            <Figures counts={preview} kind="staff" reconciliation={null} onShow={() => {}} />
            <QuestionList questions={preview.questions} onAnswer={(given) => setAnswers({ ...answers, ...given })} />
            <Effects preview={preview} />
            <Failure message={start.error ? messageOf(start.error) : ""} />
            {footer(preview)}
          </div>
        )}
      </Loaded>
    </Page>
  );
}
