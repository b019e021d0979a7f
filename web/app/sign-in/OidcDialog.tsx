import { Checkbox, HTMLSelect, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { type SignInSettings, saveOidc } from "../../common/sign-in/api.ts";
import type { OidcSettings } from "../../common/sign-in/providers.ts";
import { useSession } from "../core/session.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { useSave } from "../ui/save.ts";
import { useSignInText } from "./text.ts";

const AUTHENTICATIONS = [
  { value: "basic", label: "client_secret_basic" },
  { value: "post", label: "client_secret_post" },
];

export function OidcDialog({ settings, onClose }: { settings: SignInSettings; onClose: () => void }): ReactElement {
  const t = useSignInText();
  const save = useSave();
  const { oidc, revision } = settings;
  const blank: OidcSettings = {
    label: "",
    issuer: "",
    clientId: "",
    clientAuthentication: "basic",
    siteAddress: useSession().settings.publicAddress || location.origin,
    trustsEmail: false,
  };
  const lacks = (value: string): string | false => value.trim() === "" && t("required");
  const form = useForm({ ...(oidc ?? blank), secret: "" }, (values) => ({
    issuer: lacks(values.issuer),
    clientId: lacks(values.clientId),
    secret: !oidc?.hasSecret && lacks(values.secret),
    siteAddress: lacks(values.siteAddress),
  }));
  const { values, errors } = form;
  return (
    <FormDialog
      title={t("oidc")}
      width={560}
      submitText={t("checkAndSave")}
      check={form.check}
      onSubmit={() => save(saveOidc, { ...values, secret: values.secret.trim(), revision })}
      onClose={onClose}
    >
      <Field required label={t("issuer")} error={errors.issuer}>
        <InputGroup autoFocus inputMode="url" placeholder="https://id.example.com" {...form.bind("issuer")} />
      </Field>
      <div className="field-pair">
        <Field required label={t("clientId")} error={errors.clientId}>
          <InputGroup autoComplete="off" {...form.bind("clientId")} />
        </Field>
        <Field
          required={!oidc?.hasSecret}
          label={t("clientSecret")}
          help={oidc?.hasSecret && t("keepsSecret")}
          error={errors.secret}
        >
          <InputGroup type="password" autoComplete="new-password" {...form.bind("secret")} />
        </Field>
        <Field label={t("label")}>
          <InputGroup maxLength={40} {...form.bind("label")} />
        </Field>
        <Field label={t("clientAuthentication")}>
          <HTMLSelect fill options={AUTHENTICATIONS} {...form.bind("clientAuthentication")} />
        </Field>
      </div>
      <Field required label={t("siteAddress")} help={t("siteAddressHelp")} error={errors.siteAddress}>
        <InputGroup inputMode="url" {...form.bind("siteAddress")} />
      </Field>
      <Checkbox
        label={t("trustsEmail")}
        checked={values.trustsEmail}
        onChange={({ target }) => form.set({ trustsEmail: target.checked })}
      />
    </FormDialog>
  );
}
