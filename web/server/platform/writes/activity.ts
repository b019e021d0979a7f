import { fold } from "../../../common/fold.ts";
import type { Language, Message } from "../../../common/language.ts";
import type { Actor } from "../scope/actor.ts";
import type { WriteScope } from "../scope/scope.ts";
import type { Subject } from "./revision.ts";

/** The `by` of an entry that no user has caused. */
export const THE_SERVER = { userId: 0, userName: "Tagstock" };

interface Circumstances {
  /** The record that the act changes, from `refuseStale`. A later stale write is then told of this entry. */
  subject?: Subject;
  by?: Pick<Actor, "userId" | "userName">;
}

interface Entry extends Pick<Circumstances, "subject"> {
  text: Message;
}

/** Many acts of one kind. */
export async function logEntries(
  tx: WriteScope,
  action: `${string}.${string}`,
  entries: readonly Entry[],
  { userId, userName }: Pick<Actor, "userId" | "userName"> = tx.actor,
): Promise<void> {
  const firstId = await tx.newIds(entries.length);
  const rows = entries.map(({ text: { zh, en }, subject }, index) => ({
    id: firstId + index,
    at: tx.now,
    userId,
    userName,
    action,
    zh,
    en,
    searchText: fold([userName, action, zh, en].join("\n")),
    subjectId: subject?.id ?? null,
    formerRevision: subject?.revision ?? null,
  }));
  await tx.insert("activity", rows);
}

/** Records an administrative act in the transaction that does it. `action` is for programs: `role.delete`. */
export function logActivity(
  tx: WriteScope,
  action: `${string}.${string}`,
  text: Message,
  { subject, by }: Circumstances = {},
): Promise<void> {
  return logEntries(tx, action, [{ text, subject }], by);
}

type Value = string | number | boolean | Message;
export type Change = readonly [field: Message, before: Value, after: Value];

function show(value: Value, language: Language): string {
  if (typeof value === "boolean") return { zh: value ? "是" : "否", en: value ? "yes" : "no" }[language];
  return (typeof value === "object" ? value[language] : String(value)) || "—";
}

export function describeChanges(what: Message, changed: readonly Change[]): Message {
  const list = (language: Language): string[] =>
    changed.map(([field, before, after]) => `${field[language]} ${show(before, language)} → ${show(after, language)}`);
  return {
    zh: `${what.zh}：${list("zh").join("；")}`,
    en: `${what.en}: ${list("en").join("; ")}`,
  };
}

/** An edit, with the fields that differ. One that changes nothing leaves no entry. */
export async function logChanges(
  tx: WriteScope,
  action: `${string}.${string}`,
  subject: Subject,
  what: Message,
  fields: readonly Change[],
): Promise<void> {
  const changed = fields.filter(([, before, after]) => show(before, "en") !== show(after, "en"));
  if (changed.length === 0) return;
  await logActivity(tx, action, describeChanges(what, changed), { subject });
}
