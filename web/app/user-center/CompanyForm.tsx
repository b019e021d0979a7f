import { Button, FormGroup, InputGroup, Switch } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { parseCompanyName } from "../../common/accounts/account.ts";
import type { InputOf } from "../../common/api/endpoint.ts";
import { parseGs1Prefix, parsePublicAddress, updateCompany } from "../../common/company/api.ts";
import { type CompanySettings, companySettings, SETTING_LABELS } from "../../common/company/settings.ts";
import { useAccountText } from "../accounts/text.ts";
import { isRefusal } from "../core/api.ts";
import { companyCurrency } from "../core/currency.ts";
import { LOCAL_ADDRESS } from "../core/local-address.ts";
import { useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { CurrencySelect } from "../ui/CurrencySelect.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { confirm, showError } from "../ui/feedback.tsx";
import { problemOf, useForm, useSubmission } from "../ui/form.ts";
import { useReprintOffer } from "../ui/ReprintOffer.tsx";
import { SubmitButton } from "../ui/SubmitButton.tsx";
import { useSave } from "../ui/save.ts";
import { useCommonText } from "../ui/text.ts";
import { MyAssetsFields } from "./MyAssetsFields.tsx";
import { TimeZoneField } from "./TimeZoneField.tsx";
import { useUserText } from "./text.ts";

function SettingsForm(): ReactElement {
  const t = useUserText();
  const words = useAccountText();
  const common = useCommonText();
  const language = useLanguage();
  const save = useSave();
  const { CompanyName, settings, companyRevision } = useSession();
  const label = (key: keyof CompanySettings): string => SETTING_LABELS[key][language];

  function numberProblem(key: "importLimitMb" | "codeDigits" | "linkDays", typed: string): string | false {
    const field = companySettings.shape[key].unwrap();
    return (
      !field.safeParse(Number(typed)).success &&
      t("wholeNumber", { min: field.minValue ?? 0, max: field.maxValue ?? 0 })
    );
  }
  const numbers = {
    importLimitMb: String(settings.importLimitMb),
    codeDigits: String(settings.codeDigits),
    linkDays: String(settings.linkDays),
  };
  const form = useForm(
    { ...settings, ...numbers, currency: companyCurrency(), companyName: CompanyName },
    (values) => ({
      companyName: problemOf(() => parseCompanyName(values.companyName)),
      publicAddress: problemOf(() => parsePublicAddress(values.publicAddress)),
      gs1Prefix: problemOf(() => parseGs1Prefix(values.gs1Prefix)),
      importLimitMb: numberProblem("importLimitMb", values.importLimitMb),
      codeDigits: numberProblem("codeDigits", values.codeDigits),
      linkDays: numberProblem("linkDays", values.linkDays),
    }),
  );
  const { values, errors } = form;
  const offerReprint = useReprintOffer();

  /** Another currency changes what stored prices mean, so the server's warning is put to the user. */
  async function saveAsking(input: InputOf<typeof updateCompany>): Promise<void> {
    const currency = companyCurrency();
    try {
      await save(updateCompany, input);
    } catch (error) {
      if (!isRefusal(error, "currencyHasAmounts")) throw error;
      const isSure = await confirm({ message: error.message, action: t("keepAmounts", { code: values.currency }) });
      if (!isSure) return;
      await save(updateCompany, { ...input, keepAmounts: true });
    }
    const isOnLabels =
      values.companyName !== CompanyName ||
      values.publicAddress !== settings.publicAddress ||
      values.currency !== currency;
    if (isOnLabels) offerReprint({});
  }

  const { pending, failure, onSubmit } = useSubmission(() => {
    const { companyName, importLimitMb, codeDigits, linkDays, codePrefix, ...rest } = values;
    const typed = {
      importLimitMb: Number(importLimitMb),
      codeDigits: Number(codeDigits),
      linkDays: Number(linkDays),
      codePrefix: codePrefix.trim(),
    };
    // Only what was changed here, so that it cannot undo what was changed elsewhere.
    const changed = Object.entries({ ...rest, ...typed }).filter(
      ([key, value]) => value !== settings[key as keyof CompanySettings],
    );
    return saveAsking({
      companyName: companyName === CompanyName ? undefined : companyName,
      settings: Object.fromEntries(changed),
      revision: companyRevision,
    }).catch((error: unknown) => {
      // The form is about to start again from the newer values, and its own message would go with it.
      if (isRefusal(error, "stale")) showError(error);
      throw error;
    });
  }, form.check);

  const digits = numberProblem("codeDigits", values.codeDigits) ? settings.codeDigits : Number(values.codeDigits);
  const takeOrigin = (
    <Button
      variant="minimal"
      intent="primary"
      text={t("useThisAddress")}
      onClick={() => form.set({ publicAddress: location.origin })}
    />
  );
  return (
    <form className="panel" noValidate onSubmit={onSubmit}>
      <Field required label={words("companyName")} error={errors.companyName}>
        <InputGroup maxLength={200} {...form.bind("companyName")} />
      </Field>
      <Field
        label={label("publicAddress")}
        help={t(LOCAL_ADDRESS.test(values.publicAddress) ? "addressLocal" : "addressHelp")}
        error={errors.publicAddress}
      >
        <InputGroup
          placeholder="https://assets.example.com"
          rightElement={takeOrigin}
          {...form.bind("publicAddress")}
        />
      </Field>
      <TimeZoneField value={values.timeZone} onChange={(timeZone) => form.set({ timeZone })} />
      <Field label={label("currency")} help={t("currencyHelp")}>
        <CurrencySelect value={values.currency} onChange={(currency) => form.set({ currency })} />
      </Field>
      <div className="field-pair">
        <Field
          label={label("codePrefix")}
          help={t("codeExample", { code: values.codePrefix.trim() + "1".padStart(digits, "0") + values.codeSuffix })}
        >
          <InputGroup maxLength={32} {...form.bind("codePrefix")} />
        </Field>
        <Field label={label("codeDigits")} error={errors.codeDigits}>
          <InputGroup inputMode="numeric" {...form.bind("codeDigits")} />
        </Field>
        <Field label={label("importLimitMb")} error={errors.importLimitMb}>
          <InputGroup inputMode="numeric" {...form.bind("importLimitMb")} />
        </Field>
      </div>
      {settings.codeSuffix !== "" && (
        <Field label={label("codeSuffix")} help={t("codeSuffixHelp")}>
          <InputGroup maxLength={16} {...form.bind("codeSuffix")} />
        </Field>
      )}
      <FormGroup helperText={t("backdatingHelp")}>
        <Switch
          label={label("allowBackdating")}
          checked={values.allowBackdating}
          onChange={({ target }) => form.set({ allowBackdating: target.checked })}
        />
      </FormGroup>
      <FormGroup helperText={t("dueTasksHelp")}>
        <Switch
          label={label("dueTasks")}
          checked={values.dueTasks}
          onChange={({ target }) => form.set({ dueTasks: target.checked })}
        />
      </FormGroup>
      <MyAssetsFields values={values} daysError={errors.linkDays} onChange={form.set} />
      <details className="company-rfid" open={settings.gs1Prefix !== "" || Boolean(errors.gs1Prefix) || undefined}>
        <summary>RFID</summary>
        <Field label={label("gs1Prefix")} help={t("gs1PrefixHelp")} error={errors.gs1Prefix}>
          <InputGroup inputMode="numeric" maxLength={32} {...form.bind("gs1Prefix")} />
        </Field>
      </details>
      <div className="row">
        <SubmitButton text={common("save")} pending={pending} />
        <Failure message={failure} />
      </div>
    </form>
  );
}

export function CompanyForm(): ReactElement {
  const { CompanyName, settings } = useSession();
  // It starts again from the stored values when they change.
  return <SettingsForm key={JSON.stringify([CompanyName, settings])} />;
}
