// What a message says. It reaches employees, mailboxes and chat groups, so it never holds an amount.
import { z } from "zod";
import { fill, type Message, type MessageParams } from "../language.ts";

export const wording = z.object({ zh: z.string(), en: z.string() });

/** A link is a path in the pages, such as `/requests/12`. */
export const line = z.object({ text: wording, link: z.string().optional() });
export type Line = z.output<typeof line>;

export interface Content {
  readonly title: Message;
  readonly lines?: readonly Line[];
  readonly link?: string;
}

export const MOST_LINES = 30;

const MORE = { zh: "另有 {{count}} 项", en: "And {{count}} more" };

export function worded(message: Message, params: MessageParams): Message {
  return { zh: fill(message, "zh", params), en: fill(message, "en", params) };
}

/** The first lines, and one that counts the rest. `count` is for a caller that has kept only the first. */
export function shortened(lines: readonly Line[], count = lines.length): Line[] {
  if (count <= MOST_LINES) return [...lines];
  const kept = lines.slice(0, MOST_LINES - 1);
  return [...kept, { text: worded(MORE, { count: count - kept.length }) }];
}

/** What a group robot can be told. */
export const GROUP_TOPICS = {
  digest: { zh: "每日提醒", en: "The daily digest" },
  requests: { zh: "申请和审批", en: "Requests and approvals" },
  faults: { zh: "报修和异议", en: "Fault reports and disputes" },
  counts: { zh: "盘点", en: "Inventories" },
} as const satisfies Record<string, Message>;
export type GroupTopic = keyof typeof GROUP_TOPICS;
