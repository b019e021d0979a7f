import { Button, FormGroup, InputGroup, Switch } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { SETTING_LABELS } from "../../common/company/settings.ts";
import { mailLinks } from "../../common/organization/personal-links.ts";
import { useAction } from "../core/queries.ts";
import { useSession } from "../core/session.ts";
import { defineText, useLanguage } from "../core/text.ts";
import { Field } from "../ui/Field.tsx";
import { confirm, showSuccess } from "../ui/feedback.tsx";

const useText = defineText("myAssetsSettings", {
  help: {
    zh: "员工用个人链接在手机上查看名下资产、签收、报修和自盘，看不到价格。链接在员工的页面上出示或发送。关闭后所有链接失效。",
    en: "With a personal link, staff see what they hold, sign for it, report faults and count it, on their phones and without prices. Show or send a link from a person's page. Turning this off ends all links.",
  },
  mailAll: { zh: "给所有使用人发送链接", en: "E-mail links to everyone who holds assets" },
  mailAllQuestion: {
    zh: "给每位名下有资产且有邮箱的员工发一封邮件？",
    en: "Send one e-mail to each staff member who holds an asset and has an address?",
  },
  send: { zh: "发送", en: "Send" },
  mailed: {
    zh: "正在给 {{reached}} 人中的 {{mailed}} 人发送邮件",
    en: "E-mails are going to {{mailed}} of {{reached}}",
  },
});

interface MyAssetsFieldsProps {
  values: { myAssets: boolean; linkDays: string };
  daysError?: string | false;
  onChange: (change: Partial<MyAssetsFieldsProps["values"]>) => void;
}

export function MyAssetsFields({ values, daysError, onChange }: MyAssetsFieldsProps): ReactElement {
  const t = useText();
  const language = useLanguage();
  const isSavedOn = useSession().settings.myAssets;
  const mailing = useAction(mailLinks);

  async function mailAll(): Promise<void> {
    if (!(await confirm({ message: t("mailAllQuestion"), action: t("send"), intent: "primary" }))) return;
    mailing.mutate({}, { onSuccess: (sent) => showSuccess(t("mailed", sent)) });
  }
  return (
    <>
      <FormGroup helperText={t("help")}>
        <Switch
          label={SETTING_LABELS.myAssets[language]}
          checked={values.myAssets}
          onChange={({ target }) => onChange({ myAssets: target.checked })}
        />
      </FormGroup>
      {(values.myAssets || daysError) && (
        <div className="field-pair">
          <Field label={SETTING_LABELS.linkDays[language]} error={daysError}>
            <InputGroup
              inputMode="numeric"
              value={values.linkDays}
              onValueChange={(linkDays) => onChange({ linkDays })}
            />
          </Field>
        </div>
      )}
      {values.myAssets && isSavedOn && (
        <FormGroup>
          <Button text={t("mailAll")} loading={mailing.isPending} onClick={mailAll} />
        </FormGroup>
      )}
    </>
  );
}
