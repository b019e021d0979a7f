import { InputGroup } from "@blueprintjs/core";
import { Search } from "@blueprintjs/icons";
import { type ReactElement, useEffect, useEffectEvent, useState } from "react";

const PAUSE = 250;

interface SearchFieldProps {
  /** Also its placeholder. */
  label: string;
  value: string | undefined;
  /** Trimmed, after a pause in the typing. */
  onChange: (value: string) => void;
}

/** Searches as the user types, for lists that are cheap to filter. */
export function SearchField({ label, value = "", onChange }: SearchFieldProps): ReactElement {
  const [typed, setTyped] = useState(value);
  const [known, setKnown] = useState({ value, sent: value });
  if (known.value !== value) {
    setKnown({ value, sent: value });
    // A change from elsewhere, such as the Back button, and not the echo of an earlier pause.
    if (value !== known.sent) setTyped(value);
  }
  const send = useEffectEvent((word: string) => {
    if (word === value) return;
    setKnown({ value, sent: word });
    onChange(word);
  });
  useEffect(() => {
    const timer = setTimeout(() => send(typed.trim()), PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <InputGroup
      className="search-field"
      role="searchbox"
      leftIcon={<Search />}
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={typed}
      onValueChange={setTyped}
    />
  );
}
