import { z } from "zod";
import { allows } from "../../../common/api/permissions.ts";
import { LIMITS } from "../../../common/limits.ts";
import { channelErrors, saveChannel } from "../../../common/messages/channels.ts";
import { GROUP_TOPICS } from "../../../common/messages/content.ts";
import { openSecret, sealSecret } from "../../platform/backup/secrets.ts";
import { bearerToken } from "../../platform/http/input.ts";
import { type Route, route } from "../../platform/http/route.ts";
import { allowedAddress } from "../../platform/messages/address-guard.ts";
import { readSmtp } from "../../platform/messages/stored.ts";
import type { ChannelRow } from "../../platform/messages/tables.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import type { Settings } from "../../platform/settings/index.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale } from "../../platform/writes/revision.ts";
import { API_TOKEN_PREFIX } from "../accounts/sessions.ts";
import { type Keys, openKeys, sealKeys } from "./keys.ts";
import { tryWaitingNow } from "./log.ts";
import { describeChannel, ownChannel, versionOf } from "./own-channels.ts";
import { hasServerMail } from "./smtp.ts";
import type { Sources } from "./sources.ts";
import { newWebhookSecret } from "./webhooks.ts";

type Input = z.output<typeof saveChannel.input>;
type Destination = Pick<ChannelRow, "address" | "origin" | "secret" | "smtp">;
/** `newSecret` is a webhook's, which is told this once. */
type Chosen = Destination & { readonly newSecret?: string };

function parseAddress(typed: string | undefined): URL {
  const { data: address } = z.url({ protocol: /^https?$/ }).safeParse(typed);
  if (address === undefined) throw channelErrors.badChannelAddress();
  const url = new URL(address);
  if (url.username !== "" || url.password !== "") throw channelErrors.badChannelAddress();
  return url;
}

/** It is checked again at each sending. This is so that a wrong address is refused while the form is open. */
async function checkHost(settings: Settings, { kind, address, smtp }: Input): Promise<void> {
  const host = kind === "mail" ? smtp?.host : address && parseAddress(address).hostname;
  if (host) await allowedAddress(settings, host);
}

/** A stored password is never sent to another server than the one that it was entered for. */
async function mailDestination(tx: Scope, settings: Settings, input: Input, before?: ChannelRow): Promise<Chosen> {
  const { smtp, secret, isPaused } = input;
  if (!smtp) {
    if (!hasServerMail(settings) && !isPaused) throw channelErrors.noServerMail();
    return { address: "", origin: "", secret: "", smtp: null };
  }
  const server = { address: "", origin: "", smtp: JSON.stringify(smtp) };
  if (smtp.user === "") return { ...server, secret: "" };
  if (secret !== undefined) return { ...server, secret: await sealSecret(tx, secret) };
  const former = readSmtp(before?.smtp ?? null);
  const isSameLogin = (["host", "port", "security", "user"] as const).every((key) => former?.[key] === smtp[key]);
  if (!before || !isSameLogin) throw channelErrors.mailPasswordNeeded();
  if (!isPaused && (await openSecret(tx, before.secret)) === undefined) throw channelErrors.mailPasswordLost();
  return { ...server, secret: before.secret };
}

function secretFor({ kind, secret, renewSecret }: Input, address: string, former?: Keys): string {
  if (kind === "webhook") return former && !renewSecret ? former.secret : newWebhookSecret();
  const kept = address === former?.address ? former.secret : "";
  return kind === "wecom" ? "" : (secret?.trim() ?? kept);
}

async function httpDestination(scope: Scope, input: Input, before?: ChannelRow): Promise<Chosen> {
  const former = before && (await openKeys(scope, before));
  if (before && !former && input.address === undefined) {
    if (!input.isPaused) throw channelErrors.addressLost();
    return { address: before.address, origin: before.origin, secret: before.secret, smtp: null };
  }
  const { href: address, origin } = parseAddress(input.address ?? former?.address);
  const secret = secretFor(input, address, former);
  const newSecret = input.kind === "webhook" && secret !== former?.secret ? secret : undefined;
  return { ...(await sealKeys(scope, { address, secret })), origin, smtp: null, newSecret };
}

function topicsOf(scope: Scope, { kind, topics }: Input, { events }: Sources): string[] {
  if (kind === "mail") return [];
  const open = events.filter(({ access }) => allows(scope.actor, access)).map(({ name }) => name);
  const known: readonly string[] = kind === "webhook" ? open : Object.keys(GROUP_TOPICS);
  const unknown = topics.find((topic) => !known.includes(topic));
  if (unknown !== undefined) throw channelErrors.unknownTopic({ topic: unknown });
  if (topics.length === 0) throw channelErrors.noTopics();
  return [...new Set(topics)];
}

type Fields = Destination & Pick<ChannelRow, "kind" | "name" | "language" | "topics" | "isPaused">;

function whereTo(fields: Fields): string {
  const place = readSmtp(fields.smtp)?.host ?? fields.origin;
  return place && ` → ${place}`;
}

async function add(tx: WriteScope, fields: Fields): Promise<number> {
  const others = await tx.select("channels").select("kind").execute();
  if (others.length >= LIMITS.channels) throw channelErrors.tooManyChannels({ limit: LIMITS.channels });
  if (fields.kind === "mail" && others.some(({ kind }) => kind === "mail")) throw channelErrors.secondMailChannel();
  const id = await tx.newId();
  const unused = { edits: 0, runner: null, aliveAt: 0, waitUntil: 0 };
  await tx.insert("channels", [{ id, ownerId: tx.actor.userId, ...fields, ...unused }]);
  const { zh, en } = describeChannel(fields);
  await logActivity(tx, "channel.create", { zh: `添加${zh}${whereTo(fields)}`, en: `Added ${en}${whereTo(fields)}` });
  return id;
}

async function change(tx: WriteScope, before: ChannelRow, fields: Fields, seen: string | undefined): Promise<number> {
  const { id } = before;
  const subject = await refuseStale(tx, id, versionOf(before), seen);
  await tx
    .update("channels")
    .set({ ...fields, edits: before.edits + 1 })
    .where("id", "=", id)
    .execute();
  await tryWaitingNow(tx, id);
  const { zh, en } = describeChannel(fields);
  const entry = fields.isPaused
    ? { zh: `暂停${zh}${whereTo(fields)}`, en: `Paused ${en}${whereTo(fields)}` }
    : { zh: `修改${zh}${whereTo(fields)}`, en: `Changed ${en}${whereTo(fields)}` };
  await logActivity(tx, "channel.edit", entry, { subject });
  return id;
}

export function saveChannelRoute(sources: Sources): Route {
  return route(saveChannel, async ({ scope, server: { settings }, input, request }) => {
    const { kind, name, language } = input;
    if (kind !== "webhook") scope.require("admin");
    // A leaked token must not be able to leave something behind that outlives its revocation.
    if (bearerToken(request.headers.authorization).startsWith(API_TOKEN_PREFIX)) throw channelErrors.channelByToken();
    // A channel whose host is gone or no longer allowed can still be paused.
    if (!input.isPaused) await checkHost(settings, input);

    return scope.commit(async (tx) => {
      const before = input.id === undefined ? undefined : await ownChannel(tx, input.id);
      if (before && before.kind !== kind) throw channelErrors.otherChannelKind();
      const { newSecret = null, ...destination } =
        kind === "mail" ? await mailDestination(tx, settings, input, before) : await httpDestination(tx, input, before);
      const topics = JSON.stringify(topicsOf(tx, input, sources));
      const fields = { kind, name, language, topics, isPaused: Number(input.isPaused), ...destination };
      const id = before ? await change(tx, before, fields, input.revision) : await add(tx, fields);
      return { id, secret: newSecret };
    });
  });
}
