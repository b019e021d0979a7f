import { Button, Callout, Dialog, DialogBody, DialogFooter, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import {
  linkState,
  MY_HOME,
  mailLinks,
  revokeLinks,
  showLink,
  withToken,
} from "../../common/organization/personal-links.ts";
import type { PersonDetails } from "../../common/people/pages.ts";
import { formatMoment } from "../core/format.ts";
import { LOCAL_ADDRESS } from "../core/local-address.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useSession } from "../core/session.ts";
import { defineText } from "../core/text.ts";
import { showSuccess } from "../ui/feedback.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import QrCode from "../ui/QrCode.tsx";
import { useCommonText } from "../ui/text.ts";

const useText = defineText("personalLink", {
  title: { zh: "{{name}} 的个人链接", en: "Personal link of {{name}}" },
  link: { zh: "个人链接", en: "Personal link" },
  about: {
    zh: "有此链接的人无需密码即可查看其名下资产，并以其名义签收和审批。请只交给本人。",
    en: "Whoever has the link sees this person's assets, and signs and approves in their name, with no password. Give it only to them.",
  },
  none: { zh: "目前没有有效的链接。", en: "No link works at present." },
  working: { zh: "{{count}} 个链接有效，最晚到 {{time}}。", en: "{{count}} links work, the last until {{time}}." },
  working_one: { zh: "1 个链接有效，到 {{time}} 为止。", en: "One link works, until {{time}}." },
  show: { zh: "出示二维码", en: "Show a QR code" },
  mail: { zh: "用邮件发送", en: "Send by e-mail" },
  mailed: { zh: "邮件将发往 {{address}}", en: "An e-mail is going to {{address}}" },
  revoke: { zh: "全部收回", en: "Revoke all" },
  local: {
    zh: "手机打不开这个地址。请在公司设置中填写公开访问地址。",
    en: "A phone cannot open this address. Enter the public address in the company's settings.",
  },
});

function NewLink({ token }: { token: string }): ReactElement {
  const t = useText();
  const address = useSession().settings.publicAddress || location.origin;
  const link = address + withToken(MY_HOME, token);
  return (
    <>
      {LOCAL_ADDRESS.test(address) && (
        <Callout compact intent="warning" icon={null}>
          {t("local")}
        </Callout>
      )}
      <QrCode text={link} label={t("link")} />
      <InputGroup readOnly aria-label={t("link")} value={link} onFocus={({ target }) => target.select()} />
    </>
  );
}

export function LinkDialog({ person, onClose }: { person: PersonDetails; onClose: () => void }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const { id, staffName: name, email: address } = person;
  const query = useCall(linkState, { id });
  const showing = useAction(showLink);
  const mailing = useAction(mailLinks);
  const revoking = useAction(revokeLinks);
  const mail = (): void =>
    mailing.mutate({ id }, { onSuccess: () => showSuccess(t("mailed", { address: address ?? "" })) });
  const revoke = (): void => revoking.mutate({ id }, { onSuccess: showing.reset });
  return (
    <Dialog isOpen title={t("title", { name })} isCloseButtonShown={false} onClose={onClose}>
      <DialogBody className="stack">
        <span>{t("about")}</span>
        {showing.data && <NewLink token={showing.data.token} />}
        <Loaded query={query}>
          {({ count, expireTime, canMail }) => (
            <>
              <span className="muted" role="status">
                {expireTime ? t("working", { count, time: formatMoment(expireTime) }) : t("none")}
              </span>
              <div className="row">
                {!showing.data && (
                  <Button
                    intent="primary"
                    text={t("show")}
                    loading={showing.isPending}
                    onClick={() => showing.mutate({ id })}
                  />
                )}
                {canMail && <Button text={t("mail")} loading={mailing.isPending} onClick={mail} />}
                {count > 0 && (
                  <Button intent="danger" text={t("revoke")} loading={revoking.isPending} onClick={revoke} />
                )}
              </div>
            </>
          )}
        </Loaded>
      </DialogBody>
      <DialogFooter actions={<Button text={common("close")} onClick={onClose} />} />
    </Dialog>
  );
}
