import type { Language } from "../../../common/language.ts";
import { useLanguage } from "../../core/text.ts";
import { useWords, type Words } from "../words.ts";
import { type Text, useText } from "./text.ts";

/** All that a table needs to be written in the user's language. */
export interface Wording {
  readonly t: Text;
  readonly words: Words;
  readonly language: Language;
}

export function useWording(): Wording {
  return { t: useText(), words: useWords(), language: useLanguage() };
}
