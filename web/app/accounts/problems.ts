// The server's own rules, applied before a form is sent.

import { accountErrors, type Channel, parseAccount } from "../../common/accounts/account.ts";
import { parseNewPassword } from "../../common/accounts/password.ts";
import { messageOf } from "../core/api.ts";
import { problemOf } from "../ui/form.ts";
import type { useAccountText } from "./text.ts";

type Translate = ReturnType<typeof useAccountText>;

export interface NewPassword {
  password: string;
  confirmation: string;
}

export const NO_PASSWORD: NewPassword = { password: "", confirmation: "" };

export function accountProblem(t: Translate, typed: string, channel?: Channel): string | false {
  if (channel && typed.trim() === "") return t(`${channel}Empty`);
  return problemOf(() => parseAccount(typed, channel));
}

/** A Chinese keyboard may give full-width digits. */
export const plainCode = (typed: string): string => typed.normalize("NFKC").trim();

export function codeProblem(t: Translate, code: string): string | false {
  return code === "" ? t("codeEmpty") : !/^\d{6}$/.test(code) && t("codeInvalid");
}

export function passwordProblem(password: string): string | false {
  return password.trim() === "" && messageOf(accountErrors.passwordEmpty());
}

export function newPasswordProblems(
  t: Translate,
  values: NewPassword,
  differ = t("passwordsDiffer"),
): Record<keyof NewPassword, string | false> {
  const again = values.confirmation.trim();
  return {
    password: problemOf(() => parseNewPassword(values.password)),
    confirmation: again === "" ? t("confirmationEmpty") : again !== values.password.trim() && differ,
  };
}
