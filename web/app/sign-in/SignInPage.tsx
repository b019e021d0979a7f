import { Button, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { Link, useLocation, useNavigate, useParams, useSearchParams } from "react-router-dom";
import type { OutputOf } from "../../common/api/endpoint.ts";
import { beginOidc, signInByDirectory, signInOptions } from "../../common/sign-in/api.ts";
import { signInErrors } from "../../common/sign-in/errors.ts";
import { signInPath } from "../../common/sign-in/providers.ts";
import { Entrance } from "../accounts/Entrance.tsx";
import { wantedPath } from "../accounts/enter.ts";
import { passwordProblem } from "../accounts/problems.ts";
import { SecondStep } from "../accounts/SecondStep.tsx";
import { call, messageOf } from "../core/api.ts";
import { useCall } from "../core/queries.ts";
import { useStored } from "../core/stored.ts";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { useForm, useSubmission } from "../ui/form.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { lastCompany, useAdmission } from "./admission.ts";
import { keepBegun } from "./begun.ts";
import { useEntranceText } from "./entrance-text.ts";

type Company = NonNullable<OutputOf<typeof signInOptions>["company"]>;

function PasswordLink(): ReactElement {
  return <Link to={`/login${useLocation().search}`}>{useEntranceText()("ownPassword")}</Link>;
}

function WhichCompany({ isUnknown }: { isUnknown: boolean }): ReactElement {
  const t = useEntranceText();
  const navigate = useNavigate();
  const { search } = useLocation();
  const form = useForm({ code: "" });
  const submission = useSubmission(async () => {
    // People paste the whole address too.
    const code = form.values.code.trim().replace(/\/$/, "").split("/").at(-1) ?? "";
    await navigate(signInPath(code.slice(0, 40)) + search);
  });
  return (
    <Entrance title={t("title")} submission={submission} submitText={t("next")} links={<PasswordLink />}>
      <Failure message={isUnknown ? messageOf(signInErrors.noSuchSignIn()) : ""} />
      <Field label={t("companyCode")} help={t("companyCodeHelp")}>
        <InputGroup autoFocus autoCapitalize="none" {...form.bind("code")} />
      </Field>
    </Entrance>
  );
}

interface ProviderProps {
  code: string;
  oidc: NonNullable<Company["oidc"]>;
  wanted: string;
}

function ProviderButton({ code, oidc, wanted }: ProviderProps): ReactElement {
  const t = useEntranceText();
  const { search } = useLocation();
  const [failure, setFailure] = useState("");
  const [isBeginning, setBeginning] = useState(false);
  async function begin(): Promise<void> {
    // The provider sends the browser back to that address, and only pages at it can read what they kept.
    if (oidc.siteAddress !== location.origin) return location.assign(oidc.siteAddress + signInPath(code) + search);
    setFailure("");
    setBeginning(true);
    try {
      const { address, ticket } = await call(beginOidc, { company: code });
      keepBegun({ ticket, wanted });
      location.assign(address);
    } catch (error) {
      setFailure(messageOf(error));
    } finally {
      setBeginning(false);
    }
  }
  const text = oidc.label ? t("withProvider", { name: oidc.label }) : t("withAccount");
  return (
    <>
      <Button size="large" intent="primary" text={text} loading={isBeginning} onClick={begin} />
      <Failure message={failure} />
    </>
  );
}

function Ways({
  company: { code, name, oidc, hasDirectory },
  onOther,
}: {
  company: Company;
  onOther?: () => void;
}): ReactElement {
  const t = useEntranceText();
  const wanted = wantedPath(useSearchParams()[0].get("redirect"));
  const { challenge, admit, forget } = useAdmission(code, wanted);
  const form = useForm({ name: "", password: "" }, (values) => ({
    name: values.name.trim() === "" && t("nameEmpty"),
    password: passwordProblem(values.password),
  }));
  const submission = useSubmission(
    () => call(signInByDirectory, { company: code, ...form.values }).then(admit),
    form.check,
  );
  if (challenge) return <SecondStep challenge={challenge} wanted={wanted} onBack={forget} />;

  const links = (
    <>
      <PasswordLink />
      {onOther && (
        <Link to={`/sign-in${location.search}`} onClick={onOther}>
          {t("otherCompany")}
        </Link>
      )}
    </>
  );
  return (
    <Entrance title={name} submission={hasDirectory ? submission : undefined} submitText={t("signIn")} links={links}>
      {oidc && <ProviderButton code={code} oidc={oidc} wanted={wanted} />}
      {hasDirectory && (
        <>
          <Field label={t("name")} error={form.errors.name}>
            <InputGroup autoFocus={!oidc} autoComplete="username" autoCapitalize="none" {...form.bind("name")} />
          </Field>
          <Field label={t("password")} error={form.errors.password}>
            <InputGroup type="password" autoComplete="current-password" {...form.bind("password")} />
          </Field>
        </>
      )}
    </Entrance>
  );
}

export default function SignInPage(): ReactElement {
  const named = useParams().company;
  const remembered = useStored(lastCompany);
  const query = useCall(signInOptions, { company: named ?? remembered });
  const onOther = !named && remembered ? () => lastCompany.set("") : undefined;
  return (
    <Loaded query={query} staysUsable>
      {({ company }) =>
        company ? <Ways company={company} onOther={onOther} /> : <WhichCompany isUnknown={named !== undefined} />
      }
    </Loaded>
  );
}
