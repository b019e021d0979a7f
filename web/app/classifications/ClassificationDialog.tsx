import { useLanguage } from "../core/text.ts";
import { DraftDialog } from "../ui/DraftDialog.tsx";
import { useReprintOffer } from "../ui/ReprintOffer.tsx";
import "./classifications.css";
import { Button, HTMLSelect, InputGroup, TextArea } from "@blueprintjs/core";
import { Plus, Trash } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { z } from "zod";
import { Permission } from "../../common/api/permissions.ts";
import { TREATMENTS } from "../../common/assets/book-fields.ts";
import { DEPRECIATION_METHODS } from "../../common/assets/model.ts";
import { MAX_LIFE_MONTHS, PARAMETER_LIMITS } from "../../common/assets/rules.ts";
import {
  type Classification,
  classificationErrors,
  PARAMETER_TYPE_NAMES,
  ParameterType,
  saveClassification,
} from "../../common/classifications/api.ts";
import { useFormText } from "../assets/form/text.ts";
import { MethodSelect } from "../assets/MethodSelect.tsx";
import { NumberField, useChecks } from "../assets/NumberField.tsx";
import { TreatmentQuestion } from "../assets/TreatmentQuestion.tsx";
import { messageOf } from "../core/api.ts";
import { useMay } from "../core/session.ts";
import { readAmount } from "../ui/amount.ts";
import { formDraftKind, type OpenDraft, useDraftForm, WithDraft } from "../ui/draft-form.tsx";
import { Field } from "../ui/Field.tsx";
import { useSave } from "../ui/save.ts";
import { useText } from "./text.ts";

const MOST_ITEM_LINES = 10;

const parameterRow = z.object({
  key: z.number(),
  name: z.string(),
  formerName: z.string().optional(),
  type: z.enum(ParameterType),
  /** One a line. */
  items: z.string(),
});
type Row = z.output<typeof parameterRow>;

const classificationValues = z.object({
  revision: z.string().optional(),
  name: z.string(),
  depreciationMethod: z.literal([...DEPRECIATION_METHODS, ""]),
  treatment: z.literal([...TREATMENTS, ""]).default(""),
  lifeMonths: z.string().default(""),
  residualRate: z.string().default(""),
  rows: z.array(parameterRow),
});
type Values = z.output<typeof classificationValues>;

const CLASSIFICATION_DRAFTS = formDraftKind("classification", 1, classificationValues);

function valuesOf(stored?: Classification): Values {
  const rows = (stored?.attributes ?? []).map(({ name, type, items }, key) => ({
    key,
    name,
    formerName: name,
    type,
    items: items.join("\n"),
  }));
  return {
    revision: stored?.revision,
    name: stored?.name ?? "",
    depreciationMethod: stored?.depreciationMethod ?? "",
    treatment: "",
    lifeMonths: String(stored?.lifeMonths ?? ""),
    residualRate: String(stored?.residualRate ?? ""),
    rows,
  };
}

function ParameterRow({ row, onChange }: { row: Row; onChange: (row: Row | null) => void }): ReactElement {
  const t = useText();
  const form = useFormText();
  const language = useLanguage();
  const types = Object.values(ParameterType).map((value) => ({
    value,
    label: PARAMETER_TYPE_NAMES[value][language],
  }));
  return (
    <div className="parameter-definition">
      <InputGroup
        aria-label={form("parameterName")}
        placeholder={form("parameterName")}
        autoFocus={row.name === ""}
        maxLength={PARAMETER_LIMITS.name}
        value={row.name}
        onValueChange={(name) => onChange({ ...row, name })}
      />
      <HTMLSelect
        aria-label={t("type")}
        options={types}
        value={row.type}
        onChange={({ target }) => onChange({ ...row, type: Number(target.value) as ParameterType })}
      />
      <Button
        variant="minimal"
        icon={<Trash />}
        aria-label={form("removeParameter", { name: row.name })}
        onClick={() => onChange(null)}
      />
      {row.type === ParameterType.select && (
        <TextArea
          aria-label={t("items")}
          placeholder={t("items")}
          rows={Math.min(Math.max(3, row.items.split("\n").length), MOST_ITEM_LINES)}
          value={row.items}
          onChange={({ target }) => onChange({ ...row, items: target.value })}
        />
      )}
    </div>
  );
}

interface DialogProps {
  stored?: Classification;
  onClose: () => void;
}

function ClassificationForm({ stored, onClose, draft }: DialogProps & { draft: OpenDraft<Values> }): ReactElement {
  const t = useText();
  const words = useFormText();
  const title = t(stored ? "edit" : "add");
  const may = useMay();
  const checks = useChecks();
  const changesMethod = (values: Values, start: Values): boolean =>
    Boolean(stored?.assetCount) &&
    (values.depreciationMethod || "straightLine") !== (start.depreciationMethod || "straightLine");
  const form = useDraftForm(draft, {
    fresh: valuesOf(stored),
    title: ({ name }) => `${title} ${name}`,
    validate: (values, start) => ({
      name: values.name.trim() === "" && messageOf(classificationErrors.classificationUnnamed()),
      treatment: changesMethod(values, start) && checks.given(values.treatment),
      lifeMonths: checks.whole(values.lifeMonths, 1, MAX_LIFE_MONTHS),
      residualRate: checks.percent(values.residualRate),
    }),
  });
  const save = useSave(form.requestKey);
  const offerReprint = useReprintOffer();

  const { name, depreciationMethod, treatment, lifeMonths, residualRate, rows } = form.values;

  async function submit(): Promise<void> {
    const attributes = rows.map(({ name, formerName, type, items }) => ({
      name,
      formerName,
      type,
      items: items.split("\n"),
    }));
    await save(saveClassification, {
      id: stored?.id,
      revision: form.start.revision,
      name,
      depreciationMethod,
      treatment,
      lifeMonths: readAmount(lifeMonths),
      residualRate: readAmount(residualRate),
      attributes,
    });
    if (stored) offerReprint({ assetClassify: stored.id });
  }
  const add = (): void =>
    form.set({ rows: [...rows, { key: (rows.at(-1)?.key ?? 0) + 1, name: "", type: ParameterType.text, items: "" }] });

  return (
    <DraftDialog title={title} width={560} form={form} onSubmit={submit} onClose={onClose}>
      <Field label={t("name")} required error={form.errors.name}>
        <InputGroup autoFocus maxLength={200} {...form.bind("name")} />
      </Field>
      <Field label={t("method")}>
        <MethodSelect
          blank={t("defaultMethod")}
          value={depreciationMethod}
          onChange={(method) => form.set({ depreciationMethod: method })}
        />
      </Field>
      {changesMethod(form.values, form.start) && (
        <TreatmentQuestion
          value={treatment}
          isMissed={Boolean(form.errors.treatment)}
          onChange={(treatment) => form.set({ treatment })}
        />
      )}
      <div className="field-pair">
        <NumberField form={form} name="lifeMonths" label={t("lifeMonths")} help={t("defaultsHint")} />
        <NumberField form={form} name="residualRate" label={t("residualRate")} />
      </div>
      {stored && may([Permission.keepBooks]) && may([Permission.seePrices]) && (
        <p>
          <Link to="/books/settings">{t("accounts")}</Link>
        </p>
      )}
      <div className="stack">
        <h3 className="section-title">{t("parameters")}</h3>
        {rows.map((row) => (
          <ParameterRow
            key={row.key}
            row={row}
            onChange={(next) => form.set({ rows: rows.flatMap((each) => (each === row ? (next ?? []) : each)) })}
          />
        ))}
        <div>
          <Button icon={<Plus />} text={words("addParameter")} onClick={add} />
        </div>
        {Boolean(stored?.assetCount) && <small className="muted">{t("keepsValues")}</small>}
      </div>
    </DraftDialog>
  );
}

export function ClassificationDialog(props: DialogProps): ReactElement {
  return (
    <WithDraft kind={CLASSIFICATION_DRAFTS} record={String(props.stored?.id ?? "new")} fallback={null}>
      {(draft) => <ClassificationForm {...props} draft={draft} />}
    </WithDraft>
  );
}
