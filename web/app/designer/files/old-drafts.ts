// Version 0.1.0 kept the designer's drafts in a database of their own, which all tabs shared.
import { Dexie } from "dexie";
import { z } from "zod";
import { newRequestKey } from "../../core/request-keys.ts";
import { labelDrafts, labelWork } from "./drafts.ts";

const OLD_DATABASE = "tagstock-designer";

const oldDraft = labelWork.extend({
  version: z.literal(1),
  key: z.string(),
  userId: z.number(),
  savedAt: z.number(),
});

/** Each becomes the draft of a tab that has been closed, and is deleted only once that is written. */
export async function moveOldDrafts(userId: number): Promise<void> {
  if (!(await Dexie.exists(OLD_DATABASE))) return;
  const database = await new Dexie(OLD_DATABASE).open();
  try {
    const table = database.table("drafts");
    for (const row of await table.where({ userId }).toArray()) {
      const old = oldDraft.safeParse(row).data;
      if (!old) continue;
      const { key, document, origin, generalId } = old;
      await labelDrafts(userId).add({
        record: key,
        tabId: OLD_DATABASE,
        title: document.labelName,
        requestKey: newRequestKey(),
        changedAt: old.savedAt,
        value: { document, origin, generalId },
      });
      await table.delete(key);
    }
  } finally {
    database.close();
  }
}
