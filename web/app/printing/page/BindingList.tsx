import { Button, HTMLSelect } from "@blueprintjs/core";
import { type ReactElement, useEffect, useState } from "react";
import type { Row } from "../../../common/labels/types.ts";
import { PART_ROWS } from "../../../common/printing/api.ts";
import { parameterOf } from "../../../common/printing/bindings.ts";
import { LABEL_FIELD_KEYS, LABEL_FIELDS } from "../../../common/printing/fields.ts";
import type { Labels } from "../../../common/printing/labels.ts";
import { useLanguage } from "../../core/text.ts";
import { Field } from "../../ui/Field.tsx";
import { type Binding, chooseSource } from "../template.ts";
import { usePrintText } from "./text.ts";

/** For each column, its first value that is not blank among the first rows. */
async function samplesOf(labels: Labels): Promise<Map<string, string>> {
  const samples = new Map<string, string>();
  for (let index = Math.min(labels.set.batch?.count ?? 0, PART_ROWS) - 1; index >= 0; index--) {
    const row: Row = (await labels.row(index)) ?? {};
    for (const [column, value] of Object.entries(row)) if (value) samples.set(column, value);
  }
  return samples;
}

interface BindingListProps {
  templateID: string;
  bindings: readonly Binding[];
  parameterNames: readonly string[];
  labels: Labels | undefined;
}

/** Each of the template's columns, with its source and a sample value. */
export function BindingList({ templateID, bindings, parameterNames, labels }: BindingListProps): ReactElement {
  const t = usePrintText();
  const language = useLanguage();
  const [samples, setSamples] = useState(new Map<string, string>());
  useEffect(() => {
    // The preview reports a part that cannot be read.
    if (labels) samplesOf(labels).then(setSamples, () => {});
  }, [labels]);
  // A remembered parameter may be missing from this batch.
  const parameters = new Set([...parameterNames, ...bindings.flatMap(({ source }) => parameterOf(source) ?? [])]);
  return (
    <section className="print-bindings" aria-label={t("fields")}>
      <h2 className="print-heading">{t("fields")}</h2>
      {bindings.map(({ column, source, quality }) => {
        const guess = quality === "partial" || quality === "none";
        const help = (
          <span className="row">
            <span className="grow one-line">{samples.get(column) ?? t("blank")}</span>
            {guess && <Button size="small" text={t("keep")} onClick={() => chooseSource(templateID, column, source)} />}
          </span>
        );
        return (
          <div key={column} className={guess ? "binding guess" : "binding"}>
            <Field label={column} help={help}>
              <HTMLSelect fill value={source} onChange={({ target }) => chooseSource(templateID, column, target.value)}>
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
          </div>
        );
      })}
    </section>
  );
}
