import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link, useNavigate, useSearchParams } from "react-router-dom";
import { accountErrors, fieldsOf, normalAccount } from "../../common/accounts/account.ts";
import { accountOptions } from "../../common/accounts/codes.ts";
import { login } from "../../common/accounts/login.ts";
import { wirePassword } from "../../common/accounts/password.ts";
import { listClassifications } from "../../common/classifications/api.ts";
import { listTemplates } from "../../common/templates/api.ts";
import { call, messageOf } from "../core/api.ts";
import { preload, useLookup } from "../core/queries.ts";
import { session } from "../core/session.ts";
import { useStored } from "../core/stored.ts";
import { Field } from "../ui/Field.tsx";
import { useForm, useSubmission } from "../ui/form.ts";
import { Entrance } from "./Entrance.tsx";
import { lastAccount } from "./last-account.ts";
import { passwordProblem } from "./problems.ts";
import { useAccountText } from "./text.ts";

/** Only a path of this site: the link may have come from anyone. */
function wantedPath(redirect: string | null): string {
  return redirect && /^\/(?![/\\\s])/.test(redirect) ? redirect : "/";
}

export default function LoginPage(): ReactElement {
  const t = useAccountText();
  const navigate = useNavigate();
  const wanted = wantedPath(useSearchParams()[0].get("redirect"));
  const current = useStored(session);
  const options = useLookup(accountOptions, {}).data;
  const known = lastAccount.get();
  const form = useForm({ account: known, password: "" }, ({ account, password }) => ({
    account: account.trim() === "" && messageOf(accountErrors.accountEmpty()),
    password: passwordProblem(password),
  }));
  const submission = useSubmission(async () => {
    const account = normalAccount(form.values.account);
    session.set(await call(login, { ...fieldsOf(account), password: wirePassword(form.values.password) }));
    preload(listClassifications, {});
    preload(listTemplates, {});
    lastAccount.set(account.address);
    await navigate(wanted, { replace: true });
  }, form.check);

  const links = (
    <>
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
