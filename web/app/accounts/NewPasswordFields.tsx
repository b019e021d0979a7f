import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { MIN_PASSWORD_LENGTH } from "../../common/accounts/password.ts";
import { Field } from "../ui/Field.tsx";
import type { Form } from "../ui/form.ts";
import type { NewPassword } from "./problems.ts";
import { useAccountText } from "./text.ts";

export function NewPasswordFields({ form, label }: { form: Form<NewPassword>; label?: string }): ReactElement {
  const t = useAccountText();
  const help = t("passwordHelp", { length: MIN_PASSWORD_LENGTH });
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
