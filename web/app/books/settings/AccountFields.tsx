import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { ACCOUNT_ROLE_NAMES, type Account, type AccountRole } from "../../../common/books/settings.ts";
import { useLanguage } from "../../core/text.ts";
import { Field } from "../../ui/Field.tsx";
import { useText } from "./text.ts";
import { isFaulty, type TypedAccounts } from "./values.ts";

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

export function AccountFields({ roles, accounts, usual, onChange }: AccountFieldsProps): ReactElement[] {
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
