import { Button, HTMLSelect, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { DoubtfulRow } from "../../../../common/printing/doubtful-rows.ts";
import { formatCount } from "../../../core/format.ts";
import { Field } from "../../../ui/Field.tsx";
import { useForm, useSubmission } from "../../../ui/form.ts";
import { useQuestionText } from "./text.ts";

const plain = (code: string): string => code.normalize("NFKC").trim().toLowerCase();

/** A scanner may give the asset's link, which ends with its code. */
function findByCode(choices: readonly DoubtfulRow[], text: string): DoubtfulRow | undefined {
  const typed = plain(text);
  const endOfLink = /^https?:/.test(typed) ? typed.split(/[/=]/).at(-1) : undefined;
  return choices.find(({ code }) => code && (plain(code) === typed || plain(encodeURIComponent(code)) === endOfLink));
}

interface NameLastProps {
  choices: readonly DoubtfulRow[];
  onChoose: (row: DoubtfulRow) => void;
}

/** Asks which label came out last. Nothing is filled in, as a guess would lose labels or repeat them. */
export function NameLast({ choices, onChoose }: NameLastProps): ReactElement {
  const t = useQuestionText();
  const form = useForm({ code: "" }, ({ code }) => ({ code: !findByCode(choices, code) && t("unknownCode") }));
  const choose = (row: DoubtfulRow | undefined): void => row && onChoose(row);
  const { onSubmit } = useSubmission(async () => choose(findByCode(choices, form.values.code)), form.check);
  const options = choices.map(({ code, first }, at) => ({
    value: at,
    label: code ?? t("numbered", { number: formatCount(first + 1) }),
  }));
  return (
    <>
      <strong>{t("nameLast")}</strong>
      {choices.some(({ code }) => code) && (
        <form noValidate onSubmit={onSubmit}>
          <Field label={t("code")} help={t("codeHelp")} error={form.errors.code}>
            <InputGroup
              autoFocus
              data-takes-scans
              {...form.bind("code")}
              rightElement={<Button type="submit" text={t("next")} />}
            />
          </Field>
        </form>
      )}
      <HTMLSelect
        fill
        aria-label={t("choose")}
        value=""
        options={[{ value: "", label: t("choose") }, ...options]}
        onChange={({ target }) => choose(choices[Number(target.value)])}
      />
    </>
  );
}
