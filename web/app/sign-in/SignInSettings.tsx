// The admin's tab in the user centre.
import "./sign-in.css";
import { Button, Callout, InputGroup, Switch, Tag } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { readTwoFactor, resetTwoFactor } from "../../common/accounts/two-factor.ts";
import * as api from "../../common/sign-in/api.ts";
import { callbackAddress, type Provider, signInPath } from "../../common/sign-in/providers.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { confirm } from "../ui/feedback.tsx";
import { useForm } from "../ui/form.ts";
import { LinkButton } from "../ui/LinkButton.tsx";
import { ListTable } from "../ui/ListTable.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useRemove } from "../ui/remove.ts";
import { useSave } from "../ui/save.ts";
import { useCommonText } from "../ui/text.ts";
import { LdapDialog } from "./LdapDialog.tsx";
import { OidcDialog } from "./OidcDialog.tsx";
import { useSignInText } from "./text.ts";

interface Props {
  settings: api.SignInSettings;
}

function Address({ label, help, value }: { label: string; help: string; value: string }): ReactElement {
  return (
    <Field label={label} help={help}>
      <InputGroup readOnly value={value} onFocus={({ target }) => target.select()} />
    </Field>
  );
}

function ProviderPanel({
  settings,
  provider,
  children,
}: Props & { provider: Provider; children?: ReactNode }): ReactElement {
  const t = useSignInText();
  const common = useCommonText();
  const remove = useRemove(api.removeProvider);
  // The settings as they were when the dialog opened, so that a newer edit is noticed.
  const [edited, setEdited] = useState<api.SignInSettings>();
  const stored = settings[provider];
  const address = stored && ("issuer" in stored ? stored.issuer : stored.url);
  const name = t(provider);
  const Dialog = provider === "oidc" ? OidcDialog : LdapDialog;
  const askToRemove = (): Promise<boolean> =>
    remove({ provider, revision: settings.revision }, t("removeQuestion", { name }), t("remove"));
  return (
    <section className="panel stack" aria-label={name}>
      <div className="row">
        <div className="sign-in-summary">
          <h2 className="section-title">{name}</h2>
          <div className="muted">{address ?? t(`${provider}Help`)}</div>
        </div>
        <div className="row">
          {stored && provider === "ldap" && (
            <LinkButton intent="primary" to="/organization/sync" text={t("previewSync")} />
          )}
          <Button text={stored ? common("edit") : t("setUp")} onClick={() => setEdited(settings)} />
          {stored && <Button text={t("remove")} onClick={askToRemove} />}
        </div>
      </div>
      {stored?.hasSecret === false && (
        <Callout compact intent="warning">
          {t("secretLost")}
        </Callout>
      )}
      {children}
      {edited && <Dialog settings={edited} onClose={() => setEdited(undefined)} />}
    </section>
  );
}

function UnlinkDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useSignInText();
  const save = useSave();
  const form = useForm({ email: "" }, ({ email }) => ({ email: email.trim() === "" && t("required") }));
  return (
    <FormDialog
      title={t("unlink")}
      check={form.check}
      onSubmit={() => save(api.unlinkAccount, form.values)}
      onClose={onClose}
    >
      <p>{t("unlinkHelp")}</p>
      <Field label={t("unlinkEmail")} error={form.errors.email}>
        <InputGroup autoFocus inputMode="email" {...form.bind("email")} />
      </Field>
    </FormDialog>
  );
}

function CompanySignIn({ settings: { code, oidc, ldap, refusesPasswords } }: Props): ReactElement {
  const t = useSignInText();
  const { publicAddress, myAssets } = useSession().settings;
  const setRules = useAction(api.setLoginRules);
  const [isUnlinking, setUnlinking] = useState(false);
  const site = oidc?.siteAddress ?? (publicAddress || location.origin);
  return (
    <section className="panel stack">
      <h2 className="section-title">{t("companySignIn")}</h2>
      <div>{t("intro")}</div>
      {code && (oidc || ldap) && (
        <>
          <Address label={t("address")} help={t("addressHelp")} value={site + signInPath(code)} />
          {!myAssets && <Callout compact>{t("myAssetsOff")}</Callout>}
          <div className="row">
            <Switch
              className="sign-in-summary"
              label={t("companyOnly")}
              checked={refusesPasswords}
              onChange={({ target }) => setRules.mutate({ refusesPasswords: target.checked })}
            />
            <Button text={t("unlink")} onClick={() => setUnlinking(true)} />
          </div>
        </>
      )}
      {isUnlinking && <UnlinkDialog onClose={() => setUnlinking(false)} />}
    </section>
  );
}

function TwoFactorRules({ settings: { requiresTwoFactor, subUsers } }: Props): ReactElement {
  const t = useSignInText();
  const common = useCommonText();
  const setRules = useAction(api.setLoginRules);
  const reset = useAction(resetTwoFactor);
  // Without her own, the server refuses, and there is nothing to confirm.
  const hasOwn = useCall(readTwoFactor, {}).data?.isOn !== false;
  async function toggle(): Promise<void> {
    const total = subUsers.filter(({ hasTwoFactor }) => !hasTwoFactor).length;
    const logsOut = hasOwn && !requiresTwoFactor && total > 0;
    if (logsOut && !(await confirm({ message: t("requireQuestion", { total }), intent: "primary" }))) return;
    setRules.mutate({ requiresTwoFactor: !requiresTwoFactor });
  }
  async function askToReset(id: number, account: string): Promise<void> {
    if (await confirm({ message: t("resetQuestion", { account }), action: t("reset") })) reset.mutate({ id });
  }
  return (
    <section className="panel stack">
      <h2 className="section-title">{t("twoFactor")}</h2>
      <Switch label={t("require")} checked={requiresTwoFactor} onChange={toggle} />
      {subUsers.length > 0 && (
        <ListTable striped className="plain-table">
          <thead>
            <tr>
              <th>{t("subUser")}</th>
              <th>{t("account")}</th>
              <th>{t("twoFactor")}</th>
              <th>{common("actions")}</th>
            </tr>
          </thead>
          <tbody>
            {subUsers.map(({ id, name, account, hasTwoFactor }) => (
              <tr key={id}>
                <td>{name}</td>
                <td>{account}</td>
                <td>
                  <Tag minimal intent={hasTwoFactor ? "success" : "none"}>
                    {t(hasTwoFactor ? "on" : "off")}
                  </Tag>
                </td>
                <td className="one-line">
                  {hasTwoFactor && (
                    <RowAction danger text={t("reset")} of={account} onClick={() => askToReset(id, account)} />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </ListTable>
      )}
    </section>
  );
}

export default function SignInSettings(): ReactElement {
  const t = useSignInText();
  const language = useLanguage();
  return (
    <Loaded query={useCall(api.readSignIn, {})}>
      {(settings) => (
        <div className="stack sign-in-settings">
          <CompanySignIn settings={settings} />
          <ProviderPanel settings={settings} provider="oidc">
            {settings.oidc && settings.code && (
              <Address
                label={t("callback")}
                help={t("callbackHelp")}
                value={callbackAddress(settings.oidc.siteAddress, settings.code)}
              />
            )}
          </ProviderPanel>
          <ProviderPanel settings={settings} provider="ldap">
            {settings.leaversProblem && (
              <Callout compact intent="warning">
                {t("leaversProblem", { reason: settings.leaversProblem[language] })}
              </Callout>
            )}
          </ProviderPanel>
          <TwoFactorRules settings={settings} />
        </div>
      )}
    </Loaded>
  );
}
