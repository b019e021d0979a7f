import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router-dom";
import { fieldsOf, parseAccount } from "../../common/accounts/account.ts";
import { CodePurpose } from "../../common/accounts/codes.ts";
import { wirePassword } from "../../common/accounts/password.ts";
import { resetPassword } from "../../common/accounts/user.ts";
import { call } from "../core/api.ts";
import { Field } from "../ui/Field.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { useForm, useSubmission } from "../ui/form.ts";
import { CodeField } from "./CodeField.tsx";
import { Entrance } from "./Entrance.tsx";
import { lastAccount } from "./last-account.ts";
import { NewPasswordFields } from "./NewPasswordFields.tsx";
import { accountProblem, codeProblem, NO_PASSWORD, newPasswordProblems } from "./problems.ts";
import { useAccountText } from "./text.ts";

export default function ResetPage(): ReactElement {
  const t = useAccountText();
  const navigate = useNavigate();
  const form = useForm({ account: lastAccount.get(), code: "", ...NO_PASSWORD }, (values) => ({
    account: accountProblem(t, values.account),
    code: codeProblem(t, values.code),
    ...newPasswordProblems(t, values),
  }));
  const submission = useSubmission(async () => {
    const { code, password } = form.values;
    const account = parseAccount(form.values.account);
    await call(resetPassword, { ...fieldsOf(account), checkCode: code, password: wirePassword(password) });
    lastAccount.set(account.address);
    showSuccess(t("resetDone"));
    await navigate("/login");
  }, form.check);

  return (
    <Entrance title={t("reset")} submission={submission} links={<Link to="/login">{t("toLogin")}</Link>}>
      <Field label={t("account")} error={form.errors.account}>
        <InputGroup autoFocus autoComplete="username" autoCapitalize="none" {...form.bind("account")} />
      </Field>
      <CodeField form={form} account={form.values.account} purpose={CodePurpose.resetPassword} />
      <NewPasswordFields form={form} />
    </Entrance>
  );
}
