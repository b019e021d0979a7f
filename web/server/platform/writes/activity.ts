import { fold } from "../../../common/fold.ts";
import type { Language, Message } from "../../../common/language.ts";
import type { Actor } from "../scope/actor.ts";
import type { WriteScope } from "../scope/scope.ts";
import type { Subject } from "./revision.ts";

interface Circumstances {
  /** The record that the act changes, from `refuseStale`. A later stale write is then told of this entry. */
  subject?: Subject;
  by?: Pick<Actor, "userId" | "userName">;
}

/** Records an administrative act in the transaction that does it. `action` is for programs: `role.delete`. */
export async function logActivity(
  tx: WriteScope,
  action: `${string}.${string}`,
  { zh, en }: Message,
  { subject, by: { userId, userName } = tx.actor }: Circumstances = {},
): Promise<void> {
  const searchText = fold([userName, action, zh, en].join("\n"));
  await tx.insert("activity", [
    {
      id: await tx.newId(),
      at: tx.now,
      userId,
      userName,
      action,
      zh,
      en,
      searchText,
      subjectId: subject?.id ?? null,
      formerRevision: subject?.revision ?? null,
    },
  ]);
}

type Value = string | number | boolean | Message;
export type Change = readonly [field: Message, before: Value, after: Value];

function show(value: Value, language: Language): string {
  if (typeof value === "boolean") return { zh: value ? "是" : "否", en: value ? "yes" : "no" }[language];
  return (typeof value === "object" ? value[language] : String(value)) || "—";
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
  const list = (language: Language): string[] =>
    changed.map(([field, before, after]) => `${field[language]} ${show(before, language)} → ${show(after, language)}`);
  const text = {
    zh: `${what.zh}：${list("zh").join("；")}`,
    en: `${what.en}: ${list("en").join("; ")}`,
  };
  await logActivity(tx, action, text, { subject });
}
