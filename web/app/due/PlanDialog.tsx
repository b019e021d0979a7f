import { DraftDialog } from "../ui/DraftDialog.tsx";
import "./due.css";
import { FormGroup, HTMLSelect, InputGroup, RadioGroup, TextArea } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { z } from "zod";
import { PLAN_KINDS } from "../../common/assets/due-outcome.ts";
import { isDueDate } from "../../common/due/model.ts";
import { NOTE_LENGTH, PLAN_NAME_LENGTH, type Plan, savePlan } from "../../common/due/plans.ts";
import { MOST_UNITS, REPEATS, UNIT_NAMES, UNITS } from "../../common/due/schedule.ts";
import { AssetPicker } from "../assets/AssetPicker.tsx";
import { ClassificationPicker } from "../assets/ClassificationPicker.tsx";
import { NumberField, useChecks } from "../assets/NumberField.tsx";
import { useLanguage } from "../core/text.ts";
import { readAmount } from "../ui/amount.ts";
import { DateField } from "../ui/DateField.tsx";
import { formDraftKind, type OpenDraft, useDraftForm, WithDraft } from "../ui/draft-form.tsx";
import { Field } from "../ui/Field.tsx";
import type { Form } from "../ui/form.ts";
import { StaffPicker } from "../ui/StaffPicker.tsx";
import { useSave } from "../ui/save.ts";
import { usePlanRights, useTargetText } from "./plan-facts.ts";
import { useDueText } from "./text.ts";

const planValues = z.object({
  revision: z.string().optional(),
  kind: z.enum(PLAN_KINDS),
  name: z.string(),
  isOfCategory: z.boolean(),
  assetId: z.number().nullable(),
  classificationId: z.number().nullable(),
  every: z.string(),
  unit: z.enum(UNITS),
  repeat: z.enum(REPEATS),
  firstDueOn: z.string(),
  staffId: z.number().nullable(),
  instructions: z.string(),
});
type Values = z.output<typeof planValues>;

const PLAN_DRAFTS = formDraftKind("duePlan", 1, planValues);

const BLANK: Values = {
  kind: "maintenance",
  name: "",
  isOfCategory: false,
  assetId: null,
  classificationId: null,
  every: "12",
  unit: "month",
  repeat: "afterDone",
  firstDueOn: "",
  staffId: null,
  instructions: "",
};

function TargetFields({ form }: { form: Form<Values> }): ReactElement {
  const t = useDueText();
  const { mayPlanCategories } = usePlanRights();
  const { values, errors } = form;
  return (
    <>
      {mayPlanCategories && (
        <FormGroup>
          <RadioGroup
            inline
            label={t("target")}
            selectedValue={values.isOfCategory ? "ofCategory" : "ofAsset"}
            options={(["ofCategory", "ofAsset"] as const).map((value) => ({ value, label: t(value) }))}
            onChange={({ currentTarget }) => form.set({ isOfCategory: currentTarget.value === "ofCategory" })}
          />
        </FormGroup>
      )}
      {values.isOfCategory ? (
        <Field required label={t("category")} help={t("categoryHelp")} error={errors.classificationId}>
          <ClassificationPicker
            value={values.classificationId}
            onChange={(classificationId) => form.set({ classificationId })}
          />
        </Field>
      ) : (
        <Field required label={t("asset")} error={errors.assetId}>
          <AssetPicker value={values.assetId} onChange={(assetId) => form.set({ assetId })} />
        </Field>
      )}
    </>
  );
}

function ScheduleFields({ form }: { form: Form<Values> }): ReactElement {
  const t = useDueText();
  const language = useLanguage();
  return (
    <div className="field-pair">
      <div className="due-interval">
        <NumberField required form={form} name="every" label={t("every")} />
        <Field label={t("unit")}>
          <HTMLSelect
            fill
            options={UNITS.map((value) => ({ value, label: UNIT_NAMES[value][language] }))}
            {...form.bind("unit")}
          />
        </Field>
      </div>
      <Field required label={t("firstDueOn")} error={form.errors.firstDueOn}>
        <DateField value={form.values.firstDueOn} onChange={(firstDueOn) => form.set({ firstDueOn })} />
      </Field>
      <Field label={t("repeat")}>
        <HTMLSelect fill options={REPEATS.map((value) => ({ value, label: t(value) }))} {...form.bind("repeat")} />
      </Field>
      <Field label={t("inCharge")} help={t("inChargeHelp")}>
        <StaffPicker value={form.values.staffId} onChange={(staffId) => form.set({ staffId })} />
      </Field>
    </div>
  );
}

interface DialogProps {
  plan?: Plan;
  /** A new plan starts as this asset's. */
  asset?: { id: number; assetClassify: number | null };
  onClose: () => void;
}

function PlanForm({ plan, asset, onClose, draft }: DialogProps & { draft: OpenDraft<Values> }): ReactElement {
  const t = useDueText();
  const checks = useChecks();
  const targetText = useTargetText();
  const { mayPlanCategories } = usePlanRights();
  const title = t(plan ? "editPlan" : "addPlan");
  const target = asset
    ? { assetId: asset.id, classificationId: asset.assetClassify || null }
    : { isOfCategory: mayPlanCategories };
  const form = useDraftForm<Values>(draft, {
    fresh: plan
      ? planValues.parse({ ...plan, every: String(plan.every), isOfCategory: plan.assetId === null })
      : { ...BLANK, ...target },
    title: ({ name }) => `${title} ${name}`,
    validate: ({ name, isOfCategory, assetId, classificationId, every, firstDueOn }) => ({
      name: checks.given(name),
      assetId: !isOfCategory && assetId === null && t("required"),
      classificationId: isOfCategory && classificationId === null && t("required"),
      every: checks.given(every) || checks.whole(every, 1, MOST_UNITS),
      firstDueOn: checks.given(firstDueOn) || (!isDueDate(firstDueOn) && t("badDate")),
    }),
  });
  const save = useSave(form.requestKey);

  function submit(): Promise<unknown> {
    const { isOfCategory, assetId, classificationId, every, ...rest } = form.values;
    const chosen = isOfCategory ? { classificationId } : { assetId };
    return save(savePlan, { id: plan?.id, ...rest, ...chosen, every: readAmount(every) ?? 0 });
  }

  return (
    <DraftDialog title={title} width={600} form={form} onSubmit={submit} onClose={onClose}>
      {plan && <p className="due-text">{targetText(plan)}</p>}
      <div className="field-pair">
        <Field required label={t("name")} error={form.errors.name}>
          <InputGroup
            autoFocus
            maxLength={PLAN_NAME_LENGTH}
            placeholder={t("namePlaceholder")}
            {...form.bind("name")}
          />
        </Field>
        <Field label={t("kind")}>
          <HTMLSelect fill options={PLAN_KINDS.map((value) => ({ value, label: t(value) }))} {...form.bind("kind")} />
        </Field>
      </div>
      {!plan && <TargetFields form={form} />}
      <ScheduleFields form={form} />
      <Field label={t("instructions")}>
        <TextArea fill rows={2} maxLength={NOTE_LENGTH} {...form.bind("instructions")} />
      </Field>
      {plan && <p className="muted">{t("datesStay")}</p>}
    </DraftDialog>
  );
}

export function PlanDialog(props: DialogProps): ReactElement {
  const record = String(props.plan?.id ?? `new ${props.asset?.id ?? ""}`);
  return (
    <WithDraft kind={PLAN_DRAFTS} record={record} fallback={null}>
      {(draft) => <PlanForm {...props} draft={draft} />}
    </WithDraft>
  );
}
