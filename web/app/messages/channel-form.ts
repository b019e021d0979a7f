// The fields of a channel's dialog, and the request that they make.
import type { InputOf } from "../../common/api/endpoint.ts";
import type { Language } from "../../common/language.ts";
import type { Channel, ChannelKind, SmtpServer, saveChannel } from "../../common/messages/channels.ts";

export const USUAL_PORTS = { tls: "465", starttls: "587", none: "25" } as const;

export interface ChannelValues {
  name: string;
  language: Language;
  topics: string[];
  address: string;
  secret: string;
  renewSecret: boolean;
  isPaused: boolean;
  service: "server" | "own";
  host: string;
  port: string;
  security: SmtpServer["security"];
  user: string;
  from: string;
}

/** `start` is the channel, or what a new one begins with. */
export function valuesOf(
  start: Pick<Channel, "name" | "language" | "topics"> & Partial<Channel>,
  hasServerMail: boolean,
): ChannelValues {
  const { name, language, topics, smtp, isPaused = false, id } = start;
  const usesServer = id === undefined ? hasServerMail : !smtp;
  return {
    name,
    language,
    topics,
    address: "",
    secret: "",
    renewSecret: false,
    isPaused,
    service: usesServer ? "server" : "own",
    host: smtp?.host ?? "",
    port: String(smtp?.port ?? USUAL_PORTS.tls),
    security: smtp?.security ?? "tls",
    user: smtp?.user ?? "",
    from: smtp?.from ?? "",
  };
}

export function requestOf(kind: ChannelKind, values: ChannelValues, channel?: Channel): InputOf<typeof saveChannel> {
  const { service, host, port, security, user, from, ...common } = values;
  const smtp = kind === "mail" && service === "own" ? { host, port, security, user, from } : undefined;
  return { ...common, kind, smtp, id: channel?.id, revision: channel?.revision };
}
