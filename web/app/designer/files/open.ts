// Where a document comes from: nothing, a template, a file or a draft.
import { newTemplateId } from "../../../common/labels/index.ts";
import type { Defaults, LabelDocument } from "../../../common/labels/types.ts";
import { labelWorker } from "../../../common/labels/worker-client.ts";
import { readTemplate } from "../../../common/templates/api.ts";
import { call } from "../../core/api.ts";
import { bytesOf, pickFile } from "../../core/files.ts";
import { confirm } from "../../ui/feedback.tsx";
import { type Editor, isDirty, type Opening, templateIdOf } from "../state/editor.ts";
import { draftOpening, type LabelDraft, labelDrafts } from "./drafts.ts";
import { attempt, say } from "./text.ts";

export function blankOpening(defaults: Defaults, settings: Partial<LabelDocument> = {}): Opening {
  return { document: { ...defaults.document, templateId: newTemplateId(), labelName: say("untitled"), ...settings } };
}

/** A general template opens as a copy, which has no origin to be saved over. */
export async function templateOpening(templateID: string, version?: number): Promise<Opening> {
  const stored = await call(readTemplate, { templateID, templateVersion: version });
  const document = { ...(await labelWorker().parseLabel(stored.templateContent)), labelName: stored.templateName };
  if (stored.isGeneral) return { document: { ...document, templateId: newTemplateId() }, generalId: stored.templateID };
  return { document, origin: { templateID: stored.templateID, templateVersion: stored.templateVersion } };
}

/** Whether the document may go: it has no unsaved changes, or the user gives them up. */
async function mayDiscard(editor: Editor): Promise<boolean> {
  if (!isDirty(editor.state)) return true;
  if (!(await confirm({ message: say("unsaved"), action: say("discard") }))) return false;
  await labelDrafts(editor.userId).discard(editor.state.draftKey);
  return true;
}

/** The other document is read first, so that one which cannot be opened costs nothing. */
export function openInstead(editor: Editor, read: () => Promise<Opening | undefined>): Promise<void> {
  return attempt(async () => {
    const opening = await read();
    if (opening && (await mayDiscard(editor))) editor.open(opening);
  });
}

export function openDraft(editor: Editor, draft: LabelDraft): Promise<void> {
  return attempt(async () => {
    if (!(await mayDiscard(editor))) return;
    // Under a new name: a duplicated tab has drafts of the same names as this one.
    editor.open(draftOpening(await labelDrafts(editor.userId).takeOver(draft, newTemplateId())));
  });
}

export function openFile(editor: Editor, given?: File): Promise<void> {
  return openInstead(editor, async () => {
    const file = given ?? (await pickFile(".wdfx,.json,.xml"));
    return file && { document: await labelWorker().parseLabel(await bytesOf(file), { fileName: file.name }) };
  });
}

/** Back to the template's latest version, or to nothing if the draft began as no template. */
export function revert(editor: Editor): Promise<void> {
  const id = templateIdOf(editor.state);
  return openInstead(editor, async () => (id ? templateOpening(id) : blankOpening(editor.defaults)));
}
