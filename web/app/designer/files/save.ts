// Where a document goes: the company's templates, a file or a picture.

import { pageToPicture } from "../../../common/labels/index.ts";
import type { LabelDocument, Picture } from "../../../common/labels/types.ts";
import { labelWorker } from "../../../common/labels/worker-client.ts";
import { LIMITS } from "../../../common/limits.ts";
import { type StoredTemplate, saveTemplate, type TemplateVersion } from "../../../common/templates/api.ts";
import { call, isRefusal } from "../../core/api.ts";
import { wallTimeNow } from "../../core/clock.ts";
import { download } from "../../core/files.ts";
import { refreshAll } from "../../core/queries.ts";
import { newRequestKey } from "../../core/request-keys.ts";
import { paintPicture } from "../../printing/preview/LabelCanvas.tsx";
import { showSuccess, showWarning } from "../../ui/feedback.tsx";
import { growingAxis, withMeasuredSize } from "../model/geometry.ts";
import { dataOf, labelOptionsOf, pageOf, rowOf, unconfirmedOf } from "../state/data.ts";
import {
  designOf,
  type Editor,
  type EditorState,
  isDirty,
  measuresOf,
  type Origin,
  templateIdOf,
} from "../state/editor.ts";
import { canvasFile } from "./pictures.ts";
import { attempt, say } from "./text.ts";

const EXPORT_PIXELS_PER_MM = 24;

/** Adds the page in view and the measured height of growing text, which other programs do not work out. */
function documentToSave(state: EditorState): LabelDocument {
  const design = designOf(state);
  const grown = design.elements.map((item) => {
    const isTyped = !("contentType" in item) || item.contentType === "typed";
    return growingAxis(item) && isTyped ? withMeasuredSize(item, measuresOf(state)) : item;
  });
  return { ...design, elements: grown, currPageNo: design.dataFile ? pageOf(state) + 1 : 1 };
}

async function fileText(state: EditorState, format: "wdfx" | "json"): Promise<string> {
  const text = await labelWorker().saveLabel(documentToSave(state), format);
  if (new Blob([text]).size > LIMITS.templateBytes)
    throw new Error(say("tooLarge", { limit: LIMITS.templateBytes >> 20 }));
  return text;
}

type Content = Pick<StoredTemplate, "templateName" | "templateContent"> & { copyOf?: string };

async function send(editor: Editor, content: Content, origin?: Origin): Promise<Origin> {
  const { requestKey, origin: opened } = editor.state;
  try {
    return await call(saveTemplate, { ...origin, ...content }, { key: requestKey });
  } catch (error) {
    if (!isRefusal(error, "keyReused")) throw error;
    // An earlier try was saved, though its answer was lost. What has changed since becomes its next version.
    const { templateID, templateVersion } = (error.details as { firstAnswer: Origin }).firstAnswer;
    const wasNewTemplate = templateID !== opened?.templateID;
    const hasSameTarget = wasNewTemplate === (origin === undefined);
    const target = hasSameTarget ? { templateID, templateVersion } : origin;
    editor.set({ requestKey: newRequestKey(), origin: target ?? opened });
    return send(editor, content, target);
  }
}

/** Saves over `origin`, or without one as a new template. */
export async function store(editor: Editor, origin?: Origin): Promise<void> {
  const { state } = editor;
  const design = designOf(state);
  editor.set({ saving: true });
  try {
    const templateContent = await fileText(state, "wdfx");
    const templateName = design.labelName.trim() || say("untitled");
    const content = { templateName, templateContent, copyOf: templateIdOf(state) };
    const { templateID, templateVersion } = await send(editor, content, origin);
    if (editor.state.draftKey === state.draftKey) {
      editor.set({
        saved: design,
        origin: { templateID, templateVersion },
        restoredAt: undefined,
        requestKey: newRequestKey(),
      });
    }
    refreshAll();
    showSuccess(say("saved", { version: templateVersion }));
  } finally {
    editor.set({ saving: false });
  }
}

/** Asks for a name the first time, and what to do when a colleague has saved meanwhile. */
export function save(editor: Editor, onSaved?: () => void, origin = editor.state.origin): Promise<void> {
  return attempt(async () => {
    if (!origin) return editor.set({ dialog: { kind: "name", onSaved } });
    try {
      if (isDirty(editor.state)) await store(editor, origin);
      onSaved?.();
    } catch (error) {
      if (isRefusal(error, "staleTemplate")) {
        editor.set({ dialog: { kind: "conflict", theirs: error.details as TemplateVersion, onSaved } });
      } else if (isRefusal(error, "notFound")) {
        showWarning(say("gone"));
        editor.set({ dialog: { kind: "name", onSaved } });
      } else throw error;
    }
  });
}

const fileName = (state: EditorState, ending: string): string =>
  `${designOf(state).labelName.trim() || say("untitled")}.${ending}`;

export function downloadLabel(editor: Editor, format: "wdfx" | "json"): Promise<void> {
  return attempt(async () => {
    const { state } = editor;
    const text = await fileText(state, format);
    // A file over any limit would never open again, so it is refused here.
    await labelWorker().parseLabel(text);
    download(new Blob([text], { type: "application/octet-stream" }), fileName(state, format));
  });
}

async function colourPicture(state: EditorState): Promise<Picture | undefined> {
  const designer = await labelWorker().openDesigner(state.host);
  const page = { dpi: state.dpi, row: rowOf(state), columnOrder: dataOf(state).columns, index: pageOf(state) };
  const drawing = designer.draw(designOf(state), {
    ...page,
    now: wallTimeNow(),
    highlight: false,
    pixelsPerMm: EXPORT_PIXELS_PER_MM,
  });
  return (await drawing.finally(() => designer.close())).picture;
}

async function printedPicture(state: EditorState): Promise<Picture> {
  const label = await labelWorker().openLabel({ ...designOf(state), dataFile: "" }, labelOptionsOf(state));
  return pageToPicture(await label.renderPage(rowOf(state), pageOf(state)).finally(() => label.close()));
}

/** The page in view, as a PNG. */
export function exportPicture({ state }: Editor, view: "color" | "dots"): Promise<void> {
  return attempt(async () => {
    const [unconfirmed] = unconfirmedOf(state);
    if (unconfirmed) throw new Error(say("unconfirmed", { column: unconfirmed.column }));
    const picture = await (view === "color" ? colourPicture(state) : printedPicture(state));
    const canvas = document.createElement("canvas");
    if (picture) paintPicture(canvas, picture);
    download(await canvasFile(canvas, "image/png"), fileName(state, "png"));
  });
}
