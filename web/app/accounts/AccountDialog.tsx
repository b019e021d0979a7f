import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { type AccountFields, type Channel, fieldsOf, parseAccount } from "../../common/accounts/account.ts";
import { CodePurpose } from "../../common/accounts/codes.ts";
import { wirePassword } from "../../common/accounts/password.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { CodeField } from "./CodeField.tsx";
import { accountProblem, codeProblem, passwordProblem } from "./problems.ts";
import { useNeedsCode } from "./senders.ts";
import { useAccountText } from "./text.ts";

interface AccountDialogProps {
  title: string;
  channel: Channel;
  /** For one's own account. */
  withPassword?: boolean;
  onSave: (input: AccountFields & { checkCode: string; oldPwd: string }) => Promise<unknown>;
  onClose: () => void;
}

/** Sets a user's phone number or e-mail address. */
export function AccountDialog({
  title,
  channel,
  withPassword = false,
  onSave,
  onClose,
}: AccountDialogProps): ReactElement {
  const t = useAccountText();
  const withCode = useNeedsCode()(channel);
  const form = useForm({ account: "", code: "", old: "" }, ({ account, code, old }) => ({
    account: accountProblem(t, account, channel),
    code: withCode && codeProblem(t, code),
    old: withPassword && passwordProblem(old),
  }));
  const { account, code, old } = form.values;
  const submit = (): Promise<unknown> =>
    onSave({ ...fieldsOf(parseAccount(account, channel)), checkCode: code, oldPwd: wirePassword(old) });
  return (
    <FormDialog title={title} check={form.check} onSubmit={submit} onClose={onClose}>
      <Field label={t(channel)} error={form.errors.account}>
        <InputGroup autoFocus autoComplete="off" {...form.bind("account")} />
      </Field>
      {withCode && <CodeField form={form} account={account} channel={channel} purpose={CodePurpose.setUser} />}
      {withPassword && (
        <Field label={t("oldPassword")} error={form.errors.old}>
          <InputGroup type="password" autoComplete="current-password" {...form.bind("old")} />
        </Field>
      )}
    </FormDialog>
  );
}
