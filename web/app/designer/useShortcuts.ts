import { useEffect } from "react";
import { ALL_ACTIONS } from "./actions.ts";
import { useEditor } from "./state/editor.ts";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

/** Punctuation is known by its physical key, because Shift and input methods change what that key types. */
const PUNCTUATION_BY_CODE: Record<string, string> = {
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Equal: "=",
  Minus: "-",
  NumpadAdd: "=",
  NumpadSubtract: "-",
};

function keysOf({ ctrlKey, metaKey, altKey, shiftKey, key, code }: KeyboardEvent): string {
  const punctuation = /^[a-z]$/i.test(key) ? undefined : PUNCTUATION_BY_CODE[code];
  const name = punctuation ?? (key.length === 1 ? key.toUpperCase() : key);
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && "Shift", name].filter(Boolean).join("+");
}

export const showKeys = (keys: string): string =>
  keys
    .replaceAll("Mod", IS_APPLE ? "⌘" : "Ctrl")
    .replaceAll("Alt", IS_APPLE ? "⌥" : "Alt")
    .replace("Escape", "Esc");

export function useShortcuts(): void {
  const editor = useEditor();
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const target = event.target as HTMLElement;
      if (event.defaultPrevented || event.isComposing || event.keyCode === 229 || !event.key) return;
      if (editor.state.dialog || target.closest(".bp6-overlay")) return;
      const keys = keysOf(event);
      const action = ALL_ACTIONS.find((each) => each.keys === keys || each.otherKeys === keys);
      const isField = target.matches("input, select, textarea:not(.designer-keyboard), .designer-typing, .grid *");
      if (!action || (isField && !action.anywhere)) return;
      // The canvas's field must have the focus for the browser to raise a clipboard event there.
      if (action.native) {
        const hasSelectedText = getSelection()?.isCollapsed === false;
        if (!hasSelectedText) editor.focus();
        return;
      }
      event.preventDefault();
      // Leaving the field applies a number that is still being typed.
      if (isField && (keys === "Mod+S" || keys === "Mod+P")) editor.focus();
      if (action.enabled(editor.state)) action.perform(editor);
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [editor]);
}
