// All that a key, a menu or a toolbar can do: the edit commands, and what concerns files and the view.
import {
  AddColumnLeft,
  AddColumnRight,
  AddRowBottom,
  AddRowTop,
  AlignmentBottom,
  AlignmentHorizontalCenter,
  AlignmentLeft,
  AlignmentRight,
  AlignmentTop,
  AlignmentVerticalCenter,
  Bold,
  ChevronDown,
  ChevronLeft,
  ChevronRight,
  ChevronUp,
  Clipboard as ClipboardIcon,
  Code as CodeIcon,
  Cut,
  Document as DocumentIcon,
  DoubleChevronDown,
  DoubleChevronUp,
  Download,
  Duplicate,
  FloppyDisk,
  FolderOpen,
  Font,
  HeatGrid,
  Help,
  History as HistoryIcon,
  HorizontalDistribution,
  ImageRotateRight,
  Italic,
  LayoutThreeColumns,
  LayoutThreeRows,
  Lock as LockIcon,
  Maximize,
  Media,
  MergeColumns,
  Minimize,
  Print,
  Redo,
  RemoveColumn,
  RemoveRowBottom,
  Selection as SelectionIcon,
  SplitColumns,
  Strikethrough,
  Trash,
  Underline,
  Undo,
  VerticalDistribution,
  ZoomIn,
  ZoomOut,
  ZoomToFit,
} from "@blueprintjs/icons";
import type { ComponentType } from "react";
import type { Message } from "../../common/language.ts";
import { showWarning } from "../ui/feedback.tsx";
import { limitZoom, viewportOf } from "./canvas/viewport.ts";
import { openFile } from "./files/open.ts";
import { downloadLabel, exportPicture, save } from "./files/save.ts";
import { say } from "./files/text.ts";
import { COMMANDS, type Command, NUDGES } from "./model/commands.ts";
import { paste } from "./model/create.ts";
import { redo, undo } from "./model/history.ts";
import { pageCountOf, pageOf } from "./state/data.ts";
import { type Dialog, type Editor, type EditorState, isDirty, presentOf, storedIdOf } from "./state/editor.ts";

export interface Action {
  readonly name: Message;
  readonly keys?: string;
  /** Keys that also run it, and are not shown. */
  readonly otherKeys?: string;
  /** Where its keys work: also while typing in a field, or else only on the canvas and the layers. */
  readonly anywhere?: boolean;
  /** The browser itself acts on its keys. */
  readonly native?: boolean;
  readonly Icon?: ComponentType;
  enabled(state: EditorState): boolean;
  perform(editor: Editor): unknown;
}

const always = (): boolean => true;
const editable = (state: EditorState): boolean => !state.readOnly;
const hasSelection = (state: EditorState): boolean => editable(state) && presentOf(state).selection.ids.length > 0;

function command({ name, keys, repeats, applies, run }: Command, Icon?: ComponentType): Action {
  return {
    name,
    keys,
    Icon,
    enabled: (state) => editable(state) && applies(presentOf(state)),
    perform: (editor) => editor.apply(run, repeats ? name.en : undefined),
  };
}

const showing = (kind: "start" | "versions" | "fonts" | "shortcuts" | "name") => (editor: Editor) =>
  editor.set({ dialog: { kind } satisfies Dialog });

/** The print page prints a saved template, and nothing is saved while the label is read-only. */
function askToPrint(editor: Editor): void {
  if (editor.state.readOnly && !storedIdOf(editor.state)) showWarning(say("printNeedsSaving"));
  else editor.set({ dialog: { kind: "print" } });
}

const zooming = (factor: number) => (editor: Editor) =>
  editor.set({ zoom: limitZoom(viewportOf(editor.state).zoom * factor, editor.state.readOnly) });

/** On plain http this is the only way to the system's clipboard. It raises the event that the canvas handles. */
const clipping = (event: "copy" | "cut") => (editor: Editor) => {
  editor.focus();
  document.execCommand(event);
};

/** A page outside the data is refused. */
export function goToPage(editor: Editor, page: number): void {
  if (Number.isInteger(page) && page >= 0 && page < pageCountOf(editor.state)) editor.set({ page });
}

export const ACTIONS = {
  create: { name: { zh: "新建…", en: "New…" }, Icon: DocumentIcon, enabled: editable, perform: showing("start") },
  open: {
    name: { zh: "打开文件…", en: "Open a file…" },
    keys: "Mod+O",
    anywhere: true,
    Icon: FolderOpen,
    enabled: always,
    perform: (editor) => openFile(editor),
  },
  save: {
    name: { zh: "保存", en: "Save" },
    keys: "Mod+S",
    anywhere: true,
    Icon: FloppyDisk,
    enabled: (state) => editable(state) && !state.saving && (isDirty(state) || !state.origin),
    perform: (editor) => save(editor),
  },
  saveAs: {
    name: { zh: "另存为新模板…", en: "Save as a new template…" },
    Icon: Duplicate,
    enabled: editable,
    perform: showing("name"),
  },
  versions: {
    name: { zh: "历史版本…", en: "Versions…" },
    Icon: HistoryIcon,
    enabled: (state) => editable(state) && !!state.origin,
    perform: showing("versions"),
  },
  downloadWdfx: {
    name: { zh: "下载为 .wdfx", en: "Download as .wdfx" },
    Icon: Download,
    enabled: always,
    perform: (editor) => downloadLabel(editor, "wdfx"),
  },
  downloadJson: {
    name: { zh: "下载为 JSON", en: "Download as JSON" },
    Icon: CodeIcon,
    enabled: always,
    perform: (editor) => downloadLabel(editor, "json"),
  },
  exportColour: {
    name: { zh: "导出彩色图片", en: "Export a colour picture" },
    Icon: Media,
    enabled: always,
    perform: (editor) => exportPicture(editor, "color"),
  },
  exportDots: {
    name: { zh: "导出打印点阵图片", en: "Export the printer's dots" },
    Icon: HeatGrid,
    enabled: always,
    perform: (editor) => exportPicture(editor, "dots"),
  },
  fonts: { name: { zh: "公司字体…", en: "Company fonts…" }, Icon: Font, enabled: editable, perform: showing("fonts") },
  print: {
    name: { zh: "打印", en: "Print" },
    keys: "Mod+P",
    anywhere: true,
    Icon: Print,
    enabled: (state) => state.mayPrint && !!state.scene,
    perform: askToPrint,
  },
  shortcuts: {
    name: { zh: "快捷键", en: "Shortcuts" },
    keys: "Mod+/",
    anywhere: true,
    Icon: Help,
    enabled: always,
    perform: showing("shortcuts"),
  },

  undo: {
    name: { zh: "撤销", en: "Undo" },
    keys: "Mod+Z",
    anywhere: true,
    Icon: Undo,
    enabled: (state) => editable(state) && state.history.past.length > 0,
    perform: (editor) => editor.set({ history: undo(editor.state.history) }),
  },
  redo: {
    name: { zh: "重做", en: "Redo" },
    keys: "Mod+Y",
    otherKeys: "Mod+Shift+Z",
    anywhere: true,
    Icon: Redo,
    enabled: (state) => editable(state) && state.history.future.length > 0,
    perform: (editor) => editor.set({ history: redo(editor.state.history) }),
  },
  cut: {
    name: { zh: "剪切", en: "Cut" },
    keys: "Mod+X",
    native: true,
    Icon: Cut,
    enabled: hasSelection,
    perform: clipping("cut"),
  },
  copy: {
    name: { zh: "复制", en: "Copy" },
    keys: "Mod+C",
    native: true,
    Icon: Duplicate,
    enabled: hasSelection,
    perform: clipping("copy"),
  },
  paste: {
    name: { zh: "粘贴", en: "Paste" },
    keys: "Mod+V",
    native: true,
    Icon: ClipboardIcon,
    enabled: (state) => editable(state) && state.clipboard.length > 0,
    perform: (editor) => editor.apply((edit) => paste(edit, editor.state.clipboard)),
  },

  zoomIn: {
    name: { zh: "放大视图", en: "Zoom in" },
    keys: "Mod+=",
    anywhere: true,
    Icon: ZoomIn,
    enabled: always,
    perform: zooming(1.25),
  },
  zoomOut: {
    name: { zh: "缩小视图", en: "Zoom out" },
    keys: "Mod+-",
    anywhere: true,
    Icon: ZoomOut,
    enabled: always,
    perform: zooming(0.8),
  },
  fit: {
    name: { zh: "适合窗口", en: "Fit the window" },
    keys: "Mod+0",
    anywhere: true,
    Icon: ZoomToFit,
    enabled: always,
    perform: (editor) => editor.set({ zoom: undefined }),
  },
  previousPage: {
    name: { zh: "上一页", en: "Previous page" },
    keys: "PageUp",
    Icon: ChevronLeft,
    enabled: (state) => pageOf(state) > 0,
    perform: (editor) => goToPage(editor, pageOf(editor.state) - 1),
  },
  nextPage: {
    name: { zh: "下一页", en: "Next page" },
    keys: "PageDown",
    Icon: ChevronRight,
    enabled: (state) => pageOf(state) < pageCountOf(state) - 1,
    perform: (editor) => goToPage(editor, pageOf(editor.state) + 1),
  },

  selectAll: command(COMMANDS.selectAll, SelectionIcon),
  deselect: command(COMMANDS.deselect),
  duplicate: command(COMMANDS.duplicate, Duplicate),
  delete: command(COMMANDS.delete, Trash),
  rotate: command(COMMANDS.rotate, ImageRotateRight),
  enlarge: command(COMMANDS.enlarge, Maximize),
  shrink: command(COMMANDS.shrink, Minimize),
  lock: command(COMMANDS.lock, LockIcon),
  toFront: command(COMMANDS.toFront, DoubleChevronUp),
  forward: command(COMMANDS.forward, ChevronUp),
  backward: command(COMMANDS.backward, ChevronDown),
  toBack: command(COMMANDS.toBack, DoubleChevronDown),
  alignLeft: command(COMMANDS.alignLeft, AlignmentLeft),
  alignCentre: command(COMMANDS.alignCentre, AlignmentVerticalCenter),
  alignRight: command(COMMANDS.alignRight, AlignmentRight),
  alignTop: command(COMMANDS.alignTop, AlignmentTop),
  alignMiddle: command(COMMANDS.alignMiddle, AlignmentHorizontalCenter),
  alignBottom: command(COMMANDS.alignBottom, AlignmentBottom),
  distributeAcross: command(COMMANDS.distributeAcross, HorizontalDistribution),
  distributeDown: command(COMMANDS.distributeDown, VerticalDistribution),
  bold: command(COMMANDS.bold, Bold),
  italic: command(COMMANDS.italic, Italic),
  underline: command(COMMANDS.underline, Underline),
  strikeThrough: command(COMMANDS.strikeThrough, Strikethrough),
  merge: command(COMMANDS.merge, MergeColumns),
  split: command(COMMANDS.split, SplitColumns),
  rowAbove: command(COMMANDS.rowAbove, AddRowTop),
  rowBelow: command(COMMANDS.rowBelow, AddRowBottom),
  columnBefore: command(COMMANDS.columnBefore, AddColumnLeft),
  columnAfter: command(COMMANDS.columnAfter, AddColumnRight),
  removeRows: command(COMMANDS.removeRows, RemoveRowBottom),
  removeColumns: command(COMMANDS.removeColumns, RemoveColumn),
  evenRows: command(COMMANDS.evenRows, LayoutThreeRows),
  evenColumns: command(COMMANDS.evenColumns, LayoutThreeColumns),
} satisfies Record<string, Action>;

export type ActionName = keyof typeof ACTIONS;

export const ALL_ACTIONS: readonly Action[] = [...Object.values(ACTIONS), ...NUDGES.map((nudge) => command(nudge))];
