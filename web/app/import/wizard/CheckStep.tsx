import { Button, NonIdealState, Spinner } from "@blueprintjs/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import { type ImportPreview, type ImportRecord, previewImport, startImport } from "../../../common/import/api.ts";
import { type Answers, isOpen } from "../../../common/import/questions.ts";
import { call, messageOf } from "../../core/api.ts";
import { useAction } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { Failure } from "../../ui/Failure.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Scrolling } from "../../ui/Scrolling.tsx";
import { FileNotes, isInFileNotes } from "../FileNotes.tsx";
import { NewNames, ProblemList, recordPath } from "../parts.tsx";
import { QuestionList } from "../QuestionList.tsx";
import { Figures, type Shown } from "../Reconciliation.tsx";
import { StaffNotes } from "../StaffNotes.tsx";
import { useText } from "../text.ts";
import type { OpenFile, Reading } from "./open-file.ts";
import { RowGrid } from "./RowGrid.tsx";

interface Props {
  file: OpenFile;
  reading: Reading;
  answers: Answers;
  onAnswer: (answers: Answers) => void;
  onBack: () => void;
  onStarted: () => void;
}

/** The rows that most need a look. */
function firstShown(preview: ImportPreview | undefined): Shown {
  if (preview?.refused) return "refused";
  return preview?.updated && !preview.created ? "updated" : "all";
}

/** The dry run, and the button that makes it real. */
export function CheckStep({ file, reading, answers, onAnswer, onBack, onStarted }: Props): ReactElement {
  const t = useText();
  const navigate = useNavigate();
  const [opened, setOpened] = useState<Shown>();
  const upload = { fileId: file.fileId, options: { ...reading.options, answers } };
  const check = useQuery({
    queryKey: ["import dry run", file.key, upload.options, useLanguage()],
    queryFn: ({ signal }) => call(previewImport, upload, { signal }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const start = useAction(startImport, { quiet: true, key: file.key });
  const onSuccess = (record: ImportRecord): void => {
    onStarted();
    void navigate(recordPath(record));
  };
  const preview = check.data;
  // With only refused rows, starting still gives the workbook of reasons.
  const hasWork = preview !== undefined && preview.created + preview.updated + preview.refused > 0;
  const isAsking = preview?.questions.some(isOpen) ?? false;
  const shown = opened === "all" || (opened && preview?.[opened]) ? opened : firstShown(preview);
  const adoption = preview?.questions.find(({ kind, answer }) => kind === "rate" && answer === "adopt");

  function hint(): string {
    if (isAsking) return t("answerFirst");
    if (preview?.refused) return t("willRefuse");
    return preview && !hasWork ? t("nothingToDo") : "";
  }

  return (
    <>
      {check.isPending ? (
        <NonIdealState
          className="grow"
          icon={<Spinner size={32} aria-label={t("checking")} />}
          description={t("checking")}
        />
      ) : (
        <Loaded query={check}>
          {(preview) => (
            <>
              <Figures
                counts={preview}
                kind={reading.options.kind}
                currency={adoption?.key.split(":")[1]}
                reconciliation={preview.reconciliation}
                shown={shown}
                onShow={setOpened}
              />
              <div className="import-split grow">
                <RowGrid key={shown} file={file} reading={reading} preview={preview} shown={shown} />
                <Scrolling className="import-side wide stack">
                  <QuestionList questions={preview.questions} onAnswer={onAnswer} />
                  {preview.staff && <StaffNotes {...preview.staff} />}
                  <FileNotes reconciliation={preview.reconciliation} />
                  <ProblemList
                    title={t("warnings")}
                    intent="warning"
                    problems={preview.warnings.filter((warning) => !isInFileNotes(warning))}
                  />
                  <NewNames additions={preview.additions} />
                </Scrolling>
              </div>
            </>
          )}
        </Loaded>
      )}
      <Failure message={start.error ? messageOf(start.error) : ""} />
      <div className="row">
        <span className="muted grow">{hint()}</span>
        <Button text={t("previous")} disabled={start.isPending} onClick={onBack} />
        <Button
          intent="primary"
          text={t(start.isPending ? "running" : start.isError ? "retry" : "start")}
          disabled={!hasWork || isAsking || check.isFetching || start.isPending}
          onClick={() => start.mutate(upload, { onSuccess })}
        />
      </div>
    </>
  );
}
