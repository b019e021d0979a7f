// The group robots of DingTalk, WeCom and Feishu. Each takes plain text, and answers HTTP 200 with a code of its own.
import { createHmac } from "node:crypto";
import { z } from "zod";
import type { Language } from "../../../common/language.ts";
import type { RobotKind } from "../../../common/messages/channels.ts";
import { type Content, worded } from "../../../common/messages/content.ts";
import { guardedFetch } from "../../platform/messages/guarded-fetch.ts";
import { readContent } from "../../platform/messages/stored.ts";
import {
  type Courier,
  connectionFailed,
  type Errand,
  type Outcome,
  quoted,
  statusRefused,
  TEST_TITLE,
} from "./courier.ts";
import { requireKeys } from "./keys.ts";

/** WeCom takes 2,048 bytes, and the others more. */
const MOST_BYTES = 2000;

const REFUSED = { zh: "机器人拒绝了消息（{{code}}）：{{reason}}", en: "The robot refused it ({{code}}): {{reason}}" };
const NO_ROBOT = {
  zh: "应答不像是这种机器人发出的，请检查地址。",
  en: "The answer is not this kind of robot's. Check the address.",
};

export function dingTalkSign(secret: string, milliseconds: number): string {
  return createHmac("sha256", secret).update(`${milliseconds}\n${secret}`).digest("base64");
}

export function feishuSign(secret: string, seconds: number): string {
  return createHmac("sha256", `${seconds}\n${secret}`).digest("base64");
}

interface Robot {
  /** DingTalk and WeCom allow 20 messages a minute, and Feishu 100. */
  readonly pace: number;
  /** Gives the body. It may add to the address. */
  request(url: URL, secret: string, text: string): object;
}

const ROBOTS: Record<RobotKind, Robot> = {
  dingtalk: {
    pace: 3300,
    request(url, secret, text) {
      if (secret !== "") {
        const now = Date.now();
        url.searchParams.set("timestamp", String(now));
        url.searchParams.set("sign", dingTalkSign(secret, now));
      }
      return { msgtype: "text", text: { content: text } };
    },
  },
  wecom: {
    pace: 3300,
    request: (_url, _secret, text) => ({ msgtype: "text", text: { content: text } }),
  },
  feishu: {
    pace: 700,
    request(_url, secret, text) {
      const seconds = Math.floor(Date.now() / 1000);
      const signed = secret === "" ? {} : { timestamp: String(seconds), sign: feishuSign(secret, seconds) };
      return { msg_type: "text", content: { text }, ...signed };
    },
  },
};

/** The makers' samples show a code both as a number and as text. */
const code = z.union([z.number(), z.string()]).transform(String);
const robotAnswer = z.union([
  z.object({ errcode: code, errmsg: z.string().default("") }).transform((it) => [it.errcode, it.errmsg] as const),
  z.object({ code, msg: z.string().default("") }).transform((it) => [it.code, it.msg] as const),
]);

function cutTo(bytes: number, text: string): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes - Buffer.byteLength("…")));
  return `${text.slice(0, read)}…`;
}

/** It starts with the company's name, which can serve as a robot's keyword. */
export function robotText(content: Content, language: Language, companyName: string, publicAddress: string): string {
  const lines = (content.lines ?? []).map(({ text }) => `- ${text[language]}`);
  const link = publicAddress === "" ? "" : `\n${publicAddress}${content.link ?? "/"}`;
  // Chat programs read tags in plain text, such as the one that calls everyone.
  const text = [`【${companyName}】${content.title[language]}`, ...lines].join("\n").replaceAll("<", "＜");
  return cutTo(MOST_BYTES - Buffer.byteLength(link), text) + link;
}

export function robotCourier(kind: RobotKind, { server, scope, channel }: Errand): Courier {
  const { actor } = scope;
  const robot = ROBOTS[kind];

  async function post(content: Content): Promise<Outcome> {
    const keys = await requireKeys(scope, channel);
    const url = new URL(keys.address);
    const text = robotText(content, channel.language, actor.companyName, actor.settings.publicAddress);
    const body = JSON.stringify(robot.request(url, keys.secret, text));
    const headers = { "content-type": "application/json; charset=utf-8" };
    const response = await guardedFetch(server.settings)(url, { method: "POST", headers, body });
    const answer = robotAnswer.safeParse(await response.json().catch(() => undefined)).data;
    if (answer && answer[0] !== "0") {
      const params = { code: quoted(answer[0], keys), reason: quoted(answer[1], keys) };
      return { kind: "down", problem: worded(REFUSED, params) };
    }
    if (!response.ok) return statusRefused(response.status);
    return answer ? { kind: "sent" } : { kind: "down", problem: NO_ROBOT };
  }

  return {
    pace: robot.pace,
    send: ({ payload }) => post(readContent(payload ?? "")).catch(connectionFailed),
    sendTest: () => post({ title: TEST_TITLE }).catch(connectionFailed),
  };
}
