import { HTMLSelect, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { Channel } from "../../common/messages/channels.ts";
import { Field } from "../ui/Field.tsx";
import type { Form } from "../ui/form.ts";
import { type ChannelValues, USUAL_PORTS } from "./channel-form.ts";
import { useChannelText } from "./text.ts";

interface MailFieldsProps {
  form: Form<ChannelValues>;
  channel?: Channel;
  hasServerMail: boolean;
}

export function MailFields({ form, channel, hasServerMail }: MailFieldsProps): ReactElement {
  const t = useChannelText();
  const { values, errors } = form;
  const services = [
    { value: "server", label: t("serverMail") },
    { value: "own", label: t("ownMail") },
  ];
  const securities = [
    { value: "tls", label: "SSL/TLS" },
    { value: "starttls", label: "STARTTLS" },
    { value: "none", label: t("noSecurity") },
  ];

  function chooseSecurity(security: ChannelValues["security"]): void {
    const isUsual = values.port === USUAL_PORTS[values.security];
    form.set({ security, port: isUsual ? USUAL_PORTS[security] : values.port });
  }

  return (
    <>
      {(hasServerMail || values.service === "server") && (
        <Field label={t("service")}>
          <HTMLSelect fill options={services} {...form.bind("service")} />
        </Field>
      )}
      {values.service === "own" && (
        <div className="field-pair">
          <Field required label={t("host")} error={errors.host}>
            <InputGroup maxLength={253} placeholder="smtp.example.com" {...form.bind("host")} />
          </Field>
          <Field required label={t("from")} error={errors.from}>
            <InputGroup maxLength={200} inputMode="email" {...form.bind("from")} />
          </Field>
          <Field label={t("security")}>
            <HTMLSelect
              fill
              options={securities}
              value={values.security}
              onChange={({ target }) => chooseSecurity(target.value as ChannelValues["security"])}
            />
          </Field>
          <Field required label={t("port")} error={errors.port}>
            <InputGroup inputMode="numeric" {...form.bind("port")} />
          </Field>
          <Field label={t("user")}>
            <InputGroup maxLength={200} autoComplete="off" {...form.bind("user")} />
          </Field>
          <Field label={t("password")} help={channel?.smtp?.user ? t("keptSecret") : undefined}>
            <InputGroup type="password" maxLength={500} autoComplete="new-password" {...form.bind("secret")} />
          </Field>
        </div>
      )}
    </>
  );
}
