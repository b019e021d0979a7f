import { Button, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Failure } from "../../../ui/Failure.tsx";
import { Field } from "../../../ui/Field.tsx";
import { useForm, useSubmission } from "../../../ui/form.ts";
import { wholeNumber } from "../../numbers.ts";
import { useQuestionText } from "./text.ts";

interface CountLabelsProps {
  label: string;
  help: string;
  least: number;
  most: number;
  /** The job's count of printed labels for this count; undefined if it cannot be. */
  toPrinted: (count: number) => number | undefined;
  onAnswer: (printed: number) => Promise<unknown>;
}

export function CountLabels({ label, help, least, most, toPrinted, onAnswer }: CountLabelsProps): ReactElement {
  const t = useQuestionText();
  function read(text: string): number | undefined {
    const count = wholeNumber(text, least, most);
    return count === undefined ? undefined : toPrinted(count);
  }
  const form = useForm({ count: "" }, ({ count }) => ({
    count: read(count) === undefined && t("between", { from: least, to: most }),
  }));
  const { onSubmit, pending, failure } = useSubmission(async () => {
    const printed = read(form.values.count);
    if (printed !== undefined) await onAnswer(printed);
  }, form.check);
  return (
    <form noValidate onSubmit={onSubmit}>
      <Field label={label} help={help} error={form.errors.count}>
        <InputGroup autoFocus inputMode="numeric" {...form.bind("count")} />
      </Field>
      <Button type="submit" intent="primary" text={t("confirm")} loading={pending} />
      <Failure message={failure} />
    </form>
  );
}
