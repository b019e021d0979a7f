// The designer's state: the document's history, and beside it the view, which undo leaves alone.

import { createContext, useContext, useSyncExternalStore } from "react";
import { newTemplateId } from "../../../common/labels/index.ts";
import type {
  Box,
  Defaults,
  Drawing,
  EmbeddedData,
  HostOptions,
  LabelDocument,
  LabelElement,
  Picture,
  Warning,
} from "../../../common/labels/types.ts";
import type { FieldChoice } from "../../../common/printing/choices.ts";
import type { LabelAsset, LabelContext } from "../../../common/printing/fields.ts";
import type { Table } from "../../../common/spreadsheet/index.ts";
import type { TemplateVersion } from "../../../common/templates/api.ts";
import { wallTimeNow } from "../../core/clock.ts";
import { newRequestKey } from "../../core/request-keys.ts";
import type { Preview } from "../gestures/gesture.ts";
import { toDesign } from "../model/adopt.ts";
import {
  type CommandContext,
  type Design,
  type Edit,
  type Item,
  type Measures,
  NO_SELECTION,
} from "../model/document.ts";
import { labelBox } from "../model/geometry.ts";
import { type History, record, startHistory } from "../model/history.ts";
import { type DataSource, dataOf, NO_SHEET } from "./data.ts";

/** What the engine last drew. */
export interface Scene {
  readonly design: Design;
  readonly drawing: Drawing;
  readonly measures: Measures;
  readonly view: View;
  /** During a move: the moving elements alone, and one of them where it was drawn. */
  readonly lifted?: { readonly picture?: Picture; readonly anchor: Item };
}

export type View = "color" | "dots";

/** The saved template that the document is a change to. */
export interface Origin {
  readonly templateID: string;
  readonly templateVersion: number;
}

export interface Problem {
  readonly warning: Warning;
  /** The element's id; none for the label itself. */
  readonly id?: number;
  readonly pages: readonly number[];
}

/** How rows were read from a file, kept so that it can be read in another way. */
export interface Reading extends Pick<Table, "sheet" | "sheetNames" | "encoding" | "headerRow"> {
  readonly file: File;
}

export type Dialog =
  | { readonly kind: "start" | "versions" | "fonts" | "shortcuts" | "print" }
  | { readonly kind: "name"; readonly onSaved?: () => void }
  | { readonly kind: "conflict"; readonly theirs: TemplateVersion; readonly onSaved?: () => void };

export interface EditorState {
  readonly history: History;
  /** A drag under way. It enters the history when it ends. */
  readonly preview?: Preview;
  /** The document as it was last opened or saved; none for a draft. */
  readonly saved?: Design;
  readonly origin?: Origin;
  /** The general template that it began as a copy of. */
  readonly generalId?: string;
  /** Names the draft of this work. */
  readonly draftKey: string;
  /** Sent with every try to save, until one succeeds. */
  readonly requestKey: string;
  /** The template has further drafts, such as that of another tab. */
  readonly hasOtherDrafts: boolean;
  /** When the draft that was brought back had been written. */
  readonly restoredAt?: number;
  readonly saving: boolean;
  readonly readOnly: boolean;
  readonly mayPrint: boolean;
  readonly typing: boolean;
  readonly clipboard: readonly LabelElement[];

  readonly view: View;
  readonly dpi: number;
  /** 1 is the true size. None fits the label to the canvas. */
  readonly zoom?: number;
  readonly snapping: boolean;
  /** The canvas, in pixels. */
  readonly room: { readonly width: number; readonly height: number };
  /** The label with its tail. */
  readonly extent: Box;
  readonly drawer?: "data" | "problems";
  readonly dialog?: Dialog;

  /** From 0. Read it with `pageOf`, which keeps it within the data. */
  readonly page: number;
  /** The user's choice, if there is one. */
  readonly source?: DataSource;
  readonly sheet: EmbeddedData;
  /** By the `dataFile` that each gave, so that undo brings back the right one. */
  readonly readings: ReadonlyMap<string, Reading>;
  readonly assets: { readonly list: readonly LabelAsset[]; readonly total: number };
  readonly parameterNames: readonly string[];
  /** The sources that the company has chosen for this template's columns. */
  readonly choices: readonly FieldChoice[];
  readonly context: LabelContext;
  readonly host?: HostOptions;
  readonly now: string;

  readonly scene?: Scene;
  /** Why the document cannot be drawn. */
  readonly failure?: unknown;
  /** The last check of every row, and whether another is under way. */
  readonly checked: readonly Problem[];
  readonly checking: boolean;
}

/** A document to edit. With `draft`, it has changes that were never saved. */
export interface Opening {
  readonly document: LabelDocument;
  readonly origin?: Origin;
  readonly generalId?: string;
  readonly draft?: { readonly key: string; readonly requestKey: string; readonly changedAt: number };
}

const NO_MEASURES: Measures = new Map();

function opened({ document, origin, generalId, draft }: Opening, defaults: Defaults) {
  const design = toDesign(document, defaults);
  return {
    history: startHistory({ design, selection: NO_SELECTION }),
    saved: draft ? undefined : design,
    origin,
    generalId,
    draftKey: draft?.key ?? newTemplateId(),
    requestKey: draft?.requestKey ?? newRequestKey(),
    hasOtherDrafts: false,
    restoredAt: draft?.changedAt,
    page: Math.max(0, document.currPageNo - 1),
    dpi: document.sourceDpi >= 50 && document.sourceDpi <= 1200 ? document.sourceDpi : 203,
    extent: labelBox(design),
    checked: [],
    typing: false,
    preview: undefined,
    scene: undefined,
    zoom: undefined,
    source: undefined,
    readings: new Map(),
    dialog: undefined,
  } satisfies Partial<EditorState>;
}

export class Editor {
  state: EditorState;
  /** Gives the keyboard back to the canvas. */
  focus: () => void = () => {};
  readonly #listeners = new Set<() => void>();

  constructor(
    readonly defaults: Defaults,
    readonly userId: number,
    opening: Opening,
    more: Pick<EditorState, "context" | "readOnly" | "mayPrint" | "dialog" | "hasOtherDrafts">,
  ) {
    this.state = {
      ...opened(opening, defaults),
      saving: false,
      clipboard: [],
      view: "color",
      snapping: true,
      room: { width: 0, height: 0 },
      sheet: NO_SHEET,
      assets: { list: [], total: 0 },
      parameterNames: [],
      choices: [],
      now: wallTimeNow(),
      checking: false,
      ...more,
    };
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  set(changes: Partial<EditorState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener();
  }

  open(opening: Opening): void {
    this.set(opened(opening, this.defaults));
  }

  get edit(): Edit {
    return this.state.history.present;
  }

  get around(): CommandContext {
    const { state, defaults } = this;
    const { language, publicAddress } = state.context;
    const link = publicAddress || location.origin;
    return { measures: measuresOf(state), defaults, language, columns: dataOf(state).columns, link };
  }

  /** The one way to change the document or the selection. For `run`, see `record`. */
  apply(change: (edit: Edit, around: CommandContext) => Edit, run?: string): void {
    const { history, readOnly } = this.state;
    if (readOnly) return;
    const next = record(history, change(history.present, this.around), run);
    if (next !== history) this.set({ history: next });
  }
}

export const measuresOf = (state: EditorState): Measures => state.scene?.measures ?? NO_MEASURES;
export const presentEditOf = (state: EditorState): Edit => state.history.present;
export const designOf = (state: EditorState): Design => state.history.present.design;
/** With the drag that is under way. */
export const shownEditOf = (state: EditorState): Edit => state.preview?.edit ?? state.history.present;
export const isDirty = (state: EditorState): boolean => designOf(state) !== state.saved;
/** The template that the document began as or was last saved to. */
export const templateIdOf = (state: EditorState): string | undefined => state.origin?.templateID ?? state.generalId;
/** That template, if it is just what the designer shows. */
export const storedIdOf = (state: EditorState): string | undefined =>
  isDirty(state) ? undefined : templateIdOf(state);

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("This belongs inside the designer.");
  return editor;
}

/** Renders again only when this part changes, so `part` must not build a new object each time. */
export function useEditorState<T>(part: (state: EditorState) => T): T {
  const editor = useEditor();
  return useSyncExternalStore(editor.subscribe, () => part(editor.state));
}
