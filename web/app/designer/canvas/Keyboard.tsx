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
import { copied, fromClipping, toClipping } from "../model/clipboard.ts";
import { COMMANDS } from "../model/commands.ts";
import { add, paste } from "../model/create.ts";
import { clamp } from "../model/geometry.ts";
import { accepted, setText, TAB, textOf, typingTarget } from "../model/typing.ts";
import { measuresOf, presentOf, useEditor, usePart } from "../state/editor.ts";
import { useText } from "../text.ts";
import { selectionBox } from "./Overlay.tsx";
import { elementViewportOf, toScreen } from "./viewport.ts";

const WIDTH = 260;
const HEIGHT = 64;

export function Keyboard(): ReactElement {
  const t = useText();
  const editor = useEditor();
  const field = useRef<HTMLTextAreaElement>(null);
  const edit = usePart(presentOf);
  const measures = usePart(measuresOf);
  const viewport = usePart(elementViewportOf);
  const readOnly = usePart((state) => state.readOnly);
  const target = readOnly ? undefined : typingTarget(edit);
  const typing = usePart((state) => state.typing) && !!target;
  // A stray key must not spoil a binding: that takes a double click.
  const takesKeys = !!target && (typing || target.contentType !== "column");
  /** What the field holds while that is not how the document would write it, as during composition. */
  const [typed, setTyped] = useState<{ text: string; for: unknown }>();
  const text = !takesKeys ? "" : typed?.for === edit ? typed.text : textOf(target);

  useEffect(() => {
    editor.focus = () => field.current?.focus({ preventScroll: true });
    if (!editor.state.dialog) editor.focus();
  }, [editor]);

  useLayoutEffect(() => {
    if (!typing && document.activeElement === field.current) field.current?.setSelectionRange(text.length, text.length);
  });

  function take(next: string, composing = false): void {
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
      take(area.value);
    } else if (key === "Escape" && typing) editor.set({ typing: false });
    else if ((key === "F2" || (key === "Enter" && !takesKeys)) && target) editor.set({ typing: true });
    else if (key === "Backspace" && !target) editor.apply(COMMANDS.delete.run);
    else return;
    event.preventDefault();
  }

  function onCopy(event: ClipboardEvent): void {
    const clipboard = copied(edit);
    if (typing || clipboard.length === 0) return;
    event.preventDefault();
    const isCell = edit.selection.cells && target;
    event.clipboardData.setData("text/plain", isCell ? textOf(target) : toClipping(clipboard));
    if (!isCell) editor.set({ clipboard });
    if (event.type === "cut") editor.apply(COMMANDS.delete.run);
  }

  function onPaste(event: ClipboardEvent): void {
    const content = event.clipboardData.getData("text/plain");
    const elements = fromClipping(content, editor.defaults);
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
      onChange={(event) => take(event.target.value, (event.nativeEvent as InputEvent).isComposing)}
      onCompositionStart={() => takesKeys && editor.set({ typing: true })}
      onCompositionEnd={(event) => take(event.currentTarget.value)}
      onFocus={(event) => typing || event.target.setSelectionRange(text.length, text.length)}
      onBlur={() => document.hasFocus() && editor.state.typing && editor.set({ typing: false })}
      onKeyDown={onKeyDown}
      onCopy={onCopy}
      onCut={onCopy}
      onPaste={onPaste}
    />
  );
}
