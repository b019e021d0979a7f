import { Button, HTMLSelect } from "@blueprintjs/core";
import { type ReactElement, useEffect, useState } from "react";
import type { Row } from "../../../common/labels/types.ts";
import { PART_ROWS } from "../../../common/printing/api.ts";
import { isSource, matchColumn, parameterOf, type Source, sourceName } from "../../../common/printing/bindings.ts";
import type { Binding } from "../../../common/printing/choices.ts";
import { LABEL_FIELD_KEYS, LABEL_FIELDS } from "../../../common/printing/fields.ts";
import type { Labels } from "../../../common/printing/labels.ts";
import { formatMoment } from "../../core/format.ts";
import { useLanguage } from "../../core/text.ts";
import { Field } from "../../ui/Field.tsx";
import { showError } from "../../ui/feedback.tsx";
import { useCommonText } from "../../ui/text.ts";
import { usePrintText } from "./text.ts";
import type { Fields } from "./use-fields.ts";

/** For each column, its first value that is not blank among the first rows. */
async function samplesOf(labels: Labels): Promise<Map<string, string>> {
  const samples = new Map<string, string>();
  for (let index = Math.min(labels.set.batch?.count ?? 0, PART_ROWS) - 1; index >= 0; index--) {
    const row: Row = (await labels.row(index)) ?? {};
    for (const [column, value] of Object.entries(row)) if (value) samples.set(column, value);
  }
  return samples;
}

interface BindingRowProps {
  binding: Binding;
  fields: Fields;
  parameterNames: readonly string[];
  sample: string | undefined;
}

function BindingRow({ binding, fields, parameterNames, sample }: BindingRowProps): ReactElement {
  const t = usePrintText();
  const common = useCommonText();
  const language = useLanguage();
  const [saving, setSaving] = useState(false);
  const { column, source, doubt, choice } = binding;
  const match = matchColumn(column, parameterNames);
  // These assets may lack the chosen parameter, or one of the column's own name that other assets have.
  const parameters = new Set(
    [...parameterNames, parameterOf(source) ?? [], match.quality === "exact" ? [] : column].flat(),
  );

  function confirm(chosen: Source): void {
    setSaving(true);
    fields
      .confirm(column, chosen)
      .catch(showError)
      .finally(() => setSaving(false));
  }
  const help = (
    <>
      <div className="one-line">{sample ?? t(source === "blank" ? "blank" : "noSample")}</div>
      {choice && !doubt && <div>{t("chosenBy", { name: choice.chosenBy, time: formatMoment(choice.chosenAt) })}</div>}
      {doubt && <div>{t(doubt, { source: sourceName(choice?.source ?? match.source, language) })}</div>}
    </>
  );
  return (
    <fieldset className={doubt ? "binding guess" : "binding"} disabled={saving}>
      <Field label={column} help={help}>
        <HTMLSelect
          fill
          value={source}
          onChange={({ target }) => isSource(target.value) && fields.pick(column, target.value)}
        >
          <option value="blank">{t("blank")}</option>
          <optgroup label={t("assetFields")}>
            {LABEL_FIELD_KEYS.map((key) => (
              <option key={key} value={`field:${key}`}>
                {LABEL_FIELDS[key].name[language]}
              </option>
            ))}
          </optgroup>
          {parameters.size > 0 && (
            <optgroup label={t("parameters")}>
              {[...parameters].map((name) => (
                <option key={name} value={`parameter:${name}`}>
                  {name}
                </option>
              ))}
            </optgroup>
          )}
        </HTMLSelect>
      </Field>
      {doubt && (
        <div className="row">
          {source !== "blank" && <Button size="small" text={t("confirm")} onClick={() => confirm(source)} />}
          {(doubt !== "picked" || source === "blank") && (
            <Button size="small" text={t("leaveBlank")} onClick={() => confirm("blank")} />
          )}
          {doubt === "picked" && (
            <Button size="small" text={common("cancel")} onClick={() => fields.dropPick(column)} />
          )}
        </div>
      )}
    </fieldset>
  );
}

interface BindingListProps {
  fields: Fields;
  parameterNames: readonly string[];
  labels: Labels | undefined;
}

/** Each of the template's columns, with its source and a sample value. */
export function BindingList({ fields, parameterNames, labels }: BindingListProps): ReactElement {
  const t = usePrintText();
  const [samples, setSamples] = useState(new Map<string, string>());
  useEffect(() => {
    // The preview reports a part that cannot be read.
    if (labels) samplesOf(labels).then(setSamples, () => {});
  }, [labels]);
  return (
    <section className="print-bindings" aria-label={t("fields")}>
      <h2 className="print-heading">{t("fields")}</h2>
      {fields.unconfirmed.length > 0 && <div className="muted small">{t("fieldsHelp")}</div>}
      {fields.list.map((binding) => (
        <BindingRow
          key={binding.column}
          binding={binding}
          fields={fields}
          parameterNames={parameterNames}
          sample={samples.get(binding.column)}
        />
      ))}
    </section>
  );
}
