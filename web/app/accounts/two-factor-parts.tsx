// What the login and the user centre both show of a second step.
import "./accounts.css";
import { Button, InputGroup } from "@blueprintjs/core";
import { Download } from "@blueprintjs/icons";
import { lazy, type ReactElement, Suspense } from "react";
import { type Challenge, twoFactorErrors } from "../../common/accounts/two-factor.ts";
import { messageOf } from "../core/api.ts";
import { download } from "../core/files.ts";
import { Field } from "../ui/Field.tsx";
import { type Form, useForm } from "../ui/form.ts";
import { useTwoFactorText } from "./two-factor-text.ts";

const QrCode = lazy(() => import("../ui/QrCode.tsx"));

type CodeForm = Form<{ twoFactorCode: string }>;

export function useCodeForm(): CodeForm {
  return useForm({ twoFactorCode: "" }, ({ twoFactorCode }) => ({
    twoFactorCode: twoFactorCode.trim() === "" && messageOf(twoFactorErrors.twoFactorCodeEmpty()),
  }));
}

/** With `setup`, it first shows what to give the app. */
export function TwoFactorCodeField({ form, setup }: { form: CodeForm; setup?: Challenge["setup"] }): ReactElement {
  const t = useTwoFactorText();
  return (
    <>
      {setup && (
        <div className="authenticator-setup">
          <div>{t("scan")}</div>
          <div className="authenticator-qr">
            <Suspense>
              <QrCode text={setup.address} label={t("qrCode")} />
            </Suspense>
          </div>
          <div className="muted">{t("key")}</div>
          <code>{setup.secret.replace(/(.{4})(?=.)/g, "$1 ")}</code>
        </div>
      )}
      <Field label={t("code")} help={t(setup ? "newCodeHelp" : "codeHelp")} error={form.errors.twoFactorCode}>
        <InputGroup
          autoFocus
          autoComplete="one-time-code"
          autoCapitalize="none"
          inputMode={setup ? "numeric" : undefined}
          maxLength={40}
          {...form.bind("twoFactorCode")}
        />
      </Field>
    </>
  );
}

export function RecoveryCodes({ codes }: { codes: readonly string[] }): ReactElement {
  const t = useTwoFactorText();
  const save = (): void => download(new Blob([`${codes.join("\r\n")}\r\n`]), `Tagstock ${t("recoveryCodes")}.txt`);
  return (
    <div className="stack">
      <div>{t("keepCodes")}</div>
      <ul className="recovery-codes" aria-label={t("recoveryCodes")}>
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <Button icon={<Download />} text={t("download")} onClick={save} />
    </div>
  );
}
