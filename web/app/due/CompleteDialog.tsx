import { DraftDialog } from "../ui/DraftDialog.tsx";
import "./due.css";
import { Callout, FormGroup, InputGroup, RadioGroup, TextArea } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { z } from "zod";
import { DUE_RESULTS, type DueResult } from "../../common/assets/due-outcome.ts";
import { attachment } from "../../common/attachments/api.ts";
import { dueErrors, isDueDate } from "../../common/due/model.ts";
import { NOTE_LENGTH, type Plan, type Task } from "../../common/due/plans.ts";
import { completeTasks, SHORT_TEXT_LENGTH } from "../../common/due/records.ts";
import { nextDueAfter, openDateOf } from "../../common/due/schedule.ts";
import { NumberField, useChecks } from "../assets/NumberField.tsx";
import { AttachmentPicker } from "../attachments/AttachmentPicker.tsx";
import { messageOf } from "../core/api.ts";
import { today } from "../core/clock.ts";
import { formatCount } from "../core/format.ts";
import { useSeesPrices } from "../core/session.ts";
import { readAmount } from "../ui/amount.ts";
import { DateField } from "../ui/DateField.tsx";
import { formDraftKind, type OpenDraft, useDraftForm, WithDraft } from "../ui/draft-form.tsx";
import { Field } from "../ui/Field.tsx";
import type { Problems } from "../ui/form.ts";
import { useSave } from "../ui/save.ts";
import { useDueText } from "./text.ts";

/** A task as it was on the screen when it was chosen. */
export interface ChosenTask {
  readonly task: Task;
  readonly plan: Plan;
  /** The asset's code and name. */
  readonly assetText: string;
}

const NAMED_ASSETS = 3;

const recordValues = z.object({
  result: z.enum(DUE_RESULTS),
  doneOn: z.string(),
  nextDueOn: z.string(),
  cost: z.string(),
  doneBy: z.string(),
  certificate: z.string(),
  remark: z.string(),
  files: z.array(attachment),
});
type Values = z.output<typeof recordValues>;

const RECORD_DRAFTS = formDraftKind("dueRecord", 1, recordValues);
const BLANK = { nextDueOn: "", cost: "", doneBy: "", certificate: "", remark: "", files: [] };

function useProblems(): (values: Values) => Problems<Values> {
  const t = useDueText();
  const checks = useChecks();
  function doneProblem(day: string): string | false {
    if (!isDueDate(day)) return t("badDate");
    return day > today() && messageOf(dueErrors.doneInFuture());
  }
  function nextProblem({ doneOn, nextDueOn }: Values): string | false {
    if (!isDueDate(nextDueOn)) return nextDueOn !== "" && t("badDate");
    return nextDueOn < doneOn && messageOf(dueErrors.nextBeforeDone());
  }
  return (values) => ({
    doneOn: doneProblem(values.doneOn),
    nextDueOn: nextProblem(values),
    cost: checks.amount(values.cost),
  });
}

/** Says which date the server will set. */
function useNextHelp(chosen: readonly ChosenTask[], { doneOn, result }: Values): string | undefined {
  const t = useDueText();
  if (!isDueDate(doneOn)) return undefined;
  if (chosen.every(({ task: { last } }) => last && last.doneOn > doneOn)) return t("nextStays");
  const days = new Set(chosen.map(({ task, plan }) => nextDueAfter(plan, { dueOn: openDateOf(task), doneOn, result })));
  const [day = ""] = days;
  return days.size === 1 ? t("nextByPlan", { day }) : t("nextByPlans");
}

interface DialogProps {
  chosen: readonly ChosenTask[];
  onSaved?: () => void;
  onClose: () => void;
}

function CompleteForm({ chosen, onSaved, onClose, draft }: DialogProps & { draft: OpenDraft<Values> }): ReactElement {
  const t = useDueText();
  const seesPrices = useSeesPrices();
  const total = formatCount(chosen.length);
  const plans = [...new Map(chosen.map(({ plan }) => [plan.id, plan])).values()];
  const onlyPlan = plans.length === 1 ? plans[0] : undefined;
  const title = chosen.length === 1 ? t("completeOne", { name: onlyPlan?.name ?? "" }) : t("completeMany", { total });
  const names = chosen
    .slice(0, NAMED_ASSETS)
    .map(({ assetText, plan }) => (chosen.length === 1 ? assetText : `${assetText} (${plan.name})`))
    .join(", ");
  const form = useDraftForm<Values>(draft, {
    fresh: { ...BLANK, result: "passed", doneOn: today() },
    title: () => title,
    validate: useProblems(),
  });
  const { values, errors } = form;
  const nextHelp = useNextHelp(chosen, values);
  const resultHelp = { passed: undefined, failed: t("failedHelp"), skipped: t("skippedHelp") }[values.result];
  const save = useSave(form.requestKey);

  async function submit(): Promise<void> {
    const { cost, files, ...rest } = values;
    await save(completeTasks, {
      ...rest,
      tasks: chosen.map(({ task }) => ({ planId: task.planId, assetId: task.assetId, lastId: task.last?.id ?? 0 })),
      cost: seesPrices ? readAmount(cost) : null,
      attachmentIds: files.map(({ id }) => id),
    });
    onSaved?.();
  }

  return (
    <DraftDialog title={title} width={600} form={form} onSubmit={submit} onClose={onClose}>
      <p className="due-text">{chosen.length > NAMED_ASSETS ? t("andMore", { names, total }) : names}</p>
      {onlyPlan?.instructions && (
        <Callout compact className="due-text due-instructions">
          {onlyPlan.instructions}
        </Callout>
      )}
      <FormGroup helperText={resultHelp}>
        <RadioGroup
          inline
          label={t("result")}
          selectedValue={values.result}
          options={DUE_RESULTS.map((value) => ({ value, label: t(value) }))}
          onChange={({ currentTarget }) => form.set({ result: currentTarget.value as DueResult })}
        />
      </FormGroup>
      <div className="field-pair">
        <Field required label={t("doneOn")} error={errors.doneOn}>
          <DateField value={values.doneOn} onChange={(doneOn) => form.set({ doneOn })} />
        </Field>
        <Field label={t("nextDueOn")} help={nextHelp} error={errors.nextDueOn}>
          <DateField value={values.nextDueOn} onChange={(nextDueOn) => form.set({ nextDueOn })} />
        </Field>
        <Field label={t("doneBy")}>
          <InputGroup maxLength={SHORT_TEXT_LENGTH} {...form.bind("doneBy")} />
        </Field>
        <Field label={t("certificate")}>
          <InputGroup maxLength={SHORT_TEXT_LENGTH} {...form.bind("certificate")} />
        </Field>
        {seesPrices && (
          <NumberField form={form} name="cost" label={t("cost")} help={chosen.length > 1 ? t("costShared") : ""} />
        )}
      </div>
      <Field label={t("remark")}>
        <TextArea fill rows={2} maxLength={NOTE_LENGTH} {...form.bind("remark")} />
      </Field>
      <FormGroup label={t("files")}>
        <AttachmentPicker value={values.files} onChange={(files) => form.set({ files })} />
      </FormGroup>
    </DraftDialog>
  );
}

export function CompleteDialog(props: DialogProps): ReactElement {
  const first = props.chosen[0]?.task;
  const record = [first?.planId, first?.assetId, first?.last?.id, props.chosen.length].join(" ");
  return (
    <WithDraft kind={RECORD_DRAFTS} record={record} fallback={null}>
      {(draft) => <CompleteForm {...props} draft={draft} />}
    </WithDraft>
  );
}
