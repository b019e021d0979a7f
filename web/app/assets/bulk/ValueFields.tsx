// The fields that a bulk edit changes, and the menu that adds one.
import { HTMLSelect } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { isAmountName } from "../../../common/assets/amount-parameters.ts";
import { assetExtension } from "../../../common/assets/api.ts";
import { MAX_UNITS } from "../../../common/assets/book-fields.ts";
import { PRICE_FIELDS } from "../../../common/assets/model.ts";
import { MAX_LIFE_MONTHS, MAX_QUANTITY } from "../../../common/assets/rules.ts";
import { listClassifications } from "../../../common/classifications/api.ts";
import type { Staff } from "../../../common/organization/staff.ts";
import { useLookup } from "../../core/queries.ts";
import { useSeesPrices } from "../../core/session.ts";
import { readRate } from "../../ui/amount.ts";
import type { DraftForm } from "../../ui/draft-form.tsx";
import { useFormText } from "../form/text.ts";
import { useChecks } from "../NumberField.tsx";
import { useFieldText } from "../text.ts";
import { useBulkText, useKeyName } from "./text.ts";
import { ValueField } from "./ValueField.tsx";
import { BULK_FIELDS, type BulkFormValues, FIELD_KEYS, isFilled, type ValueRow, withValueRow } from "./values.ts";

/** Before a parameter's name, in the menu's values. */
const PARAMETER = "parameter:";

/** What is wrong with a row's value. A blank has no problem. */
export function useValueProblem(): (row: ValueRow) => string | false {
  const t = useFormText();
  const checks = useChecks();
  return ({ key, value, clears }) => {
    if (key === null || clears) return false;
    if (key === "quantity") return checks.whole(value, 1, MAX_QUANTITY);
    if (key === "lossCycle") return checks.whole(value, 0, MAX_LIFE_MONTHS);
    if (key === "totalUnits") return checks.whole(value, 0, MAX_UNITS);
    if (key === "exchangeRate") return Number.isNaN(readRate(value)) && t("badRate");
    return BULK_FIELDS[key].control === "amount" && checks.amount(value);
  };
}

export function ValueFields({ form }: { form: DraftForm<BulkFormValues> }): ReactElement {
  const t = useBulkText();
  const formText = useFormText();
  const fieldName = useFieldText();
  const keyName = useKeyName();
  const seesPrices = useSeesPrices();
  const valueProblem = useValueProblem();
  const { rows, picturePreview } = form.values;
  const inUse = useLookup(assetExtension, {}, { staleTime: 60_000 }).data?.attributeNames ?? [];
  const defined = useLookup(listClassifications, {}).data?.assetClassifys.flatMap(({ attributes }) => attributes) ?? [];
  const chosen = rows.map(({ key }) => key && BULK_FIELDS[key].field);
  const keys = FIELD_KEYS.filter((key) => !chosen.includes(BULK_FIELDS[key].field)).filter(
    (key) => seesPrices || !PRICE_FIELDS.includes(BULK_FIELDS[key].field),
  );
  const names = [...new Set([...inUse, ...defined.map(({ name }) => name)])]
    .filter((name) => !rows.some((row) => row.parameter === name))
    .filter((name) => seesPrices || !isAmountName(name));

  const edit = (change: (all: ValueRow[]) => ValueRow[]): void =>
    form.update((values) => ({ rows: change(values.rows) }));

  function add(choice: string): void {
    const key = FIELD_KEYS.find((each) => each === choice);
    const parameter = choice.slice(PARAMETER.length);
    edit((all) => withValueRow(all, key ? { key } : { parameter, isNamedHere: parameter === "" }));
  }

  /** The department follows the person, unless it has a row already. */
  function addDepartmentOf({ affiliatedDept }: Staff): void {
    if (!affiliatedDept || !keys.includes("affiliatedDept")) return;
    edit((all) => withValueRow(all, { key: "affiliatedDept", value: String(affiliatedDept) }));
  }

  function problemOf(row: ValueRow): string | false {
    if (isFilled(row) || !form.errors.rows) return valueProblem(row);
    return row.key && BULK_FIELDS[row.key].isRequired ? formText("required") : t("valueOrClear");
  }

  return (
    <div className="stack">
      {rows.map((row) => {
        const definitions = defined.filter(({ name }) => name === row.parameter);
        return (
          <ValueField
            key={row.id}
            row={row}
            // Where categories define it in several ways, any text can be tried.
            definition={definitions.length === 1 ? definitions[0] : undefined}
            error={problemOf(row)}
            picturePreview={picturePreview}
            onChange={(change) =>
              edit((all) => all.map((each) => (each.id === row.id ? { ...each, ...change } : each)))
            }
            onPerson={addDepartmentOf}
            onPicture={(preview) => form.set({ picturePreview: preview })}
            onRemove={() => edit((all) => all.filter(({ id }) => id !== row.id))}
          />
        );
      })}
      <HTMLSelect fill aria-label={t("addField")} value="" onChange={({ target }) => add(target.value)}>
        <option value="">{t("addField")}</option>
        <optgroup label={t("fields")}>
          {keys.map((key) => (
            <option key={key} value={key}>
              {keyName(key)}
            </option>
          ))}
        </optgroup>
        <optgroup label={fieldName("attributes")}>
          {names.map((name) => (
            <option key={name} value={PARAMETER + name}>
              {name}
            </option>
          ))}
          <option value={PARAMETER}>{t("otherParameter")}</option>
        </optgroup>
      </HTMLSelect>
    </div>
  );
}
