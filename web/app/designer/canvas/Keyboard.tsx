// The canvas's keyboard focus is always this text area, so that an input method can begin at the very first key.
// It is invisible until the user types; the text itself shows in the engine's picture.
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactElement,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { takeFiles } from "../files/drop.ts";
import { copyableItems, fromClipboardText, toClipboardText } from "../model/clipboard.ts";
import { COMMANDS } from "../model/commands.ts";
import { add, paste } from "../model/create.ts";
import { clamp } from "../model/geometry.ts";
import { accepted, setText, TAB, textOf, typingTarget } from "../model/typing.ts";
import { measuresOf, presentEditOf, useEditor, useEditorState } from "../state/editor.ts";
import { useText } from "../text.ts";
import { selectionBox } from "./Overlay.tsx";
import { elementViewportOf, toScreen } from "./viewport.ts";

const WIDTH = 260;
const HEIGHT = 64;

export function Keyboard(): ReactElement {
  const t = useText();
  const editor = useEditor();
  const field = useRef<HTMLTextAreaElement>(null);
  const edit = useEditorState(presentEditOf);
  const measures = useEditorState(measuresOf);
  const viewport = useEditorState(elementViewportOf);
  const readOnly = useEditorState((state) => state.readOnly);
  const target = readOnly ? undefined : typingTarget(edit);
  const typing = useEditorState((state) => state.typing) && !!target;
  // A bound element takes keys only after a double click, so that a stray key cannot spoil its binding.
  const takesKeys = !!target && (typing || target.contentType !== "column");
  /** The field's text while it differs from the document's, as when an input method is composing. */
  const [typed, setTyped] = useState<{ text: string; for: unknown }>();
  const text = !takesKeys ? "" : typed?.for === edit ? typed.text : textOf(target, editor.around.columns);

  useEffect(() => {
    editor.focus = () => field.current?.focus({ preventScroll: true });
    if (!editor.state.dialog) editor.focus();
  }, [editor]);

  useLayoutEffect(() => {
    if (!typing && document.activeElement === field.current) field.current?.setSelectionRange(text.length, text.length);
  });

  function onTyped(next: string, composing = false): void {
    if (!takesKeys) return;
    const kept = composing ? next : accepted(target, next);
    if (!composing) editor.apply((each, around) => setText(each, kept, around), "typing");
    setTyped({ text: kept, for: editor.edit });
    editor.set({ typing: true });
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.nativeEvent.isComposing || event.keyCode === 229) return;
    const { key, currentTarget: area } = event;
    if (key === "Tab" && !event.shiftKey && takesKeys) {
      area.setRangeText(TAB, area.selectionStart, area.selectionEnd, "end");
      onTyped(area.value);
    } else if (key === "Escape" && typing) editor.set({ typing: false });
    else if ((key === "F2" || (key === "Enter" && !takesKeys)) && target) editor.set({ typing: true });
    else if (key === "Backspace" && !target) editor.apply(COMMANDS.delete.run);
    else return;
    event.preventDefault();
  }

  function onCopy(event: ClipboardEvent): void {
    const clipboard = copyableItems(edit);
    if (typing || clipboard.length === 0) return;
    event.preventDefault();
    const isCell = edit.selection.cells && target;
    event.clipboardData.setData("text/plain", isCell ? textOf(target) : toClipboardText(clipboard));
    if (!isCell) editor.set({ clipboard });
    if (event.type === "cut") editor.apply(COMMANDS.delete.run);
  }

  function onPaste(event: ClipboardEvent): void {
    const content = event.clipboardData.getData("text/plain");
    const elements = fromClipboardText(content, editor.defaults);
    // Spreadsheets and word processors put a picture of the text beside the text.
    const files = content ? [] : [...event.clipboardData.files];
    if (!elements && files.length === 0 && takesKeys) return;
    event.preventDefault();
    editor.set({ typing: false });
    if (files.length > 0) void takeFiles(editor, files);
    else if (elements) editor.apply((each) => paste(each, elements));
    else if (content.trim()) editor.apply((each, around) => add(each, "text", around, { content: content.trim() }));
  }

  const around = target && selectionBox(edit, measures);
  const box = around && toScreen(viewport, around);
  const below = box ? box.y + box.height + 16 : 0;
  const top = box && below + HEIGHT > viewport.height ? Math.max(0, box.y - HEIGHT - 8) : below;
  return (
    <textarea
      ref={field}
      className={`designer-keyboard ${typing ? "designer-typing" : ""}`}
      style={{ left: clamp(box?.x ?? 0, 0, viewport.width - WIDTH), top, width: WIDTH, height: HEIGHT }}
      aria-label={t("canvas")}
      inputMode={typing ? "text" : "none"}
      spellCheck={false}
      value={text}
      onChange={(event) => onTyped(event.target.value, (event.nativeEvent as InputEvent).isComposing)}
      onCompositionStart={() => takesKeys && editor.set({ typing: true })}
      onCompositionEnd={(event) => onTyped(event.currentTarget.value)}
      onFocus={(event) => {
        if (!typing) event.target.setSelectionRange(text.length, text.length);
      }}
      onBlur={() => {
        if (document.hasFocus() && editor.state.typing) editor.set({ typing: false });
      }}
      onKeyDown={onKeyDown}
      onCopy={onCopy}
      onCut={onCopy}
      onPaste={onPaste}
    />
  );
}
