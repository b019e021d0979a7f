import { Checkbox, HTMLSelect, InputGroup, TextArea } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { type SignInSettings, saveLdap } from "../../common/sign-in/api.ts";
import {
  DEPARTMENT_SOURCES,
  LDAP_PRESETS,
  type LdapAttributes,
  type LdapSettings,
  ldapAttributes,
} from "../../common/sign-in/providers.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { useSave } from "../ui/save.ts";
import { useSignInText } from "./text.ts";

type Kind = keyof typeof LDAP_PRESETS;
const KINDS = Object.keys(LDAP_PRESETS) as Kind[];
const ATTRIBUTES = Object.keys(ldapAttributes.shape) as (keyof LdapAttributes)[];

const BLANK: LdapSettings = {
  url: "",
  startTls: true,
  certificate: "",
  bindDn: "",
  baseDn: "",
  departmentsFrom: "tree",
  closesLeavers: true,
  ...LDAP_PRESETS.activeDirectory,
};

export function LdapDialog({ settings, onClose }: { settings: SignInSettings; onClose: () => void }): ReactElement {
  const t = useSignInText();
  const save = useSave();
  const { ldap, revision } = settings;
  const [showsMore, setShowsMore] = useState(false);
  const lacks = (value: string): string | false => value.trim() === "" && t("required");
  const form = useForm({ ...(ldap ?? BLANK), secret: "" }, (values) => ({
    url: lacks(values.url),
    bindDn: lacks(values.bindDn),
    secret: !ldap?.hasSecret && lacks(values.secret),
    baseDn: lacks(values.baseDn),
    filter: lacks(values.filter),
    attributes: !ldapAttributes.safeParse(values.attributes).success && t("badAttribute"),
  }));
  const { values, errors } = form;
  const kind: Kind =
    values.attributes.id === LDAP_PRESETS.activeDirectory.attributes.id ? "activeDirectory" : "openLdap";

  function attributeField(name: keyof LdapAttributes): ReactElement {
    const value = values.attributes[name];
    const isWrong = !ldapAttributes.shape[name].safeParse(value).success;
    return (
      <Field key={name} label={t(`attribute-${name}`)} error={isWrong && errors.attributes}>
        <InputGroup
          value={value}
          onValueChange={(typed) => form.set({ attributes: { ...values.attributes, [name]: typed } })}
        />
      </Field>
    );
  }

  return (
    <FormDialog
      title={t("ldap")}
      width={600}
      submitText={t("checkAndSave")}
      check={form.check}
      onSubmit={() => save(saveLdap, { ...values, revision })}
      onClose={onClose}
    >
      <div className="field-pair">
        <Field label={t("kind")}>
          <HTMLSelect
            fill
            value={kind}
            options={KINDS.map((value) => ({ value, label: t(value) }))}
            onChange={({ target }) => form.set(LDAP_PRESETS[target.value as Kind])}
          />
        </Field>
        <Field required label={t("url")} error={errors.url}>
          <InputGroup autoFocus inputMode="url" placeholder="ldaps://dc.example.com" {...form.bind("url")} />
        </Field>
      </div>
      {/^\s*ldap:/i.test(values.url) && (
        <Checkbox
          className="sign-in-start-tls"
          label={t("startTls")}
          checked={values.startTls}
          onChange={({ target }) => form.set({ startTls: target.checked })}
        />
      )}
      <div className="field-pair">
        <Field required label={t("bindDn")} help={t("bindDnHelp")} error={errors.bindDn}>
          <InputGroup autoComplete="off" placeholder="cn=reader,dc=example,dc=com" {...form.bind("bindDn")} />
        </Field>
        <Field
          required={!ldap?.hasSecret}
          label={t("bindPassword")}
          help={ldap?.hasSecret && t("keepsSecret")}
          error={errors.secret}
        >
          <InputGroup type="password" autoComplete="new-password" {...form.bind("secret")} />
        </Field>
        <Field required label={t("baseDn")} error={errors.baseDn}>
          <InputGroup placeholder="ou=staff,dc=example,dc=com" {...form.bind("baseDn")} />
        </Field>
        <Field label={t("departmentsFrom")}>
          <HTMLSelect
            fill
            options={DEPARTMENT_SOURCES.map((value) => ({ value, label: t(value) }))}
            {...form.bind("departmentsFrom")}
          />
        </Field>
        {values.departmentsFrom === "attribute" && attributeField("department")}
      </div>
      <Checkbox
        label={t("closesLeavers")}
        checked={values.closesLeavers}
        onChange={({ target }) => form.set({ closesLeavers: target.checked })}
      />
      <details
        className="sign-in-more"
        open={showsMore || Boolean(errors.filter || errors.attributes)}
        onToggle={({ currentTarget }) => setShowsMore(currentTarget.open)}
      >
        <summary>{t("more")}</summary>
        <Field label={t("certificate")} help={t("certificateHelp")}>
          <TextArea fill rows={3} placeholder="-----BEGIN CERTIFICATE-----" {...form.bind("certificate")} />
        </Field>
        <Field required label={t("filter")} error={errors.filter}>
          <InputGroup {...form.bind("filter")} />
        </Field>
        <div className="field-pair">{ATTRIBUTES.filter((name) => name !== "department").map(attributeField)}</div>
      </details>
    </FormDialog>
  );
}
