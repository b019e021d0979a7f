// A courier takes things through one channel. This is what all kinds have in common.
import { AppError } from "../../../common/api/errors.ts";
import type { Message } from "../../../common/language.ts";
import { worded } from "../../../common/messages/content.ts";
import type { Services } from "../../platform/http/route.ts";
import type { ChannelRow, OutboxRow } from "../../platform/messages/tables.ts";
import type { RootScope } from "../../platform/scope/scope.ts";
import type { Sources } from "./sources.ts";

export type Outcome =
  | { readonly kind: "sent"; readonly recipient?: string }
  /** There is nobody to send it to any more. */
  | { readonly kind: "skipped"; readonly problem: Message }
  /** This one will never be taken. */
  | { readonly kind: "rejected"; readonly problem: Message }
  /** This one was not taken now, but others may be. */
  | { readonly kind: "deferred"; readonly problem: Message }
  /** The channel takes nothing at present. */
  | { readonly kind: "down"; readonly problem: Message }
  /** It was not tried, and nothing may be before `until`. */
  | { readonly kind: "held"; readonly problem: Message; readonly until: number };

export interface Errand {
  readonly server: Services;
  /** The company's, or in a test the tester's. */
  readonly scope: RootScope;
  readonly channel: ChannelRow;
  readonly sources: Sources;
}

export interface Courier {
  /** The least time between two sendings, in milliseconds. */
  readonly pace: number;
  send(entry: OutboxRow): Promise<Outcome>;
  sendTest(): Promise<Outcome>;
  close?(): void;
}

export const TEST_TITLE = { zh: "这是一条测试消息", en: "This is a test" };

const NO_CONNECTION = { zh: "连接失败（{{code}}）。", en: "The connection failed ({{code}})." };
const BAD_STATUS = { zh: "对方返回 HTTP {{status}}。", en: "The answer was HTTP {{status}}." };
const REDIRECT = {
  zh: "对方返回 HTTP {{status}}。重定向不会被跟随，请填写最终的地址。",
  en: "The answer was HTTP {{status}}. A redirect is never followed: enter the final address.",
};

/** An error's own text may quote the address, which may hold a key. So only its code is told. */
export function connectionFailed(error: unknown): Outcome {
  if (error instanceof AppError) return { kind: "down", problem: error.wording };
  const { code = "ECONNRESET" } = error as NodeJS.ErrnoException;
  return { kind: "down", problem: worded(NO_CONNECTION, { code }) };
}

/** A 400, 413 or 422 is about this one request, so those behind it need not wait. */
export function statusRefused(status: number): Outcome {
  const problem = worded(status >= 300 && status < 400 ? REDIRECT : BAD_STATUS, { status });
  return { kind: [400, 413, 422].includes(status) ? "deferred" : "down", problem };
}

/** What the other side said, for the log: short, and without the channel's secret. */
export function quoted(text: string, { secret }: Pick<ChannelRow, "secret">): string {
  const withoutSecret = secret === "" ? text : text.replaceAll(secret, "…");
  return Array.from(withoutSecret).slice(0, 200).join("");
}
