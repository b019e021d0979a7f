import { Tag } from "@blueprintjs/core";
import { type ReactElement, useEffect, useState } from "react";
import { Link } from "react-router-dom";
import type { Line } from "../../common/messages/content.ts";
import { type InboxMessage, readMessages } from "../../common/messages/inbox.ts";
import { formatMoment } from "../core/format.ts";
import { write } from "../core/queries.ts";
import { defineText, useLanguage } from "../core/text.ts";
import "./messages.css";

const useText = defineText("messageList", { new: { zh: "新", en: "New" } });

function Linked({ text, link }: Line): ReactElement {
  const shown = text[useLanguage()];
  return link ? <Link to={link}>{shown}</Link> : <span>{shown}</span>;
}

/** Showing messages marks them as read. Those that were new stay marked so until she leaves the page. */
export function MessageList({ messages }: { messages: readonly InboxMessage[] }): ReactElement {
  const t = useText();
  const [newIds, setNewIds] = useState<readonly number[]>([]);
  const unreadIds = messages.filter(({ isRead }) => !isRead).map(({ id }) => id);
  const unnoted = unreadIds.filter((id) => !newIds.includes(id));
  if (unnoted.length > 0) setNewIds([...newIds, ...unnoted]);

  // The newest comes first.
  const throughId = unreadIds[0];
  const fromId = unreadIds.at(-1);
  useEffect(() => {
    // If it fails, they are simply still new at her next visit.
    if (throughId !== undefined) write(readMessages, { fromId, throughId }).catch(() => {});
  }, [fromId, throughId]);

  return (
    <ul className="message-list">
      {messages.map(({ id, title, link, lines, time }) => (
        <li key={id} className={newIds.includes(id) ? "panel unread" : "panel"}>
          <div className="row">
            <h2 className="section-title message-title">
              <Linked text={title} link={link ?? undefined} />
            </h2>
            {newIds.includes(id) && <Tag intent="primary">{t("new")}</Tag>}
            <span className="muted">{formatMoment(time)}</span>
          </div>
          {lines.length > 0 && (
            <ul className="message-lines">
              {lines.map((line, index) => (
                <li key={index}>
                  <Linked {...line} />
                </li>
              ))}
            </ul>
          )}
        </li>
      ))}
    </ul>
  );
}
