// Unsaved work, written to the browser's database at every change so that a reload or a crash loses none of it.
import { Dexie, type EntityTable } from "dexie";
import type { LabelDocument } from "../../../common/labels/types.ts";
import { showWarning } from "../../ui/feedback.tsx";
import { designOf, type Editor, isDirty, type Opening, type Origin } from "../state/editor.ts";
import { oneAtATime, sameParts } from "../state/memo.ts";
import { say } from "./text.ts";

export interface Draft {
  readonly version: 1;
  readonly key: string;
  readonly userId: number;
  readonly origin?: Origin;
  readonly generalId?: string;
  readonly document: LabelDocument;
  readonly savedAt: number;
}

const database = new Dexie("tagstock-designer") as Dexie & { drafts: EntityTable<Draft, "key"> };
database.version(1).stores({ drafts: "key, userId" });

/** Newest first; none where the browser gives no storage. */
export async function listDrafts(userId: number): Promise<Draft[]> {
  const drafts = await database.drafts
    .where({ userId })
    .toArray()
    .catch(() => []);
  return drafts.filter(({ version }) => version === 1).sort((a, b) => b.savedAt - a.savedAt);
}

export const discardDraft = (key: string): Promise<void> => database.drafts.delete(key).catch(() => {});

export function draftOpening({ document, origin, generalId, key, savedAt }: Draft): Opening {
  return { document, origin, generalId, draft: { key, savedAt } };
}

/** Answers with the function that stops it. */
export function keepDraft(editor: Editor): () => void {
  const partsNow = (): unknown[] => [designOf(editor.state), editor.state.saved, editor.state.origin];
  let written = partsNow();
  let warned = false;
  const write = oneAtATime(async () => {
    const { state, userId } = editor;
    const { draftKey: key, origin, generalId } = state;
    if (!isDirty(state)) return discardDraft(key);
    await database.drafts
      .put({ version: 1, key, userId, origin, generalId, document: designOf(state), savedAt: Date.now() })
      .catch(() => {
        if (!warned) showWarning(say("noDrafts"));
        warned = true;
      });
  });
  return editor.subscribe(() => {
    if (sameParts(written, partsNow())) return;
    written = partsNow();
    write();
  });
}
