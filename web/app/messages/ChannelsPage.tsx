import { Button, HTMLSelect, InputGroup, Menu, MenuItem } from "@blueprintjs/core";
import { CaretDown, Plus } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import type { OutputOf } from "../../common/api/endpoint.ts";
import {
  CHANNEL_KINDS,
  CHANNEL_NAMES,
  type Channel,
  type ChannelKind,
  listChannels,
  type saveChannel,
  setDigest,
} from "../../common/messages/channels.ts";
import { useAction, useCall, useLookup } from "../core/queries.ts";
import { useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { Field } from "../ui/Field.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { MenuPopover } from "../ui/MenuPopover.tsx";
import { Page } from "../ui/Page.tsx";
import { Panel } from "../ui/Panel.tsx";
import { useCommonText } from "../ui/text.ts";
import { ChannelDialog } from "./ChannelDialog.tsx";
import { ChannelTable } from "./ChannelTable.tsx";
import { useChannelText } from "./text.ts";

const REFRESH_INTERVAL = 15_000;

const HOURS = Array.from({ length: 24 }, (_, hour) => ({
  value: String(hour),
  label: `${String(hour).padStart(2, "0")}:00`,
}));

/** It has a button of its own: an hour that has passed sends today's digest at once. */
function Digest({ hour }: { hour: number | null }): ReactElement {
  const t = useChannelText();
  const common = useCommonText();
  const save = useAction(setDigest);
  const stored = String(hour ?? "");
  const [chosen, setChosen] = useState(stored);
  const onSuccess = (): void => showSuccess(common("saved"));
  return (
    <Panel title={t("digest")}>
      <div className="row">
        <HTMLSelect
          aria-label={t("digestTime")}
          options={[{ value: "", label: t("off") }, ...HOURS]}
          value={chosen}
          onChange={({ target }) => setChosen(target.value)}
        />
        {chosen !== stored && (
          <Button
            intent="primary"
            text={common("save")}
            loading={save.isPending}
            onClick={() => save.mutate({ hour: chosen === "" ? null : chosen }, { onSuccess })}
          />
        )}
        <span className="muted">{t("digestHelp", { zone: useSession().settings.timeZone })}</span>
      </div>
    </Panel>
  );
}

function AddButton({ kinds, onAdd }: { kinds: ChannelKind[]; onAdd: (kind: ChannelKind) => void }): ReactElement {
  const t = useChannelText();
  const language = useLanguage();
  const menu = (
    <Menu>
      {kinds.map((kind) => (
        <MenuItem key={kind} text={CHANNEL_NAMES[kind][language]} onClick={() => onAdd(kind)} />
      ))}
    </Menu>
  );
  return (
    <MenuPopover content={menu} placement="bottom-end">
      <Button intent="primary" icon={<Plus />} endIcon={<CaretDown />} text={t("addChannel")} />
    </MenuPopover>
  );
}

export default function ChannelsPage(): ReactElement {
  const t = useChannelText();
  const { IsAdmin: isAdmin, settings } = useSession();
  const query = useCall(listChannels, {}, { refetchInterval: REFRESH_INTERVAL });
  // An open dialog and a new secret must outlast a failed read.
  const offer = useLookup(listChannels, {}).data;
  const [editing, setEditing] = useState<{ kind: ChannelKind; channel?: Channel }>();
  const [saved, setSaved] = useState<OutputOf<typeof saveChannel>>();

  const channels = offer?.channels ?? [];
  const hasMail = channels.some(({ kind }) => kind === "mail");
  const kinds = CHANNEL_KINDS.filter((kind) => kind === "webhook" || (isAdmin && !(kind === "mail" && hasMail)));
  const lacksLinks = settings.publicAddress === "" && channels.some(({ kind }) => kind !== "webhook");
  return (
    <Page title={t("title")} actions={offer && <AddButton kinds={kinds} onAdd={(kind) => setEditing({ kind })} />}>
      {saved?.secret && (
        <section className="panel">
          <Field label={t("newSecret")} help={t("newSecretHelp")}>
            <InputGroup
              readOnly
              autoFocus
              intent="success"
              value={saved.secret}
              onFocus={({ target }) => target.select()}
            />
          </Field>
        </section>
      )}
      <Loaded query={query}>
        {({ channels, digestHour }) => (
          <>
            <section className="panel stack">
              <h2 className="section-title">{t("channels")}</h2>
              {channels.length === 0 ? (
                <div className="muted">{t("noChannels")}</div>
              ) : (
                <ChannelTable channels={channels} onEdit={(channel) => setEditing({ kind: channel.kind, channel })} />
              )}
              {lacksLinks && <div className="muted">{t("noPublicAddress")}</div>}
            </section>
            {isAdmin && <Digest hour={digestHour} />}
          </>
        )}
      </Loaded>
      {editing && offer && (
        <ChannelDialog {...editing} offer={offer} onSaved={setSaved} onClose={() => setEditing(undefined)} />
      )}
    </Page>
  );
}
