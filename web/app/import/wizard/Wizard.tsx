import { Button } from "@blueprintjs/core";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { forgetImport } from "../../../common/import/api.ts";
import type { ImportOptions } from "../../../common/import/options.ts";
import type { Answers } from "../../../common/import/questions.ts";
import { formatCount } from "../../core/format.ts";
import { useAction } from "../../core/queries.ts";
import { useSeesPrices } from "../../core/session.ts";
import { DraftNotice } from "../../ui/draft-form.tsx";
import { showError } from "../../ui/feedback.tsx";
import { Page } from "../../ui/Page.tsx";
import { useText } from "../text.ts";
import { CheckStep } from "./CheckStep.tsx";
import { useWizardDrafts } from "./draft.ts";
import { MappingTable } from "./MappingTable.tsx";
import type { OpenFile } from "./open-file.ts";
import { ReadingSettings } from "./ReadingSettings.tsx";

const STEPS = ["stepFile", "stepMapping", "stepCheck"] as const;

export function Wizard({ file, onClose }: { file: OpenFile; onClose: () => void }): ReactElement {
  const t = useText();
  const [step, setStep] = useState(file.restored?.value.step ?? "stepMapping");
  const [reading, setReading] = useState(file.first);
  /** Choices that the worker is still reading the file with. */
  const [pending, setPending] = useState<ImportOptions>();
  const [answers, setAnswers] = useState<Answers>(file.restored?.value.answers ?? {});
  const latest = useRef<ImportOptions>(undefined);
  const options = pending ?? reading.options;
  const drafts = useWizardDrafts();
  useEffect(() => {
    const { fileId, name, key } = file;
    const value = { fileId, step, answers, options: reading.options, remembered: reading.remembered };
    void drafts.keep(reading.options.kind ?? "assets", { title: name, requestKey: key, value });
  }, [drafts, file, step, answers, reading]);

  async function readWith(wanted: ImportOptions): Promise<void> {
    latest.current = wanted;
    setPending(wanted);
    const read = await file.read(wanted).catch(showError);
    if (latest.current !== wanted) return;
    if (read) setReading(read);
    setPending(undefined);
  }

  const { remembered } = reading;
  const forget = useAction(forgetImport);
  const startAfresh = (): Promise<void> => readWith({ kind: options.kind, encoding: options.encoding });

  const actions = (
    <>
      <ol className="import-steps" aria-label={t("steps")}>
        {STEPS.map((each) => (
          <li key={each} aria-current={each === step ? "step" : undefined}>
            {t(each)}
          </li>
        ))}
      </ol>
      <strong className="import-file" title={file.name}>
        {file.name}
      </strong>
      <Button text={t("otherFile")} onClick={onClose} />
    </>
  );
  const props = { reading, options, onChange: (changes: ImportOptions) => void readWith({ ...options, ...changes }) };
  const lacksAmounts = !useSeesPrices() && options.kind !== "staff";
  const canGoOn = !pending && reading.outline.blockers.length === 0;
  return (
    <Page title={t(options.kind === "staff" ? "peopleTitle" : "title")} actions={actions}>
      <DraftNotice form={{ restoredAt: file.restored?.changedAt, restart: onClose }} />
      {step === "stepCheck" ? (
        <CheckStep
          file={file}
          reading={reading}
          answers={answers}
          onAnswer={(given) => setAnswers({ ...answers, ...given })}
          onBack={() => setStep("stepMapping")}
          onStarted={onClose}
        />
      ) : (
        <>
          <div className="import-split grow">
            <ReadingSettings {...props} />
            <MappingTable {...props} />
          </div>
          <div className="row">
            <span className="muted grow" role="status">
              {t("rowsFound", { rows: formatCount(reading.outline.rowCount) })}{" "}
              {remembered && `· ${t("remembered", { day: remembered.day })}`}{" "}
              {lacksAmounts && `· ${t("amountsLeftOut")}`}
            </span>
            {remembered && (
              <Button
                variant="minimal"
                text={t("forget")}
                loading={forget.isPending}
                onClick={() => forget.mutate({ headers: remembered.headers }, { onSuccess: startAfresh })}
              />
            )}
            <Button intent="primary" text={t("next")} disabled={!canGoOn} onClick={() => setStep("stepCheck")} />
          </div>
        </>
      )}
    </Page>
  );
}
