import type { WebhookEvent } from "../../../common/messages/events.ts";
import type { DeferredEvent } from "../../platform/messages/events.ts";
import type { PersonalLink } from "../../platform/messages/personal-link.ts";
import type { ReminderSource } from "../../platform/messages/reminders.ts";

/** What the other features give to messages. */
export interface Sources {
  readonly events: readonly (WebhookEvent | DeferredEvent)[];
  readonly reminders: readonly ReminderSource[];
  readonly personalLink?: PersonalLink;
}
