import "../books.css";
import { Button, InputGroup, RadioGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { bookStatus } from "../../../common/books/closing.ts";
import {
  ACCOUNT_ROLE_NAMES,
  ACCOUNT_ROLES,
  type Account,
  type AccountRole,
  type BookSettings,
  bookSettings,
  CLASSIFICATION_ROLES,
  DEFAULT_ACCOUNTS,
  saveBookSettings,
  TIMING_NAMES,
  TIMINGS,
  type Timing,
} from "../../../common/books/settings.ts";
import { listClassifications } from "../../../common/classifications/api.ts";
import { ClassificationPicker } from "../../assets/ClassificationPicker.tsx";
import { useFormText } from "../../assets/form/text.ts";
import { useCall, useLookup } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { DepartmentPicker } from "../../ui/DepartmentPicker.tsx";
import { useDepartments } from "../../ui/departments.ts";
import { DraftNotice, type OpenDraft, useDraftForm, WithDraft } from "../../ui/draft-form.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { Field } from "../../ui/Field.tsx";
import { confirm } from "../../ui/feedback.tsx";
import { useSubmission } from "../../ui/form.ts";
import { DepartmentLink } from "../../ui/HolderLinks.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { RowAction } from "../../ui/RowAction.tsx";
import { SubmitButton } from "../../ui/SubmitButton.tsx";
import { useSave } from "../../ui/save.ts";
import { useCommonText } from "../../ui/text.ts";
import { useWords } from "../words.ts";
import { useText } from "./text.ts";
import {
  hasFaults,
  isFaulty,
  type Owner,
  SETTING_DRAFTS,
  type SettingValues,
  settingsOf,
  type TypedAccounts,
  valuesOf,
} from "./values.ts";

interface AccountInputProps {
  purpose: string;
  value: Account;
  usual: Account;
  onChange: (value: Account) => void;
  id?: string;
}

function AccountInput({ purpose, value, usual, onChange, ...input }: AccountInputProps): ReactElement {
  const t = useText();
  return (
    <div className="book-account">
      <InputGroup
        {...input}
        maxLength={40}
        placeholder={usual.code}
        value={value.code}
        onValueChange={(code) => onChange({ ...value, code })}
      />
      <InputGroup
        aria-label={t("accountName", { role: purpose })}
        maxLength={100}
        placeholder={usual.name}
        value={value.name}
        onValueChange={(name) => onChange({ ...value, name })}
      />
    </div>
  );
}

interface AccountFieldsProps {
  roles: readonly AccountRole[];
  accounts: TypedAccounts;
  /** What a blank account stands for. */
  usual: Record<AccountRole, Account>;
  onChange: (accounts: TypedAccounts) => void;
}

function AccountFields({ roles, accounts, usual, onChange }: AccountFieldsProps): ReactElement[] {
  const t = useText();
  const language = useLanguage();
  return roles.map((role) => (
    <Field key={role} label={ACCOUNT_ROLE_NAMES[role][language]} error={isFaulty(accounts[role]) && t("badCode")}>
      <AccountInput
        purpose={ACCOUNT_ROLE_NAMES[role][language]}
        value={accounts[role] ?? { code: "", name: "" }}
        usual={usual[role]}
        onChange={(value) => onChange({ ...accounts, [role]: value })}
      />
    </Field>
  ));
}

interface OwnersProps {
  kind: "departments" | "classifications";
  owners: readonly Owner[];
  usual: AccountFieldsProps["usual"];
  onChange: (owners: Owner[]) => void;
}

/** The departments or the classifications that have accounts of their own. */
function Owners({ kind, owners, usual, onChange }: OwnersProps): ReactElement {
  const t = useText();
  const words = useWords();
  const departments = useDepartments().byId;
  const classifications = useLookup(listClassifications, {}).data?.assetClassifys;
  const isDepartment = kind === "departments";
  const nameOf = ({ id }: Owner): string =>
    (isDepartment ? departments.get(id)?.path : classifications?.find((each) => each.id === id)?.name) ??
    words("deleted");
  const change = (owner: Owner, part: Partial<Owner>): void =>
    onChange(owners.map((each) => (each === owner ? { ...owner, ...part } : each)));
  function add(id: number | null): void {
    if (id !== null && !owners.some((owner) => owner.id === id)) onChange([...owners, { id, code: "", accounts: {} }]);
  }
  const Picker = isDepartment ? DepartmentPicker : ClassificationPicker;
  const offer = t(isDepartment ? "addDepartment" : "addClassification");
  return (
    <Panel title={t(kind)}>
      <div className="stack">
        {isDepartment && <div className="muted">{t("departmentsHint")}</div>}
        {owners.map((owner) => (
          // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be laid out as these fields are
          <div key={owner.id} role="group" aria-label={nameOf(owner)} className="book-owner stack">
            <div className="row">
              <strong>{isDepartment ? <DepartmentLink id={owner.id} text={nameOf(owner)} /> : nameOf(owner)}</strong>
              <RowAction
                danger
                text={t("remove")}
                of={nameOf(owner)}
                onClick={() => onChange(owners.filter((each) => each !== owner))}
              />
            </div>
            <div className="fields book-accounts">
              <AccountFields
                roles={isDepartment ? ["expense"] : CLASSIFICATION_ROLES}
                accounts={owner.accounts}
                usual={usual}
                onChange={(accounts) => change(owner, { accounts })}
              />
              {isDepartment && (
                <Field label={t("departmentCode")}>
                  <InputGroup maxLength={40} value={owner.code} onValueChange={(code) => change(owner, { code })} />
                </Field>
              )}
            </div>
          </div>
        ))}
        <div className="value-picker">
          <Picker key={owners.length} aria-label={offer} placeholder={offer} value={null} onChange={add} />
        </div>
      </div>
    </Panel>
  );
}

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
      <div className="row form-footer">
        <SubmitButton intent="primary" text={common("save")} pending={pending} />
        {failure && start.revision !== settings.revision && <Button text={formText("reload")} onClick={form.restart} />}
        <div className="grow">
          <Failure message={failure} />
        </div>
      </div>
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
