import { NonIdealState } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { listMessages } from "../../common/messages/inbox.ts";
import { useCall } from "../core/queries.ts";
import { defineText } from "../core/text.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { MessageList } from "./MessageList.tsx";

const useText = defineText("inbox", {
  title: { zh: "消息", en: "Messages" },
  none: { zh: "没有消息", en: "No messages" },
  noneHelp: { zh: "发给您的消息会在这里保留 90 天。", en: "Messages to you stay here for 90 days." },
});

export default function InboxPage(): ReactElement {
  const t = useText();
  const [{ page }, change] = useAddressFilters(pageField);
  const query = useCall(listMessages, usePaging(page), { keep: true });
  return (
    <Page title={t("title")}>
      <Loaded query={query}>
        {({ messages, total }) =>
          total === 0 ? (
            <NonIdealState title={t("none")} description={t("noneHelp")} />
          ) : (
            <>
              <MessageList messages={messages} />
              <Pager page={page} total={total} onPage={(page) => change({ page })} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
