import { FormFooter } from "../../ui/FormFooter.tsx";
import { AccountFields } from "./AccountFields.tsx";
import { Owners } from "./Owners.tsx";
import "../books.css";
import { Button, RadioGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { bookStatus } from "../../../common/books/closing.ts";
import {
  ACCOUNT_ROLES,
  type BookSettings,
  bookSettings,
  DEFAULT_ACCOUNTS,
  saveBookSettings,
  TIMING_NAMES,
  TIMINGS,
  type Timing,
} from "../../../common/books/settings.ts";
import { useFormText } from "../../assets/form/text.ts";
import { useCall } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { DraftNotice, type OpenDraft, useDraftForm, WithDraft } from "../../ui/draft-form.tsx";
import { confirm } from "../../ui/feedback.tsx";
import { useSubmission } from "../../ui/form.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { SubmitButton } from "../../ui/SubmitButton.tsx";
import { useSave } from "../../ui/save.ts";
import { useCommonText } from "../../ui/text.ts";
import { useWords } from "../words.ts";
import { useText } from "./text.ts";
import { hasFaults, SETTING_DRAFTS, type SettingValues, settingsOf, valuesOf } from "./values.ts";

function SettingsForm({ settings, draft }: { settings: BookSettings; draft: OpenDraft<SettingValues> }): ReactElement {
  const t = useText();
  const words = useWords();
  const common = useCommonText();
  const formText = useFormText();
  const language = useLanguage();
  const isTimingFixed = Boolean(useCall(bookStatus, {}).data?.closedThrough);
  const form = useDraftForm(draft, {
    fresh: valuesOf(settings),
    title: () => words("settings"),
    validate: (values) => ({ accounts: hasFaults(values) && t("badCode") }),
  });
  const save = useSave(form.requestKey);
  const { values, start, set } = form;
  const defaults = DEFAULT_ACCOUNTS[values.timing];
  const given = settingsOf(values, defaults);
  const general = { ...defaults, ...given.accounts };

  async function submit(): Promise<void> {
    const timing = values.timing === start.timing ? undefined : values.timing;
    if (timing && !(await confirm({ message: t("timingQuestion"), action: common("save"), intent: "primary" }))) return;
    await save(saveBookSettings, { ...given, timing, revision: start.revision });
    form.restart();
  }

  const { pending, failure, onSubmit } = useSubmission(submit, form.check);
  return (
    <form noValidate className="stack" onSubmit={onSubmit}>
      <DraftNotice form={form} />
      <Panel title={t("timing")}>
        <RadioGroup
          inline
          aria-label={t("timing")}
          disabled={isTimingFixed}
          selectedValue={values.timing}
          options={TIMINGS.map((value) => ({ value, label: TIMING_NAMES[value][language] }))}
          onChange={({ currentTarget }) => set({ timing: currentTarget.value as Timing })}
        />
        <div className="muted">{t("timingHint")}</div>
      </Panel>
      <Panel title={t("accounts")}>
        <p className="muted">{t("accountsHint")}</p>
        <div className="fields book-accounts">
          <AccountFields
            roles={ACCOUNT_ROLES}
            accounts={values.accounts}
            usual={defaults}
            onChange={(accounts) => set({ accounts })}
          />
        </div>
      </Panel>
      {(["departments", "classifications"] as const).map((kind) => (
        <Owners
          key={kind}
          kind={kind}
          owners={values[kind]}
          usual={general}
          onChange={(owners) => set({ [kind]: owners })}
        />
      ))}
      <FormFooter failure={failure}>
        <SubmitButton intent="primary" text={common("save")} pending={pending} />
        {failure && start.revision !== settings.revision && <Button text={formText("reload")} onClick={form.restart} />}
      </FormFooter>
    </form>
  );
}

export default function SettingsPage(): ReactElement {
  const words = useWords();
  return (
    <Page title={words("settings")}>
      <Loaded query={useCall(bookSettings, {})} staysUsable>
        {(settings) => (
          <WithDraft kind={SETTING_DRAFTS} record="company">
            {(draft) => <SettingsForm settings={settings} draft={draft} />}
          </WithDraft>
        )}
      </Loaded>
    </Page>
  );
}
