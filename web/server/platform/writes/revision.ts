// A write can say what it saw. If that is no longer so, it is refused with what changed, who changed it and when.
import { createHash } from "node:crypto";
import { type AppError, apiErrors } from "../../../common/api/errors.ts";
import type { Message } from "../../../common/language.ts";
import type { Scope } from "../scope/scope.ts";

/** A refusal tells of so many changes at most. */
export const CHANGES_TOLD = 3;

/** A mark of a small row's content, for tables that keep no counter. */
export function revisionOf(row: object): string {
  const fields = Object.entries(row).sort(([a], [b]) => (a < b ? -1 : 1));
  return createHash("sha256").update(JSON.stringify(fields)).digest("base64url").slice(0, 12);
}

/** A moment as a refusal gives it: by the company's clock, to the minute. */
export function timeText(scope: Scope, at: number): string {
  return scope.clock.wallTime(at).slice(0, 16).replace("T", " ");
}

export interface LaterChange {
  readonly userName: string;
  readonly at: number;
  readonly what: Message;
}

/** `changes` are the newest first. One more than are told shows that there are others. `ids` are the stale records. */
export function staleError(scope: Scope, changes: readonly LaterChange[], ids: readonly (number | string)[]): AppError {
  const told = changes.slice(0, CHANGES_TOLD);
  const zh = told.map(({ userName, at, what }) => `${userName}（${timeText(scope, at)}）：${what.zh}。`);
  const en = told.map(({ userName, at, what }) => `${userName}, ${timeText(scope, at)}: ${what.en}. `);
  if (changes.length > told.length) {
    zh.push("另有其他改动。");
    en.push("There are more changes. ");
  }
  return apiErrors.stale(
    { changes: { zh: zh.join(""), en: en.join("") } },
    { ids, changes: told.map(({ userName, at, what }) => ({ userName, time: new Date(at).toISOString(), what })) },
  );
}

/** A record that is about to change. */
export interface Subject {
  readonly id: number;
  readonly revision: string;
}

/** None if the revision was ended by something that left no entry of its own, such as an import: nobody is blamed. */
async function changesSince(scope: Scope, { id, revision }: Subject): Promise<LaterChange[]> {
  const entries = scope.select("activity").where("subjectId", "=", id).orderBy("id", "desc");
  const first = await entries.select("id").where("formerRevision", "=", revision).limit(1).executeTakeFirst();
  if (!first) return [];
  const rows = await entries
    .selectAll()
    .where("id", ">=", first.id)
    .limit(CHANGES_TOLD + 1)
    .execute();
  return rows.map(({ userName, at, zh, en }) => ({ userName, at, what: { zh, en } }));
}

/** `content` is what the record's revision is made of. Give the answer to the activity entry of the change. */
export async function refuseStale(
  scope: Scope,
  id: number,
  content: object,
  seen: string | undefined,
): Promise<Subject> {
  const revision = revisionOf(content);
  if (seen === undefined || seen === revision) return { id, revision };
  throw staleError(scope, await changesSince(scope, { id, revision: seen }), [id]);
}
