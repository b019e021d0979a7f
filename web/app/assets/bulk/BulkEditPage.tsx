import { FormFooter } from "../../ui/FormFooter.tsx";
import "./bulk.css";
import { Button, NonIdealState } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { useLocation, useNavigate } from "react-router-dom";
import { resolveSelection } from "../../../common/assets/api.ts";
import { applyBulkEdit, bulkErrors, previewBulkEdit } from "../../../common/assets/bulk.ts";
import type { AssetSelection } from "../../../common/assets/query.ts";
import { LIMITS } from "../../../common/limits.ts";
import { isNetworkFailure, messageOf } from "../../core/api.ts";
import { formatCount } from "../../core/format.ts";
import { useAction, useCall } from "../../core/queries.ts";
import { DraftNotice, type OpenDraft, useDraftForm, WithDraft } from "../../ui/draft-form.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { showSuccess } from "../../ui/feedback.tsx";
import { ignoreEnter, useSubmission } from "../../ui/form.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded, Loading } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { usePaging } from "../../ui/Pager.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { SubmitButton } from "../../ui/SubmitButton.tsx";
import { useSettled } from "../../ui/settled.ts";
import { useCommonText } from "../../ui/text.ts";
import { BULK_EDITS_PATH, bulkEditPath } from "../paths.ts";
import { untick } from "../selection.ts";
import { selectionOf } from "../selection-address.ts";
import { TreatmentQuestion } from "../TreatmentQuestion.tsx";
import { useAssetText } from "../text.ts";
import { BulkPreviewView } from "./BulkPreviewView.tsx";
import { useBulkText } from "./text.ts";
import { useValueProblem, ValueFields } from "./ValueFields.tsx";
import { BULK_DRAFTS, type BulkFormValues, isFilled, NO_VALUES, wireChange } from "./values.ts";

/** A preview reads every selected asset, so it waits longer than a search does. */
const PREVIEW_PAUSE_MS = 400;

function BulkEditForm({ ids, draft }: { ids: number[]; draft: OpenDraft<BulkFormValues> }): ReactElement {
  const t = useBulkText();
  const common = useCommonText();
  const navigate = useNavigate();
  const valueProblem = useValueProblem();
  const title = t("title", { count: ids.length, total: formatCount(ids.length) });
  const form = useDraftForm(draft, {
    fresh: NO_VALUES,
    title: () => title,
    validate: ({ rows }) => ({ rows: rows.some((row) => !isFilled(row) || valueProblem(row)) && t("valueOrClear") }),
  });
  const [page, setPage] = useState(1);
  const [hasTried, setHasTried] = useState(false);

  const { rows, treatment } = form.values;
  const usable = rows.filter((row) => isFilled(row) && !valueProblem(row));
  const change = { ...wireChange(usable), treatment };
  const isSettled = useSettled(JSON.stringify(change), PREVIEW_PAUSE_MS) === JSON.stringify(change);
  const input = { ...change, selection: { ids }, ...usePaging(page) };
  const query = useCall(previewBulkEdit, input, { keep: true, gcTime: 0, enabled: usable.length > 0 && isSettled });
  const preview = usable.length > 0 ? query.data : undefined;
  const isCurrent = preview !== undefined && !query.isPlaceholderData;
  const need = preview?.treatmentNeed;
  const isUnanswered = need === "required" && treatment === "";
  const count = preview?.changing.ids.length ?? 0;

  const apply = useAction(applyBulkEdit, { quiet: true, key: form.requestKey });
  // The edit may have been saved, and the preview then shows nothing to change. So the same request goes again.
  const wasCutOff = isNetworkFailure(apply.error);
  const unanswered = wasCutOff && count === 0 ? apply.variables : undefined;

  async function submit(): Promise<void> {
    // An answer that is no longer asked for must not count.
    const request = unanswered ?? {
      ...change,
      treatment: need && treatment,
      selection: preview?.changing ?? { ids: [] },
      codes: preview?.codes,
    };
    const { id, changedCount } = await apply.mutateAsync(request);
    untick(ids);
    form.end();
    showSuccess(t("applied", { total: formatCount(changedCount) }));
    await navigate(bulkEditPath(id), { replace: true });
  }

  function check(): boolean {
    setHasTried(true);
    return form.check() && !isUnanswered;
  }

  function cancel(): void {
    form.end();
    void navigate("/asset/list");
  }

  const { pending, failure, onSubmit } = useSubmission(submit, check);
  const applyText = count > 0 ? t("apply", { count, total: formatCount(count) }) : t("applyNone");
  return (
    <Page title={title} actions={<LinkButton variant="minimal" to={BULK_EDITS_PATH} text={t("records")} />}>
      <DraftNotice form={form} />
      <div className="bulk-layout">
        <form id="bulk-edit" noValidate className="stack" onSubmit={onSubmit} onKeyDown={ignoreEnter}>
          <Panel title={t("newValues")}>
            <ValueFields form={form} />
          </Panel>
          {need && (
            <TreatmentQuestion
              value={treatment || (need === "offered" ? "change" : "")}
              isMissed={hasTried && isUnanswered}
              onChange={(answer) => form.set({ treatment: answer })}
            />
          )}
        </form>
        <Panel title={t("preview")}>
          {usable.length === 0 && <p className="muted">{t("previewHint")}</p>}
          {usable.length > 0 &&
            !preview &&
            (query.isError ? <Failure message={messageOf(query.error)} /> : <Loading />)}
          {preview && (
            <div className={isCurrent ? undefined : "bulk-outdated"} aria-busy={!isCurrent}>
              <BulkPreviewView preview={preview} page={page} onPage={setPage} />
            </div>
          )}
        </Panel>
      </div>
      <FormFooter failure={failure}>
        <SubmitButton
          form="bulk-edit"
          text={unanswered ? common("retry") : applyText}
          pending={pending}
          disabled={!unanswered && !(isCurrent && count > 0)}
        />
        <Button text={common("cancel")} onClick={cancel} />
      </FormFooter>
    </Page>
  );
}

function BackToList({ title }: { title: string }): ReactElement {
  return <NonIdealState title={title} action={<LinkButton to="/asset/list" text={useAssetText()("list")} />} />;
}

function FormOfSelection({ selection, search }: { selection: AssetSelection; search: string }): ReactElement {
  const t = useBulkText();
  const query = useCall(resolveSelection, { selection });
  // "All that match" are those that matched when the page opened: the edit itself may change what matches.
  const [ids, setIds] = useState<number[]>();
  if (!ids && query.data) setIds(query.data.ids);
  if (!ids) return <Loaded query={query}>{() => null}</Loaded>;
  if (ids.length === 0) return <BackToList title={t("noSelection")} />;
  if (ids.length > LIMITS.bulkAssets) {
    return <BackToList title={messageOf(bulkErrors.tooManyToEdit({ limit: formatCount(LIMITS.bulkAssets) }))} />;
  }
  return (
    <WithDraft kind={BULK_DRAFTS} record={search}>
      {(draft) => <BulkEditForm ids={ids} draft={draft} />}
    </WithDraft>
  );
}

export default function BulkEditPage(): ReactElement {
  const t = useBulkText();
  const { search } = useLocation();
  const given = selectionOf(new URLSearchParams(search));
  if (!given) return <BackToList title={t("noSelection")} />;
  const { revisions: _, ...selection } = given;
  return <FormOfSelection key={search} selection={selection} search={search} />;
}
