import { Notifications } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { MINUTE } from "../../common/calendar.ts";
import { listMessages } from "../../common/messages/inbox.ts";
import { useLookup } from "../core/queries.ts";
import { defineText } from "../core/text.ts";
import { LinkButton } from "../ui/LinkButton.tsx";

const useText = defineText("bell", {
  messages: { zh: "消息", en: "Messages" },
  unread: { zh: "消息，{{count}} 条未读", en: "Messages, {{count}} unread" },
});

/** In the top bar of someone who has had a message. */
export function Bell(): ReactElement | null {
  const t = useText();
  const { total = 0, unread = 0 } = useLookup(listMessages, { length: 0 }, { refetchInterval: MINUTE }).data ?? {};
  if (total === 0) return null;
  const label = unread > 0 ? t("unread", { count: unread }) : t("messages");
  return (
    <LinkButton
      to="/messages"
      variant="minimal"
      intent={unread > 0 ? "primary" : "none"}
      icon={<Notifications />}
      text={unread > 99 ? "99+" : unread || undefined}
      aria-label={label}
      title={label}
    />
  );
}
