import type { Line } from "../../../common/messages/content.ts";
import type { RootScope } from "../scope/scope.ts";
import type { Recipient } from "./people.ts";

/** A line of someone's daily digest, or of the one that group robots get. */
export interface Reminder extends Line {
  readonly to: Recipient | "groups";
}

/** Gives a feature's reminders for a day, in batches, the most urgent first. It only reads: it may run twice. */
export type ReminderSource = (scope: RootScope, day: string) => AsyncIterable<readonly Reminder[]>;
