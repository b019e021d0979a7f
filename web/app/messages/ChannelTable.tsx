import { Callout, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router-dom";
import { CHANNEL_NAMES, type Channel, deleteChannel, testChannel } from "../../common/messages/channels.ts";
import { useAction } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { showSuccess } from "../ui/feedback.tsx";
import { ListTable } from "../ui/ListTable.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useRemove } from "../ui/remove.ts";
import { useCommonText } from "../ui/text.ts";
import { useChannelText } from "./text.ts";

const logPath = (id: number): string => `/permission/channels/${id}`;

function State({ channel }: { channel: Channel }): ReactElement {
  const t = useChannelText();
  const { id, kind, ownerName, isPaused, waiting, failed } = channel;
  const isOrphan = kind === "webhook" && ownerName === null;
  return (
    <div className="row">
      <Tag minimal intent={isPaused || isOrphan ? "warning" : "success"}>
        {t(isOrphan ? "ownerGone" : isPaused ? "paused" : "on")}
      </Tag>
      {channel.needsKeys && (
        <Tag minimal intent="danger">
          {t(kind === "mail" ? "needsPassword" : "needsAddress")}
        </Tag>
      )}
      {waiting > 0 && <Link to={`${logPath(id)}?state=waiting`}>{t("waitingCount", { count: waiting })}</Link>}
      {failed > 0 && <Link to={`${logPath(id)}?state=failed`}>{t("failedCount", { count: failed })}</Link>}
    </div>
  );
}

interface ChannelTableProps {
  channels: readonly Channel[];
  onEdit: (channel: Channel) => void;
}

export function ChannelTable({ channels, onEdit }: ChannelTableProps): ReactElement {
  const t = useChannelText();
  const common = useCommonText();
  const language = useLanguage();
  const navigate = useNavigate();
  const remove = useRemove(deleteChannel);
  const test = useAction(testChannel);
  const tested = channels.find(({ id }) => id === test.variables?.id);

  function sendTest(id: number): void {
    if (!test.isPending) test.mutate({ id }, { onSuccess: ({ problem }) => problem || showSuccess(t("testSent")) });
  }

  function row(channel: Channel): ReactElement {
    const { id, name, kind, origin, smtp, ownerName, revision } = channel;
    return (
      <tr key={id}>
        <td>{name}</td>
        <td>{CHANNEL_NAMES[kind][language]}</td>
        <td>
          <div>
            {origin || smtp?.host || t("serverMail")}
            {kind === "webhook" && ownerName !== null && (
              <div className="muted">{t("rightsOf", { name: ownerName })}</div>
            )}
          </div>
        </td>
        <td>
          <State channel={channel} />
        </td>
        <td className="one-line">
          <RowAction
            text={t(test.isPending && tested === channel ? "testing" : "test")}
            of={name}
            onClick={() => sendTest(id)}
          />
          <RowAction text={t("log")} of={name} onClick={() => navigate(logPath(id))} />
          <RowAction text={common("edit")} of={name} onClick={() => onEdit(channel)} />
          <RowAction
            danger
            text={common("delete")}
            of={name}
            onClick={() => remove({ id, revision }, t("deleteQuestion", { name }))}
          />
        </td>
      </tr>
    );
  }

  return (
    <>
      <ListTable striped className="plain-table">
        <thead>
          <tr>
            {(["name", "kind", "where", "state"] as const).map((key) => (
              <th key={key}>{t(key)}</th>
            ))}
            <th>{common("actions")}</th>
          </tr>
        </thead>
        <tbody>{channels.map(row)}</tbody>
      </ListTable>
      {tested && test.data?.problem && (
        <Callout role="alert" intent="danger" compact className="failure">
          <strong>{t("testFailed", { name: tested.name })}</strong>
          <div>{test.data.problem[language]}</div>
        </Callout>
      )}
    </>
  );
}
