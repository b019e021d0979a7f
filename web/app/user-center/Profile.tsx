import { HTMLTable, InputGroup } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useState } from "react";
import type { Channel } from "../../common/accounts/account.ts";
import { wirePassword } from "../../common/accounts/password.ts";
import {
  changeAccount,
  changePassword,
  readUser,
  type User,
  updateUser,
  userErrors,
} from "../../common/accounts/user.ts";
import { SCOPE_NAMES } from "../../common/sub-users/api.ts";
import { AccountDialog } from "../accounts/AccountDialog.tsx";
import { NewPasswordFields } from "../accounts/NewPasswordFields.tsx";
import { NO_PASSWORD, newPasswordProblems, passwordProblem } from "../accounts/problems.ts";
import { useAccountText } from "../accounts/text.ts";
import { call, messageOf } from "../core/api.ts";
import { useCall } from "../core/queries.ts";
import { session, useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { PermissionTags } from "../roles/PermissionTags.tsx";
import { useDepartments } from "../ui/departments.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { useForm } from "../ui/form.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useSave } from "../ui/save.ts";
import { useUserText } from "./text.ts";

type Change = "name" | "password" | Channel;

function NameDialog({ user, onClose }: { user: User; onClose: () => void }): ReactElement {
  const t = useUserText();
  const save = useSave();
  const form = useForm({ name: user.name }, ({ name }) => ({
    name: name.trim() === "" && messageOf(userErrors.userNameEmpty()),
  }));
  return (
    <FormDialog
      title={t("changeName")}
      check={form.check}
      onSubmit={() => save(updateUser, { ...form.values, revision: user.revision })}
      onClose={onClose}
    >
      <Field label={t("name")} help={t("nameHelp")} error={form.errors.name}>
        <InputGroup autoFocus maxLength={200} {...form.bind("name")} />
      </Field>
    </FormDialog>
  );
}

function PasswordDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useUserText();
  const words = useAccountText();
  const current = useSession();
  const form = useForm({ old: "", ...NO_PASSWORD }, (values) => ({
    old: passwordProblem(values.old),
    ...newPasswordProblems(words, values),
  }));
  async function submit(): Promise<void> {
    const { old, password } = form.values;
    const { token } = await call(changePassword, { oldPwd: wirePassword(old), password: wirePassword(password) });
    session.set({ ...current, token });
    showSuccess(t("passwordChanged"));
  }
  return (
    <FormDialog title={t("changePassword")} check={form.check} onSubmit={submit} onClose={onClose}>
      <p>{t("passwordHelp")}</p>
      <Field label={words("oldPassword")} error={form.errors.old}>
        <InputGroup autoFocus type="password" autoComplete="current-password" {...form.bind("old")} />
      </Field>
      <NewPasswordFields form={form} />
    </FormDialog>
  );
}

export function Profile(): ReactElement {
  const t = useUserText();
  const words = useAccountText();
  const language = useLanguage();
  const save = useSave();
  const me = useSession();
  const query = useCall(readUser, {});
  const { byId } = useDepartments();
  // The user as they were when the dialog opened, so that a newer edit is noticed.
  const [dialog, setDialog] = useState<{ change: Change; user: User }>();
  const close = (): void => setDialog(undefined);
  const departments = me.CustomAssetAuthorizationDepts.flatMap((id) => byId.get(id)?.path ?? []).join(", ");

  const row = (label: string, value: ReactNode, changes?: Change): ReactElement => (
    <tr>
      <th scope="row">{label}</th>
      <td>{value || <span className="muted">{t("notSet")}</span>}</td>
      <td className="one-line">
        {changes && (
          <RowAction
            text={t("change")}
            of={label}
            onClick={() => setDialog(query.data && { change: changes, user: query.data })}
          />
        )}
      </td>
    </tr>
  );
  return (
    <div className="panel">
      <Loaded query={query}>
        {(user) => (
          <HTMLTable className="plain-table account-facts">
            <tbody>
              {row(t("name"), user.name, "name")}
              {row(words("email"), user.email, "email")}
              {row(words("phone"), user.phoneNumber, "phone")}
              {row(words("password"), "••••••••", "password")}
              {row(words("companyName"), me.CompanyName)}
              {row(t("role"), me.IsAdmin ? t("admin") : user.roleName)}
              {row(t("permissions"), <PermissionTags flags={me.permissions} />)}
              {row(t("scope"), departments || SCOPE_NAMES[me.AssetAuthorizationType][language])}
            </tbody>
          </HTMLTable>
        )}
      </Loaded>
      {dialog?.change === "name" && <NameDialog user={dialog.user} onClose={close} />}
      {dialog?.change === "password" && <PasswordDialog onClose={close} />}
      {(dialog?.change === "email" || dialog?.change === "phone") && (
        <AccountDialog
          withPassword
          title={t(dialog.change === "email" ? "changeEmail" : "changePhone")}
          channel={dialog.change}
          onSave={(input) => save(changeAccount, { ...input, revision: dialog.user.revision })}
          onClose={close}
        />
      )}
    </div>
  );
}
