import { Button, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { type Channel, fieldsOf, normalAccount, parseAccount } from "../../common/accounts/account.ts";
import { CODE_MINUTES, CodePurpose, sendCode } from "../../common/accounts/codes.ts";
import { call, messageOf } from "../core/api.ts";
import { Field } from "../ui/Field.tsx";
import type { Form } from "../ui/form.ts";
import { plainCode } from "./problems.ts";
import { useAccountText } from "./text.ts";

interface CodeFieldProps {
  form: Form<{ code: string }>;
  /** As typed. */
  account: string;
  channel?: Channel;
  purpose: CodePurpose;
}

function useSecondsUntil(moment: number): number {
  const [, setTick] = useState(0);
  const left = Math.max(Math.ceil((moment - Date.now()) / 1000), 0);
  const counting = left > 0;
  useEffect(() => {
    const timer = counting ? setInterval(() => setTick((tick) => tick + 1), 250) : undefined;
    return () => clearInterval(timer);
  }, [counting]);
  return left;
}

export function CodeField({ form, account, channel, purpose }: CodeFieldProps): ReactElement {
  const t = useAccountText();
  const input = useRef<HTMLInputElement>(null);
  const [sending, setSending] = useState(false);
  const [last, setLast] = useState<{ address: string; sentTo?: string; resendAt?: number; failure?: string }>();
  // A corrected address need not wait for the mistyped one's countdown.
  const { address } = normalAccount(account);
  const { sentTo, resendAt = 0, failure } = last?.address === address ? last : {};
  const wait = useSecondsUntil(resendAt);

  async function send(): Promise<void> {
    input.current?.focus();
    setSending(true);
    try {
      const answer = await call(sendCode, { ...fieldsOf(parseAccount(account, channel)), purpose });
      setLast({ address, sentTo: answer.sentTo, resendAt: Date.now() + answer.resendSeconds * 1000 });
    } catch (error) {
      setLast({ address, failure: messageOf(error) });
    } finally {
      setSending(false);
    }
  }

  const sent = purpose === CodePurpose.resetPassword ? "codeSentIfKnown" : "codeSent";
  const help = sentTo && t(sentTo === "terminal" ? "codeInTerminal" : sent, { address, minutes: CODE_MINUTES });
  const button = (
    <Button
      variant="minimal"
      intent="primary"
      text={wait > 0 ? t("countdown", { count: wait }) : t("sendCode")}
      disabled={wait > 0}
      loading={sending}
      onClick={() => void send()}
    />
  );
  const error = failure ?? (help && form.values.code === "" ? false : form.errors.code);
  return (
    <Field label={t("code")} help={help && <span role="status">{help}</span>} error={error}>
      <InputGroup
        inputRef={input}
        inputMode="numeric"
        autoComplete="one-time-code"
        value={form.values.code}
        onValueChange={(typed) => form.set({ code: plainCode(typed) })}
        rightElement={button}
      />
    </Field>
  );
}
