// How a feature tells webhooks of a change. What each may see of it is decided as it is sent, by its owner's rights then.
import type { z } from "zod";
import type { WebhookEvent } from "../../../common/messages/events.ts";
import type { Scope, WriteScope } from "../scope/scope.ts";
import { openChannels } from "./channels.ts";
import { enqueue } from "./outbox.ts";
import { eventJson } from "./stored.ts";

/** An event whose data is too large to work out in the transaction, so that only a reference to it is queued. */
export interface DeferredEvent<Data extends z.ZodType = z.ZodType> extends WebhookEvent<Data> {
  /** Reads the data as the webhook's owner. Undefined if she may see none of it. */
  load(scope: Scope, reference: unknown): Promise<z.output<Data> | undefined>;
}

async function queueForWebhooks(tx: WriteScope, topic: string, payloads: readonly string[]): Promise<void> {
  const webhooks = await openChannels(tx, ["webhook"], topic);
  await enqueue(
    tx,
    webhooks.flatMap((channelId) => payloads.map((payload) => ({ channelId, topic, payload }))),
  );
}

/** With a department, it is for owners whose scope covers that. Without one, for those who see the whole company. */
export function emit<Data extends z.ZodType>(
  tx: WriteScope,
  event: WebhookEvent<Data>,
  data: z.output<Data>,
  { departmentId = null }: { departmentId?: number | null } = {},
): Promise<void> {
  return queueForWebhooks(tx, event.name, [eventJson(data, departmentId)]);
}

/** For a `DeferredEvent`: one delivery for each reference. */
export function emitReferences(tx: WriteScope, event: WebhookEvent, references: readonly unknown[]): Promise<void> {
  const payloads = references.map((reference) => eventJson(reference, null));
  return queueForWebhooks(tx, event.name, payloads);
}
