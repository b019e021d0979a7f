import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Field } from "../ui/Field.tsx";
import type { Form } from "../ui/form.ts";
import type { NewPassword } from "./problems.ts";
import { useAccountText } from "./text.ts";

const ADVISED_LENGTH = 8;

export function NewPasswordFields({ form, label }: { form: Form<NewPassword>; label?: string }): ReactElement {
  const t = useAccountText();
  const { length } = form.values.password.trim();
  const help = length > 0 && length < ADVISED_LENGTH && t("passwordShort");
  return (
    <>
      <Field label={label ?? t("newPassword")} error={form.errors.password} help={help}>
        <InputGroup type="password" autoComplete="new-password" {...form.bind("password")} />
      </Field>
      <Field label={t("confirmation")} error={form.errors.confirmation}>
        <InputGroup type="password" autoComplete="new-password" {...form.bind("confirmation")} />
      </Field>
    </>
  );
}
