// Preflight of every row, a moment after each change, on a thread of its own so that drawing never waits for it.
import type { Warning } from "../../../common/labels/types.ts";
import { type LabelWorker, startLabelWorker } from "../../../common/labels/worker-client.ts";
import type { Design } from "../model/document.ts";
import { dataOf, labelOptionsOf, pageOf } from "./data.ts";
import { designOf, type Editor, type EditorState, type Problem, type Scene } from "./editor.ts";
import { memoize, sameItems } from "./memo.ts";

const PAUSE_BEFORE_CHECK = 400;

const toProblem = (design: Design, warning: Warning, pages: readonly number[]): Problem => ({
  warning,
  pages,
  id: design.elements[warning.element ?? -1]?.id,
});

export const problemKey = ({ id, warning: { cell, code, reason, severity } }: Problem): string =>
  [id, cell, code, reason, severity].join();

const mergeProblems = memoize((scene: Scene | undefined, checked: readonly Problem[], page: number): Problem[] => {
  const problems = new Map<string, Problem>();
  // The page in view has just been drawn, so its problems come from the scene, not from the last check.
  for (const problem of checked) {
    const pages = problem.pages.filter((each) => each !== page);
    if (pages.length > 0 && (problem.id === undefined || scene?.measures.has(problem.id))) {
      problems.set(problemKey(problem), { ...problem, pages });
    }
  }
  for (const warning of scene?.drawing.warnings ?? []) {
    const problem = toProblem((scene as Scene).design, warning, [page]);
    const pages = new Set([page, ...(problems.get(problemKey(problem))?.pages ?? [])]);
    problems.set(problemKey(problem), { ...problem, pages: [...pages].sort((a, b) => a - b) });
  }
  const weight = ({ warning }: Problem): number => Number(warning.severity === "error");
  return [...problems.values()].sort((a, b) => weight(b) - weight(a));
});

/** The problems of every page, errors first. */
export const problemsOf = (state: EditorState): Problem[] => mergeProblems(state.scene, state.checked, pageOf(state));

/** A label that could not be drawn has no known problems, and has not passed either. */
export function progressOf({ failure, checking, scene }: EditorState): "notChecked" | "checking" | "checked" {
  if (failure !== undefined) return "notChecked";
  return checking || !scene ? "checking" : "checked";
}

/** Answers with the function that stops it. */
export function startChecker(editor: Editor): () => void {
  let worker: LabelWorker | undefined;
  let lastInputs: unknown[] | undefined;
  let current = new AbortController();

  async function check(state: EditorState, signal: AbortSignal): Promise<Problem[]> {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_CHECK));
    signal.throwIfAborted();
    worker ??= startLabelWorker(() => {
      worker = undefined;
    });
    const design = designOf(state);
    const label = await worker.openLabel({ ...design, dataFile: "" }, labelOptionsOf(state));
    try {
      const { findings } = await label.preflight(dataOf(state).rows, { signal });
      return findings.map(({ warning, pages }) => toProblem(design, warning, pages));
    } finally {
      label.close();
    }
  }

  const unsubscribe = editor.subscribe(() => {
    const { state } = editor;
    const { rows } = dataOf(state);
    const inputs = [designOf(state), rows, state.dpi, state.host];
    if (sameItems(lastInputs, inputs)) return;
    const checked = lastInputs?.[1] === rows ? state.checked : [];
    lastInputs = inputs;
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const checking = rows.length > 1 && !!state.host;
    editor.set({ checking, checked });
    if (!checking) return;
    check(state, signal).then(
      (found) => {
        if (!signal.aborted) editor.set({ checked: found, checking: false });
      },
      (failure: unknown) => {
        if (!signal.aborted) editor.set({ checked: [], checking: false, failure });
      },
    );
  });
  return () => {
    unsubscribe();
    current.abort();
    worker?.terminate();
  };
}
