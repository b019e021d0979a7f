import { Button, InputGroup } from "@blueprintjs/core";
import { Search } from "@blueprintjs/icons";
import { type ClipboardEvent, type KeyboardEvent, type ReactElement, useEffect, useEffectEvent, useState } from "react";
import { useCommonText } from "./text.ts";

const PAUSE = 250;

interface SearchFieldProps {
  label: string;
  placeholder?: string;
  /** What is being searched for now. */
  value: string | undefined;
  /** Gets the text without spaces at its ends. */
  onChange: (value: string) => void;
  /** Gives it Search and Reset buttons. A phone has only Reset, since its keyboard has the other. */
  onReset?: () => void;
  /** Gets what is pasted first, and answers whether it has taken it. The field is then emptied. */
  takePaste?: (text: string) => boolean;
  /** Without the magnifying glass. */
  isPlain?: boolean;
}

/** Searches on Enter, and after a pause in the typing. */
export function SearchField({
  label,
  placeholder = label,
  value = "",
  onChange,
  onReset,
  takePaste,
  isPlain,
}: SearchFieldProps): ReactElement {
  const t = useCommonText();
  const [typed, setTyped] = useState(value);
  const [isComposing, setComposing] = useState(false);
  const [known, setKnown] = useState({ value, sent: value });
  if (known.value !== value) {
    setKnown({ value, sent: value });
    // Only a change from elsewhere, such as the Back button, replaces the text. Our own last search does not.
    if (value !== known.sent) setTyped(value);
  }

  function search(text: string): void {
    setKnown({ value, sent: text.trim() });
    onChange(text.trim());
  }

  const onPause = useEffectEvent((text: string) => text.trim() === value || search(text));
  // An input method's half-typed pinyin is no search word.
  useEffect(() => {
    const timer = isComposing ? undefined : setTimeout(() => onPause(typed), PAUSE);
    return () => clearTimeout(timer);
  }, [typed, isComposing]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || isComposing) return;
    // It may stand in a form, which Enter must not send.
    event.preventDefault();
    search(typed);
  }

  function onPaste(event: ClipboardEvent): void {
    if (!takePaste?.(event.clipboardData.getData("text"))) return;
    event.preventDefault();
    setTyped("");
  }

  const field = (
    <InputGroup
      className={onReset ? "search-field wide" : "search-field"}
      role="searchbox"
      leftIcon={isPlain ? undefined : <Search />}
      aria-label={label}
      placeholder={placeholder}
      maxLength={100}
      value={typed}
      onValueChange={setTyped}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
    />
  );
  if (!onReset) return field;
  return (
    <div className="row search-row">
      {field}
      <Button className="search-button" text={t("search")} onClick={() => search(typed)} />
      <Button
        text={t("reset")}
        onClick={() => {
          setTyped("");
          onReset();
        }}
      />
    </div>
  );
}
