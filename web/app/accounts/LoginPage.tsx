import { InputGroup } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { Link, useNavigate, useSearchParams } from "react-router-dom";
import { accountErrors, fieldsOf, normalAccount } from "../../common/accounts/account.ts";
import { accountOptions } from "../../common/accounts/codes.ts";
import { login } from "../../common/accounts/login.ts";
import { wirePassword } from "../../common/accounts/password.ts";
import type { Challenge } from "../../common/accounts/two-factor.ts";
import { signInOptions } from "../../common/sign-in/api.ts";
import { call, isRefusal, messageOf } from "../core/api.ts";
import { useLookup } from "../core/queries.ts";
import { session } from "../core/session.ts";
import { useStored } from "../core/stored.ts";
import { Field } from "../ui/Field.tsx";
import { useForm, useSubmission } from "../ui/form.ts";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Entrance } from "./Entrance.tsx";
import { keepLogin, wantedPath } from "./enter.ts";
import { lastAccount } from "./last-account.ts";
import { passwordProblem } from "./problems.ts";
import { SecondStep } from "./SecondStep.tsx";
import { useAccountText } from "./text.ts";

export default function LoginPage(): ReactElement {
  const t = useAccountText();
  const navigate = useNavigate();
  const [parameters] = useSearchParams();
  const wanted = wantedPath(parameters.get("redirect"));
  const current = useStored(session);
  const options = useLookup(accountOptions, {}).data;
  const hasCompanySignIn = useLookup(signInOptions, {}).data?.isOffered;
  const [challenge, setChallenge] = useState<Challenge>();
  const known = lastAccount.get();
  const form = useForm({ account: known, password: "" }, ({ account, password }) => ({
    account: account.trim() === "" && messageOf(accountErrors.accountEmpty()),
    password: passwordProblem(password),
  }));
  const submission = useSubmission(async () => {
    const account = normalAccount(form.values.account);
    try {
      keepLogin(await call(login, { ...fieldsOf(account), password: wirePassword(form.values.password) }));
      lastAccount.set(account.address);
      await navigate(wanted, { replace: true });
    } catch (error) {
      if (!isRefusal(error, "twoFactorNeeded")) throw error;
      lastAccount.set(account.address);
      setChallenge(error.details as Challenge);
    }
  }, form.check);
  if (challenge) return <SecondStep challenge={challenge} wanted={wanted} onBack={() => setChallenge(undefined)} />;

  const links = (
    <>
      {hasCompanySignIn && <LinkButton fill size="large" to={`/sign-in?${parameters}`} text={t("companySignIn")} />}
      <Link to="/modify-password">{t("forgot")}</Link>
      {options?.registration !== false && <Link to="/register">{t("registerCompany")}</Link>}
      {current && <Link to={wanted}>{t("continueAs", { name: current.userName })}</Link>}
    </>
  );
  return (
    <Entrance title={t("login")} submission={submission} links={links}>
      <Field label={t("account")} error={form.errors.account}>
        <InputGroup autoFocus={!known} autoComplete="username" autoCapitalize="none" {...form.bind("account")} />
      </Field>
      <Field label={t("password")} error={form.errors.password}>
        <InputGroup autoFocus={!!known} type="password" autoComplete="current-password" {...form.bind("password")} />
      </Field>
    </Entrance>
  );
}
