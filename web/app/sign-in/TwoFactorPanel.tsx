import "./sign-in.css";
import { Button, Dialog, DialogBody, DialogFooter, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { wirePassword } from "../../common/accounts/password.ts";
import * as api from "../../common/accounts/two-factor.ts";
import { useAccountText } from "../accounts/text.ts";
import { RecoveryCodes, TwoFactorCodeField, useCodeForm } from "../accounts/two-factor-parts.tsx";
import { useTwoFactorText } from "../accounts/two-factor-text.ts";
import { call } from "../core/api.ts";
import { useCall } from "../core/queries.ts";
import { session } from "../core/session.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Panel } from "../ui/Panel.tsx";
import { useSave } from "../ui/save.ts";

interface StepProps<Result> {
  onDone: (result: Result) => void;
  onClose: () => void;
}

function PasswordDialog({ onDone, onClose }: StepProps<api.Challenge>): ReactElement {
  const t = useTwoFactorText();
  const words = useAccountText();
  const form = useForm({ password: "" });
  const { password } = form.values;
  const submit = (): Promise<void> =>
    call(api.beginTwoFactor, { oldPwd: password && wirePassword(password) }).then(onDone);
  return (
    <FormDialog title={t("title")} submitText={t("next")} onSubmit={submit} onClose={onClose}>
      <Field label={words("oldPassword")} help={t("freshHelp", { minutes: api.TICKET_MINUTES })}>
        <InputGroup autoFocus type="password" autoComplete="current-password" {...form.bind("password")} />
      </Field>
    </FormDialog>
  );
}

function AgainDialog({ onDone, onClose }: StepProps<api.Challenge>): ReactElement {
  const t = useTwoFactorText();
  const form = useCodeForm();
  const submit = (): Promise<void> => call(api.beginTwoFactor, form.values).then(onDone);
  return (
    <FormDialog title={t("setUpAgain")} submitText={t("next")} check={form.check} onSubmit={submit} onClose={onClose}>
      <p>{t("againHelp")}</p>
      <TwoFactorCodeField form={form} />
    </FormDialog>
  );
}

function OffDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useTwoFactorText();
  const form = useCodeForm();
  const save = useSave();
  const submit = (): Promise<null> => save(api.endTwoFactor, form.values);
  return (
    <FormDialog
      title={t("title")}
      submitText={t("turnOff")}
      intent="danger"
      check={form.check}
      onSubmit={submit}
      onClose={onClose}
    >
      <TwoFactorCodeField form={form} />
    </FormDialog>
  );
}

function SetupDialog({ challenge, onDone, onClose }: StepProps<string[]> & { challenge: api.Challenge }): ReactElement {
  const t = useTwoFactorText();
  const form = useCodeForm();
  async function submit(): Promise<void> {
    const { login, recoveryCodes } = await call(api.finishLogin, { ticket: challenge.ticket, ...form.values });
    session.set(login);
    onDone(recoveryCodes);
  }
  return (
    <FormDialog title={t("title")} submitText={t("turnOn")} check={form.check} onSubmit={submit} onClose={onClose}>
      <TwoFactorCodeField form={form} setup={challenge.setup} />
      <div className="muted">{t("endsOthers")}</div>
    </FormDialog>
  );
}

function CodesDialog({ codes, onClose }: { codes: string[]; onClose: () => void }): ReactElement {
  const t = useTwoFactorText();
  return (
    <Dialog isOpen title={t("recoveryCodes")} isCloseButtonShown={false}>
      <DialogBody>
        <RecoveryCodes codes={codes} />
      </DialogBody>
      <DialogFooter actions={<Button intent="primary" text={t("kept")} onClick={onClose} />} />
    </Dialog>
  );
}

/** One's own second step, in the user centre. */
export function TwoFactorPanel(): ReactElement {
  const t = useTwoFactorText();
  const query = useCall(api.readTwoFactor, {});
  const [asked, setAsked] = useState<"password" | "again" | "off">();
  const [challenge, setChallenge] = useState<api.Challenge>();
  const [codes, setCodes] = useState<string[]>();
  const close = (): void => setAsked(undefined);
  return (
    <Panel title={t("title")}>
      <Loaded query={query}>
        {({ isOn, isRequired, isKeyLost, recoveryCodesLeft }) => (
          <div className="row">
            <span className="sign-in-summary">
              {isOn ? t(isKeyLost ? "isKeyLost" : "isOn", { total: recoveryCodesLeft }) : t("isOff")}
            </span>
            <div className="row">
              <Button text={t(isOn ? "setUpAgain" : "turnOn")} onClick={() => setAsked(isOn ? "again" : "password")} />
              {isOn && !isRequired && <Button text={t("turnOff")} onClick={() => setAsked("off")} />}
            </div>
          </div>
        )}
      </Loaded>
      {asked === "password" && <PasswordDialog onDone={setChallenge} onClose={close} />}
      {asked === "again" && <AgainDialog onDone={setChallenge} onClose={close} />}
      {asked === "off" && <OffDialog onClose={close} />}
      {challenge && <SetupDialog challenge={challenge} onDone={setCodes} onClose={() => setChallenge(undefined)} />}
      {codes && <CodesDialog codes={codes} onClose={() => setCodes(undefined)} />}
    </Panel>
  );
}
