import { Button, Checkbox, HTMLSelect, InputGroup, Tag } from "@blueprintjs/core";
import { Plus, SmallCross } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { listClassifications } from "../../common/classifications/api.ts";
import {
  APPROVER_KINDS,
  APPROVER_NAMES,
  type ApproverKind,
  MOST_STEPS,
  RULE_NAMES,
  type ShownRule,
} from "../../common/requests/rules.ts";
import { listRoles } from "../../common/roles/api.ts";
import { ClassificationPicker } from "../assets/ClassificationPicker.tsx";
import { useLookup } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { readAmount } from "../ui/amount.ts";
import { Field } from "../ui/Field.tsx";
import { ListPicker } from "../ui/Picker.tsx";
import { StaffPicker } from "../ui/StaffPicker.tsx";
import { useRuleText } from "./rule-text.ts";

/** With its amount as typed. */
export type StepValues = Omit<ShownRule["steps"][number], "above"> & { above: string };
export type RuleValues = Omit<ShownRule, "steps"> & { steps: StepValues[] };

const NEW_STEP: StepValues = { by: "manager", id: null, name: "", isGone: false, above: "" };

const lacksApprover = ({ by, id }: StepValues): boolean => (by === "role" || by === "person") && id === null;
const hasBadAmount = ({ above }: StepValues): boolean => Number.isNaN(readAmount(above));
export const isIncomplete = (step: StepValues): boolean => lacksApprover(step) || hasBadAmount(step);

interface StepEditorProps {
  number: number;
  step: StepValues;
  showsProblems: boolean;
  onChange: (step: StepValues) => void;
  onRemove: () => void;
}

function StepEditor({ number, step, showsProblems, onChange, onRemove }: StepEditorProps): ReactElement {
  const t = useRuleText();
  const language = useLanguage();
  const roles = useLookup(listRoles, {}).data?.roles.map(({ id, roleName }) => ({ id, text: roleName })) ?? [];
  const { by, id, name, isGone, above } = step;
  const choose = (chosen: number | null): void => onChange({ ...step, id: chosen, name: "", isGone: false });
  const role = roles.find((each) => each.id === id) ?? (id === null ? null : { id, text: name });
  return (
    <fieldset className="rule-step" aria-label={t("step", { number })}>
      <Field label={t("step", { number })}>
        <HTMLSelect
          fill
          value={by}
          options={APPROVER_KINDS.map((value) => ({ value, label: APPROVER_NAMES[value][language] }))}
          onChange={({ target }) => onChange({ ...NEW_STEP, above, by: target.value as ApproverKind })}
        />
      </Field>
      {(by === "role" || by === "person") && (
        <Field label={t(by)} help={isGone && t("isGone")} error={showsProblems && lacksApprover(step) && t("choose")}>
          {by === "role" ? (
            <ListPicker chosen={role} choices={roles} onChoose={choose} />
          ) : (
            <StaffPicker value={id} name={name || undefined} onChange={choose} />
          )}
        </Field>
      )}
      <Field label={t("above")} error={showsProblems && hasBadAmount(step) && t("badAmount")}>
        <InputGroup
          inputMode="decimal"
          placeholder={t("anyPrice")}
          value={above}
          onValueChange={(typed) => onChange({ ...step, above: typed })}
        />
      </Field>
      <Button variant="minimal" icon={<SmallCross />} aria-label={t("removeStep", { number })} onClick={onRemove} />
    </fieldset>
  );
}

function Categories({ ids, onChange }: { ids: number[]; onChange: (ids: number[]) => void }): ReactElement {
  const t = useRuleText();
  const all = useLookup(listClassifications, {}).data?.assetClassifys ?? [];
  return (
    <div className="rule-categories">
      <Field label={t("categories")} help={t("offerHelp")}>
        <ClassificationPicker
          value={null}
          placeholder={t(ids.length === 0 ? "addCategory" : "anotherCategory")}
          onChange={(id) => id && onChange([...new Set([...ids, id])])}
        />
      </Field>
      <div className="row">
        {ids.map((id) => (
          <Tag key={id} minimal size="large" onRemove={() => onChange(ids.filter((each) => each !== id))}>
            {all.find((each) => each.id === id)?.name ?? "…"}
          </Tag>
        ))}
      </div>
    </div>
  );
}

interface RuleEditorProps {
  rule: RuleValues;
  showsProblems: boolean;
  onChange: (change: Partial<RuleValues>) => void;
}

export function RuleEditor({ rule, showsProblems, onChange }: RuleEditorProps): ReactElement {
  const t = useRuleText();
  const { kind, isOpen, classificationIds, steps } = rule;
  const title = RULE_NAMES[kind][useLanguage()];
  return (
    <section className="panel stack rule" aria-label={title}>
      <div className="row">
        <h2 className="section-title">{title}</h2>
        {kind !== "scrap" && (
          <Checkbox label={t("isOpen")} checked={isOpen} onChange={() => onChange({ isOpen: !isOpen })} />
        )}
      </div>
      {isOpen && (kind === "receive" || kind === "borrow") && (
        <Categories ids={classificationIds} onChange={(ids) => onChange({ classificationIds: ids })} />
      )}
      {steps.map((step, index) => (
        <StepEditor
          key={index}
          number={index + 1}
          step={step}
          showsProblems={showsProblems}
          onChange={(changed) => onChange({ steps: steps.with(index, changed) })}
          onRemove={() => onChange({ steps: steps.toSpliced(index, 1) })}
        />
      ))}
      {steps.some(({ above }) => above !== "") && <small className="muted">{t("aboveHelp")}</small>}
      {steps.length < MOST_STEPS && (
        <div className="row">
          <Button
            size="small"
            icon={<Plus />}
            text={t("addStep")}
            onClick={() => onChange({ steps: [...steps, NEW_STEP] })}
          />
          {steps.length === 0 && <span className="muted">{t(isOpen ? "noStepsButOpen" : "noSteps")}</span>}
        </div>
      )}
    </section>
  );
}
