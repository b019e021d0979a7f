import { Button, InputGroup } from "@blueprintjs/core";
import { Search } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { useCommonText } from "./text.ts";

interface SearchBoxProps {
  label: string;
  placeholder: string;
  /** What is being searched for now. */
  value: string | undefined;
  onSearch: (keyword: string) => void;
  onReset: () => void;
}

/** A search field with its Search and Reset buttons. */
export function SearchBox({ label, placeholder, value = "", onSearch, onReset }: SearchBoxProps): ReactElement {
  const t = useCommonText();
  const [typed, setTyped] = useState({ text: value, over: value });
  if (typed.over !== value) setTyped({ text: value, over: value });
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(typed.text.trim());
      }}
    >
      <InputGroup
        aria-label={label}
        placeholder={placeholder}
        leftIcon={<Search />}
        maxLength={100}
        style={{ width: 330 }}
        value={typed.text}
        onValueChange={(text) => setTyped({ text, over: value })}
      />
      <Button type="submit" text={t("search")} />
      <Button
        text={t("reset")}
        onClick={() => {
          setTyped({ text: "", over: value });
          onReset();
        }}
      />
    </form>
  );
}
