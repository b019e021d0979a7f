// The designer's drafts. Each stretch of work on a label is a record of its own, named by the editor's `draftKey`.
import { z } from "zod";
import { newTemplateId } from "../../../common/labels/index.ts";
import type { LabelDocument } from "../../../common/labels/types.ts";
import { type Draft, type DraftContent, type DraftKind, Drafts, draftToResume } from "../../core/drafts.ts";
import { newRequestKey } from "../../core/request-keys.ts";
import { designOf, type Editor, type EditorState, isDirty, type Opening } from "../state/editor.ts";
import { sameItems } from "../state/memo.ts";

/** What the designer itself needs to open a document. The engine checks the rest when it draws. */
const documentOutline = z.looseObject({
  labelName: z.string(),
  labelWidth: z.number(),
  labelHeight: z.number(),
  elements: z.array(z.looseObject({ kind: z.string() })),
});

export const labelWork = z.object({
  document: z.custom<LabelDocument>((document) => documentOutline.safeParse(document).success),
  origin: z.object({ templateID: z.string(), templateVersion: z.number() }).optional(),
  generalId: z.string().optional(),
  /** It made way for an older version, and opens only when the user asks for it. */
  isSetAside: z.boolean().optional(),
});
type LabelWork = z.output<typeof labelWork>;
export type LabelDraft = Draft<LabelWork>;

const LABEL_DRAFTS: DraftKind<LabelWork> = { name: "label", version: 1, schema: labelWork };

export const labelDrafts = (userId: number): Drafts<LabelWork> => new Drafts(LABEL_DRAFTS, userId);

export const draftsOfTemplate = (drafts: readonly LabelDraft[], templateId: string | null): LabelDraft[] =>
  drafts.filter(({ value }) => value.origin?.templateID === templateId);

/** The draft that the address names, or else one of the template that it names. */
export function draftAt(address: URLSearchParams, drafts: readonly LabelDraft[]): LabelDraft | undefined {
  const named = drafts.filter(({ record }) => record === address.get("draft"));
  const ofTemplate = draftsOfTemplate(drafts, address.get("id")).filter(({ value }) => !value.isSetAside);
  return draftToResume(named) ?? draftToResume(ofTemplate);
}

export function draftOpening({ value, record, requestKey, changedAt }: LabelDraft): Opening {
  const { document, origin, generalId } = value;
  return { document, origin, generalId, draft: { key: record, requestKey, changedAt } };
}

function contentOf(state: EditorState): DraftContent<LabelWork> {
  const { origin, generalId, requestKey } = state;
  const document = designOf(state);
  return { title: document.labelName, requestKey, value: { document, origin, generalId } };
}

/** Keeps the unsaved work as a draft apart, before something else takes its place in the editor. */
export async function setWorkAside(editor: Editor): Promise<void> {
  if (!isDirty(editor.state)) return;
  const content = contentOf({ ...editor.state, requestKey: newRequestKey() });
  await labelDrafts(editor.userId).keep(newTemplateId(), { ...content, value: { ...content.value, isSetAside: true } });
  editor.set({ hasOtherDrafts: true });
}

/** Writes the draft at every change. Answers with the function that stops it. */
export function keepDraft(editor: Editor): () => void {
  const drafts = labelDrafts(editor.userId);
  const partsOf = (state: EditorState): unknown[] => [designOf(state), state.saved, state.origin, state.requestKey];
  let written = partsOf(editor.state);
  return editor.subscribe(() => {
    const { state } = editor;
    if (sameItems(written, partsOf(state))) return;
    written = partsOf(state);
    if (isDirty(state)) void drafts.keep(state.draftKey, contentOf(state));
    else void drafts.discard(state.draftKey);
  });
}
