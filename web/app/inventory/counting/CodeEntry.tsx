import { InputGroup } from "@blueprintjs/core";
import { Barcode } from "@blueprintjs/icons";
import { type ReactElement, useEffect, useEffectEvent, useRef } from "react";
import { GunReader } from "./gun.ts";
import { useText } from "./text.ts";

/** Takes typed codes, and a gun's wherever the focus is, unless a dialog is open. */
export function CodeEntry({ onCode, paused }: { onCode: (text: string) => void; paused: boolean }): ReactElement {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const take = useEffectEvent(onCode);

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
      // Where the field holds the scan and more, the gun stalled half-way and the field has the whole code.
      take(scanned && !entered.endsWith(scanned) ? scanned : entered);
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
    />
  );
}
