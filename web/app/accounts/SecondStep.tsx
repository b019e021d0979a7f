import { Button, Callout } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import { type Challenge, finishLogin } from "../../common/accounts/two-factor.ts";
import { call } from "../core/api.ts";
import { useSubmission } from "../ui/form.ts";
import { Entrance } from "./Entrance.tsx";
import { keepLogin } from "./enter.ts";
import { RecoveryCodes, TwoFactorCodeField, useCodeForm } from "./two-factor-parts.tsx";
import { useTwoFactorText } from "./two-factor-text.ts";

interface Props {
  challenge: Challenge;
  /** The path to open afterwards. */
  wanted: string;
  onBack: () => void;
}

/** What follows a password or a company sign-in, for a user who has or must have an authenticator app. */
export function SecondStep({ challenge: { ticket, setup }, wanted, onBack }: Props): ReactElement {
  const t = useTwoFactorText();
  const navigate = useNavigate();
  const form = useCodeForm();
  const [codes, setCodes] = useState<string[]>();
  const goOn = async (): Promise<void> => navigate(wanted, { replace: true });
  const leaving = useSubmission(goOn);
  const verifying = useSubmission(async () => {
    const { login, recoveryCodes } = await call(finishLogin, { ticket, ...form.values });
    keepLogin(login);
    if (recoveryCodes.length > 0) setCodes(recoveryCodes);
    else await goOn();
  }, form.check);

  if (codes) {
    return (
      <Entrance key="codes" title={t("recoveryCodes")} submission={leaving} submitText={t("kept")} links={null}>
        <RecoveryCodes codes={codes} />
      </Entrance>
    );
  }
  const back = <Button variant="minimal" size="small" intent="primary" text={t("startAgain")} onClick={onBack} />;
  return (
    <Entrance title={t("title")} submission={verifying} submitText={t("verify")} links={back}>
      {setup && (
        <Callout compact intent="primary" icon={null}>
          {t("requiredNow")}
        </Callout>
      )}
      <TwoFactorCodeField form={form} setup={setup} />
    </Entrance>
  );
}
