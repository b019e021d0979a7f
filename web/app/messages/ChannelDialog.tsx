import { Checkbox, FormGroup, HTMLSelect, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { OutputOf } from "../../common/api/endpoint.ts";
import {
  CHANNEL_NAMES,
  type Channel,
  type ChannelKind,
  channelErrors,
  type listChannels,
  saveChannel,
  smtpServer,
} from "../../common/messages/channels.ts";
import { GROUP_TOPICS } from "../../common/messages/content.ts";
import { messageOf } from "../core/api.ts";
import { useLanguage } from "../core/text.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { useSave } from "../ui/save.ts";
import { requestOf, valuesOf } from "./channel-form.ts";
import { MailFields } from "./MailFields.tsx";
import { useChannelText } from "./text.ts";

const LANGUAGE_NAMES = [
  { value: "zh", label: "中文" },
  { value: "en", label: "English" },
];
const ROBOT_TOPICS = Object.entries(GROUP_TOPICS).map(([name, label]) => ({ name, label }));

interface ChannelDialogProps {
  kind: ChannelKind;
  /** None for a new one. */
  channel?: Channel;
  offer: Pick<OutputOf<typeof listChannels>, "events" | "hasServerMail">;
  onSaved: (saved: OutputOf<typeof saveChannel>) => void;
  onClose: () => void;
}

export function ChannelDialog({ kind, channel, offer, onSaved, onClose }: ChannelDialogProps): ReactElement {
  const t = useChannelText();
  const language = useLanguage();
  const save = useSave();
  const isMail = kind === "mail";
  const isWebhook = kind === "webhook";
  const keepsAddress = channel !== undefined && !channel.needsKeys;
  const title = CHANNEL_NAMES[kind][language];
  const choices = isWebhook ? offer.events : ROBOT_TOPICS;
  const offered = choices.map(({ name }) => name).filter((name) => !channel || channel.topics.includes(name));

  const start = { name: title, language, ...channel, topics: offered };
  const form = useForm(valuesOf(start, offer.hasServerMail), (values) => {
    const isOwnMail = isMail && values.service === "own";
    return {
      name: values.name.trim() === "" && t("required"),
      address: !isMail && !keepsAddress && !values.isPaused && values.address.trim() === "" && t("required"),
      topics: !isMail && values.topics.length === 0 && messageOf(channelErrors.noTopics()),
      host: isOwnMail && values.host.trim() === "" && t("required"),
      port: isOwnMail && !smtpServer.shape.port.safeParse(values.port).success && t("badPort"),
      from: isOwnMail && !smtpServer.shape.from.safeParse(values.from).success && t("badFrom"),
    };
  });
  const { values, errors } = form;
  const toggle = (name: string, isOn: boolean): void =>
    form.set({ topics: isOn ? [...values.topics, name] : values.topics.filter((each) => each !== name) });
  const newAddressHelp = t(isWebhook ? "webhookHelp" : "robotAddressHelp");

  return (
    <FormDialog
      title={title}
      width={560}
      check={form.check}
      onSubmit={() => save(saveChannel, requestOf(kind, values, channel)).then(onSaved)}
      onClose={onClose}
    >
      <div className="field-pair">
        <Field required label={t("name")} error={errors.name}>
          <InputGroup autoFocus maxLength={100} {...form.bind("name")} />
        </Field>
        {!isWebhook && (
          <Field label={t("language")}>
            <HTMLSelect fill options={LANGUAGE_NAMES} {...form.bind("language")} />
          </Field>
        )}
      </div>
      {isMail ? (
        <MailFields form={form} channel={channel} hasServerMail={offer.hasServerMail} />
      ) : (
        <>
          <Field
            required={!keepsAddress}
            label={t("address")}
            help={keepsAddress ? t("keptAddress", { origin: channel.origin }) : newAddressHelp}
            error={errors.address}
          >
            <InputGroup maxLength={2000} inputMode="url" autoComplete="off" {...form.bind("address")} />
          </Field>
          {(kind === "dingtalk" || kind === "feishu") && (
            <Field
              label={t("secret")}
              help={t(keepsAddress && channel.isSigned && values.address === "" ? "keptSecret" : "secretHelp")}
            >
              <InputGroup type="password" maxLength={500} autoComplete="new-password" {...form.bind("secret")} />
            </Field>
          )}
          <FormGroup label={t("topics")} intent={errors.topics ? "danger" : "none"} helperText={errors.topics}>
            {choices.map(({ name, label }) => (
              <Checkbox
                key={name}
                label={isWebhook ? `${label[language]} (${name})` : label[language]}
                checked={values.topics.includes(name)}
                onChange={({ target }) => toggle(name, target.checked)}
              />
            ))}
          </FormGroup>
        </>
      )}
      {keepsAddress && isWebhook && (
        <Checkbox
          label={t("renewSecret")}
          checked={values.renewSecret}
          onChange={({ target }) => form.set({ renewSecret: target.checked })}
        />
      )}
      {channel && (
        <Checkbox
          label={t("pause")}
          checked={values.isPaused}
          onChange={({ target }) => form.set({ isPaused: target.checked })}
        />
      )}
    </FormDialog>
  );
}
