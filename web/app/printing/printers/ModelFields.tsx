import { HTMLSelect } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { type PrinterModel, rollsOf } from "../../../common/plugin/catalogue.ts";
import { Field } from "../../ui/Field.tsx";
import { modelName, rollName } from "./model-names.ts";
import { needsModel, OTHER_MODEL } from "./printer-form.ts";
import { usePrinterText } from "./text.ts";

export interface ModelChoice {
  readonly model: string;
  readonly roll: string;
}

interface ModelFieldsProps {
  models: readonly PrinterModel[];
  /** Offers "Another model" too. */
  withOther?: boolean;
  autoFocus?: boolean;
  values: ModelChoice;
  error: string | false | undefined;
  onChange: (choice: ModelChoice) => void;
}

/** Two cells of a grid: the model, and its roll. */
export function ModelFields({ models, withOther, autoFocus, values, error, onChange }: ModelFieldsProps): ReactElement {
  const t = usePrinterText();
  const model = models.find(({ id }) => id === values.model);
  const makers = [...new Set(models.map(({ maker }) => maker))];
  function chooseModel(id: string): void {
    const next = models.find((each) => each.id === id);
    const usual = next && needsModel(next.language) ? next.rolls[0] : "";
    onChange({ model: id, roll: next?.rolls.includes(values.roll) ? values.roll : (usual ?? "") });
  }
  return (
    <>
      <Field label={t("model")} required error={error}>
        <HTMLSelect
          fill
          autoFocus={autoFocus}
          value={values.model}
          onChange={({ target }) => chooseModel(target.value)}
        >
          {values.model === "" && <option value="">{t("choose")}</option>}
          {makers.map((maker) => (
            <optgroup key={maker} label={maker}>
              {models
                .filter((each) => each.maker === maker)
                .map((each) => (
                  <option key={each.id} value={each.id}>
                    {modelName(each)}
                  </option>
                ))}
            </optgroup>
          ))}
          {withOther && <option value={OTHER_MODEL}>{t("otherModel")}</option>}
        </HTMLSelect>
      </Field>
      <div>
        {model && (
          <Field label={t("roll")}>
            <HTMLSelect
              fill
              value={values.roll}
              options={[
                ...rollsOf(model).map((roll) => ({ value: roll.id, label: rollName(t, roll) })),
                // A Brother refuses a job that does not name the roll that it holds.
                ...(model.language === "brother-ql" ? [] : [{ value: "", label: t("anyRoll") }]),
              ]}
              onChange={({ target }) => onChange({ model: model.id, roll: target.value })}
            />
          </Field>
        )}
      </div>
    </>
  );
}
