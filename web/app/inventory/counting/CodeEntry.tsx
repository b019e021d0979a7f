import { InputGroup } from "@blueprintjs/core";
import { Barcode } from "@blueprintjs/icons";
import { type ReactElement, useEffect, useEffectEvent, useRef } from "react";
import { GunReader } from "./gun.ts";
import { useText } from "./text.ts";

interface CodeEntryProps {
  /** While a dialog is open, which takes a gun's scans itself. */
  paused: boolean;
  onCode: (text: string) => void;
  /** Gets what is typed or pasted first, and answers with whether it took the text as a list of codes. */
  openIfList: (text: string) => boolean;
}

/** Takes typed codes, and a gun's wherever the focus is. */
export function CodeEntry({ paused, onCode, openIfList }: CodeEntryProps): ReactElement {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const take = useEffectEvent((scanned: string | undefined, entered: string) => {
    // Where the field holds the scan and more, the gun stalled half-way and the field has the whole code.
    if (scanned) onCode(entered.endsWith(scanned) ? entered : scanned);
    else if (!openIfList(entered)) onCode(entered);
  });

  useEffect(() => {
    const field = input.current;
    if (paused || !field) return;
    const gun = new GunReader();
    const onKeyDown = (event: KeyboardEvent): void => {
      const scanned = gun.press(event);
      const entered = event.target === field && event.key === "Enter" && !event.isComposing ? field.value.trim() : "";
      if (!scanned && !entered) {
        // A slow gun is then no different from someone typing.
        if (/^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey) field.focus();
        return;
      }
      event.preventDefault();
      // Leaving the field ends what an input method was composing.
      if (event.isComposing) field.blur();
      take(scanned, entered);
      field.value = "";
      field.focus();
    };
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [paused]);

  return (
    <InputGroup
      size="large"
      inputRef={input}
      leftIcon={<Barcode />}
      aria-label={t("entry")}
      placeholder={t("entry")}
      autoCapitalize="off"
      autoComplete="off"
      enterKeyHint="send"
      spellCheck={false}
      onPaste={(event) => openIfList(event.clipboardData.getData("text")) && event.preventDefault()}
    />
  );
}
