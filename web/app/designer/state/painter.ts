// Keeps the scene up to date with the document. One drawing is under way at a time, and the newest state wins.

import type { Designer, DrawOptions, ElementLayout, HostOptions } from "../../../common/labels/types.ts";
import { labelWorker } from "../../../common/labels/worker-client.ts";
import { wallTimeNow } from "../../core/clock.ts";
import { viewportOf } from "../canvas/viewport.ts";
import { type Edit, isSame } from "../model/document.ts";
import { union } from "../model/geometry.ts";
import { dataOf, pageOf, rowOf } from "./data.ts";
import { type Editor, type EditorState, type Scene, shownEditOf } from "./editor.ts";
import { oneAtATime, sameItems } from "./memo.ts";

const PLACEHOLDER = { zh: "双击输入内容", en: "Double-click to enter content" };

/**
 * During a move, the moving elements are drawn once and their picture slides over the rest. That picture would be
 * wrong on a label that is mirrored, centred, scaled, inverted or growing, so there each step is drawn anew.
 */
function liftedOf({ preview }: EditorState): Edit | undefined {
  const design = preview?.lifted?.design;
  const isPlain = design?.mirrorMode === "none" && !design.autoCenter && !design.autoHeight && design.printScale === 1;
  return isPlain && !design.antiColor ? preview?.lifted : undefined;
}

function optionsOf(state: EditorState): DrawOptions {
  return {
    view: state.view,
    // The dots are the print itself: scaled and centred, and with no help for the editor.
    highlight: state.view === "color",
    dpi: state.dpi,
    now: state.now,
    row: rowOf(state),
    columnOrder: dataOf(state).columns,
    index: pageOf(state),
    pixelsPerMm: viewportOf(state).scale * devicePixelRatio,
    placeholder: state.readOnly ? "" : PLACEHOLDER[state.context.language],
  };
}

async function draw(designer: Designer, state: EditorState): Promise<Scene> {
  const lifted = liftedOf(state);
  const { design } = lifted ?? shownEditOf(state);
  const options = optionsOf(state);
  const moving = design.elements.flatMap(({ id }, index) => (lifted?.selection.ids.includes(id) ? [index] : []));
  const anchor = design.elements[moving[0] ?? -1];
  const drawing = await designer.draw(design, { ...options, hidden: moving });
  const picture = anchor && (await designer.draw(design, { ...options, only: moving })).picture;
  const measures = new Map(
    design.elements.map((item, index) => [item.id, { item, layout: drawing.elements[index] as ElementLayout }]),
  );
  return { design, drawing, measures, view: state.view, lifted: anchor && { anchor, picture } };
}

/** Answers with the function that stops it. */
export function startPainter(editor: Editor): () => void {
  let open: { host: HostOptions; designer: Promise<Designer> } | undefined;
  let lastInputs: unknown[] | undefined;
  let stopped = false;
  const close = (): void => {
    open?.designer.then((designer) => designer.close()).catch(() => {});
    open = undefined;
  };

  const paint = oneAtATime(async () => {
    const { state } = editor;
    const { host, draftKey } = state;
    if (stopped || !host || state.room.width === 0) return;
    const inputs = [host, liftedOf(state) ?? shownEditOf(state).design, ...Object.values(optionsOf(state))];
    if (sameItems(lastInputs, inputs)) return;
    lastInputs = inputs;
    if (open?.host !== host) close();
    open ??= { host, designer: labelWorker().openDesigner(host) };
    try {
      const scene = await draw(await open.designer, state);
      if (stopped || editor.state.draftKey !== draftKey) return;
      const { width, height, flag } = scene.drawing;
      const whole = union([{ x: 0, y: 0, width, height }, ...(flag ? [flag.tail] : [])]);
      // The label must not shift under a drag.
      const keep = editor.state.preview || isSame(whole, editor.state.extent);
      editor.set({ scene, failure: undefined, extent: keep ? editor.state.extent : whole });
    } catch (failure) {
      close();
      if (!stopped) editor.set({ failure });
    }
  });

  let timer: number;
  const tick = (): void => {
    const { scene, readOnly, preview } = editor.state;
    if (scene?.drawing.summary.hasClock && !readOnly && !preview) editor.set({ now: wallTimeNow() });
    timer = window.setTimeout(tick, 1000 - (Date.now() % 1000));
  };

  const unsubscribe = editor.subscribe(paint);
  tick();
  paint();
  return () => {
    stopped = true;
    clearTimeout(timer);
    unsubscribe();
    close();
  };
}
