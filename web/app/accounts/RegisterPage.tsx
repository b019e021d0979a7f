import { Callout, InputGroup, SegmentedControl } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { Link, useNavigate } from "react-router-dom";
import { type Channel, fieldsOf, parseAccount, parseCompanyName } from "../../common/accounts/account.ts";
import { accountOptions, CodePurpose } from "../../common/accounts/codes.ts";
import { wirePassword } from "../../common/accounts/password.ts";
import { register, userErrors } from "../../common/accounts/user.ts";
import type { InputOf } from "../../common/api/endpoint.ts";
import { machineTimeZone } from "../../common/machine-time-zone.ts";
import { call, isNetworkFailure, isRefusal, messageOf } from "../core/api.ts";
import { useLookup } from "../core/queries.ts";
import { Field } from "../ui/Field.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { problemOf, useForm, useSubmission } from "../ui/form.ts";
import { CodeField } from "./CodeField.tsx";
import { Entrance } from "./Entrance.tsx";
import { lastAccount } from "./last-account.ts";
import { NewPasswordFields } from "./NewPasswordFields.tsx";
import { accountProblem, codeProblem, NO_PASSWORD, newPasswordProblems } from "./problems.ts";
import { useAccountText } from "./text.ts";

/** A browser may know a newer time zone than the server does. The company then starts in the server's. */
async function registerInBrowserZone(input: InputOf<typeof register>): Promise<void> {
  try {
    await call(register, { ...input, timeZone: machineTimeZone() });
  } catch (error) {
    if (!isRefusal(error, "unknownTimeZone")) throw error;
    await call(register, input);
  }
}

export default function RegisterPage(): ReactElement {
  const t = useAccountText();
  const navigate = useNavigate();
  const options = useLookup(accountOptions, {}).data;
  const [chosen, setChosen] = useState<Channel>();
  const channel = chosen ?? (options?.senders.phone && !options.senders.email ? "phone" : "email");
  const form = useForm({ companyName: "", email: "", phone: "", code: "", ...NO_PASSWORD }, (values) => ({
    companyName: problemOf(() => parseCompanyName(values.companyName)),
    [channel]: accountProblem(t, values[channel], channel),
    code: codeProblem(t, values.code),
    ...newPasswordProblems(t, values),
  }));
  const submission = useSubmission(async () => {
    const { companyName, code, password } = form.values;
    const account = parseAccount(form.values[channel], channel);
    const input = { companyName, ...fieldsOf(account), checkCode: code, password: wirePassword(password) };
    await registerInBrowserZone(input).catch((error: unknown) => {
      throw isNetworkFailure(error) ? new Error(t("registerFailed")) : error;
    });
    lastAccount.set(account.address);
    showSuccess(t("registered"));
    await navigate("/login");
  }, form.check);

  const frame = { title: t("registerCompany"), links: <Link to="/login">{t("toLogin")}</Link> };
  if (options?.registration === false) {
    return (
      <Entrance {...frame}>
        <Callout>{messageOf(userErrors.registrationClosed())}</Callout>
      </Entrance>
    );
  }
  const modes = [
    { value: "email", label: t("byEmail") },
    { value: "phone", label: t("byPhone") },
  ];
  const inputType = channel === "email" ? "email" : "tel";
  return (
    <Entrance {...frame} submission={submission} submitText={t("register")}>
      <SegmentedControl
        fill
        aria-label={t("mode")}
        options={modes}
        value={channel}
        onValueChange={(mode) => setChosen(mode as Channel)}
      />
      <Field label={t("companyName")} error={form.errors.companyName}>
        <InputGroup autoFocus autoComplete="organization" {...form.bind("companyName")} />
      </Field>
      <Field label={t(channel)} error={form.errors[channel]}>
        <InputGroup inputMode={inputType} autoComplete="username" autoCapitalize="none" {...form.bind(channel)} />
      </Field>
      <CodeField form={form} account={form.values[channel]} channel={channel} purpose={CodePurpose.register} />
      <NewPasswordFields form={form} label={t("password")} />
    </Entrance>
  );
}
