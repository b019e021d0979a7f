import { Button, Menu, MenuDivider, MenuItem } from "@blueprintjs/core";
import { LogOut, User } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { flushSync } from "react-dom";
import { useNavigate } from "react-router-dom";
import { logout } from "../../common/accounts/login.ts";
import { call } from "../core/api.ts";
import { session, useSession } from "../core/session.ts";
import { confirm } from "../ui/feedback.tsx";
import { MenuPopover } from "../ui/MenuPopover.tsx";
import { countingData } from "./counting-data.ts";
import { useShellText } from "./text.ts";

export function UserMenu(): ReactElement {
  const t = useShellText();
  const navigate = useNavigate();
  const { userName, CompanyName, LoginID } = useSession();

  function askToDiscard(titles: readonly string[]): Promise<boolean> {
    const message = (
      <>
        <p>{t("draftsWillGo")}</p>
        <ul className="draft-titles">
          {[...new Set(titles)].map((title) => (
            <li key={title}>{title}</li>
          ))}
        </ul>
      </>
    );
    return confirm({ message, action: t("discardAndLogOut") });
  }

  async function logOut(): Promise<void> {
    // Logging out must also work where the drafts cannot be reached. No other user is ever shown them.
    const drafts = await import("../core/drafts.ts").catch(() => undefined);
    const titles = (await drafts?.draftTitles(LoginID).catch(() => [])) ?? [];
    if (titles.length > 0 && !(await askToDiscard(titles))) return;
    const counting = await countingData().catch(() => undefined);
    const unsent = (await counting?.sendBeforeLeaving(LoginID).catch(() => [])) ?? [];
    if (unsent.length > 0) {
      const question = { message: t("scansUnsent", { count: unsent.length }), action: t("saveAndLogOut") };
      if (!(await confirm(question))) return;
      await counting?.giveUp(unsent);
    }
    // This browser forgets the login even when the server cannot be told.
    await call(logout, {}, { signal: AbortSignal.timeout(3000) }).catch(() => null);
    flushSync(() => session.set(null));
    void drafts?.discardAllDrafts(LoginID).catch(() => {});
    // This replaces the shell's own redirect, which would lead the next user back to this one's page.
    await navigate("/login", { replace: true });
  }

  const menu = (
    <Menu>
      <MenuDivider title={CompanyName} />
      <MenuItem icon={<User />} text={t("userCenter")} onClick={() => void navigate("/uesr/information")} />
      <MenuItem icon={<LogOut />} text={t("logOut")} onClick={() => void logOut()} />
    </Menu>
  );
  return (
    <MenuPopover content={menu} placement="bottom-end">
      <Button
        className="user-button icon-on-phone"
        variant="minimal"
        icon={<User />}
        text={userName}
        ellipsizeText
        aria-label={t("userMenu", { name: userName })}
      />
    </MenuPopover>
  );
}
