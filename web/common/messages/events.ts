import type { z } from "zod";
import type { Access } from "../api/permissions.ts";
import type { Message } from "../language.ts";

/** Something that a webhook can be told. Its name and its data are read by programs. */
export interface WebhookEvent<Data extends z.ZodType = z.ZodType> {
  readonly name: `${string}.${string}`;
  readonly label: Message;
  /** What the webhook's owner needs. */
  readonly access: Access;
  /** Amounts are marked, as in a call's answer. */
  readonly data: Data;
}

export function webhookEvent<Data extends z.ZodType>(event: WebhookEvent<Data>): WebhookEvent<Data> {
  return event;
}
