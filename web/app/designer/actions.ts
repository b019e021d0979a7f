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
import { type Dialog, type Editor, type EditorState, isDirty, presentEditOf, storedIdOf } from "./state/editor.ts";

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
const hasSelection = (state: EditorState): boolean => editable(state) && presentEditOf(state).selection.ids.length > 0;

function fromCommand({ name, keys, repeats, applies, run }: Command, Icon?: ComponentType): Action {
  return {
    name,
    keys,
    Icon,
    enabled: (state) => editable(state) && applies(presentEditOf(state)),
    perform: (editor) => editor.apply(run, repeats ? name.en : undefined),
  };
}

const openDialog = (kind: "start" | "versions" | "fonts" | "shortcuts" | "name") => (editor: Editor) =>
  editor.set({ dialog: { kind } satisfies Dialog });

/** The print page prints a saved template, and nothing is saved while the label is read-only. */
function askToPrint(editor: Editor): void {
  if (editor.state.readOnly && !storedIdOf(editor.state)) showWarning(say("printNeedsSaving"));
  else editor.set({ dialog: { kind: "print" } });
}

const zoomBy = (factor: number) => (editor: Editor) =>
  editor.set({ zoom: limitZoom(viewportOf(editor.state).zoom * factor, editor.state.readOnly) });

/** On plain http this is the only way to the system's clipboard. It raises the event that the canvas handles. */
const clipboardAction = (event: "copy" | "cut") => (editor: Editor) => {
  editor.focus();
  document.execCommand(event);
};

/** A page outside the data is refused. */
export function goToPage(editor: Editor, page: number): void {
  if (Number.isInteger(page) && page >= 0 && page < pageCountOf(editor.state)) editor.set({ page });
}

export const ACTIONS = {
  create: { name: { zh: "新建…", en: "New…" }, Icon: DocumentIcon, enabled: editable, perform: openDialog("start") },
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
    perform: openDialog("name"),
  },
  versions: {
    name: { zh: "历史版本…", en: "Versions…" },
    Icon: HistoryIcon,
    enabled: (state) => editable(state) && !!state.origin,
    perform: openDialog("versions"),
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
  fonts: {
    name: { zh: "公司字体…", en: "Company fonts…" },
    Icon: Font,
    enabled: editable,
    perform: openDialog("fonts"),
  },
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
    perform: openDialog("shortcuts"),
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
    perform: clipboardAction("cut"),
  },
  copy: {
    name: { zh: "复制", en: "Copy" },
    keys: "Mod+C",
    native: true,
    Icon: Duplicate,
    enabled: hasSelection,
    perform: clipboardAction("copy"),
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
    perform: zoomBy(1.25),
  },
  zoomOut: {
    name: { zh: "缩小视图", en: "Zoom out" },
    keys: "Mod+-",
    anywhere: true,
    Icon: ZoomOut,
    enabled: always,
    perform: zoomBy(0.8),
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

  selectAll: fromCommand(COMMANDS.selectAll, SelectionIcon),
  deselect: fromCommand(COMMANDS.deselect),
  duplicate: fromCommand(COMMANDS.duplicate, Duplicate),
  delete: fromCommand(COMMANDS.delete, Trash),
  rotate: fromCommand(COMMANDS.rotate, ImageRotateRight),
  enlarge: fromCommand(COMMANDS.enlarge, Maximize),
  shrink: fromCommand(COMMANDS.shrink, Minimize),
  lock: fromCommand(COMMANDS.lock, LockIcon),
  toFront: fromCommand(COMMANDS.toFront, DoubleChevronUp),
  forward: fromCommand(COMMANDS.forward, ChevronUp),
  backward: fromCommand(COMMANDS.backward, ChevronDown),
  toBack: fromCommand(COMMANDS.toBack, DoubleChevronDown),
  alignLeft: fromCommand(COMMANDS.alignLeft, AlignmentLeft),
  alignCentre: fromCommand(COMMANDS.alignCentre, AlignmentVerticalCenter),
  alignRight: fromCommand(COMMANDS.alignRight, AlignmentRight),
  alignTop: fromCommand(COMMANDS.alignTop, AlignmentTop),
  alignMiddle: fromCommand(COMMANDS.alignMiddle, AlignmentHorizontalCenter),
  alignBottom: fromCommand(COMMANDS.alignBottom, AlignmentBottom),
  distributeAcross: fromCommand(COMMANDS.distributeAcross, HorizontalDistribution),
  distributeDown: fromCommand(COMMANDS.distributeDown, VerticalDistribution),
  bold: fromCommand(COMMANDS.bold, Bold),
  italic: fromCommand(COMMANDS.italic, Italic),
  underline: fromCommand(COMMANDS.underline, Underline),
  strikeThrough: fromCommand(COMMANDS.strikeThrough, Strikethrough),
  merge: fromCommand(COMMANDS.merge, MergeColumns),
  split: fromCommand(COMMANDS.split, SplitColumns),
  rowAbove: fromCommand(COMMANDS.rowAbove, AddRowTop),
  rowBelow: fromCommand(COMMANDS.rowBelow, AddRowBottom),
  columnBefore: fromCommand(COMMANDS.columnBefore, AddColumnLeft),
  columnAfter: fromCommand(COMMANDS.columnAfter, AddColumnRight),
  removeRows: fromCommand(COMMANDS.removeRows, RemoveRowBottom),
  removeColumns: fromCommand(COMMANDS.removeColumns, RemoveColumn),
  evenRows: fromCommand(COMMANDS.evenRows, LayoutThreeRows),
  evenColumns: fromCommand(COMMANDS.evenColumns, LayoutThreeColumns),
} satisfies Record<string, Action>;

export type ActionName = keyof typeof ACTIONS;

export const ALL_ACTIONS: readonly Action[] = [...Object.values(ACTIONS), ...NUDGES.map((nudge) => fromCommand(nudge))];
