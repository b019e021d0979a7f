// How what is typed into a search box is compared with a text.
import { fold } from "../fold.ts";
import { hasInitials, mayBeInitials } from "./pinyin.ts";

const BROKEN = /[\p{Cs}\ufffd]+/gu;
const MAY_NEED_MENDING = /[\n\ud800-\udfff\ufffd]/;

/** Half a surrogate pair does not come back from the database as it went in, and so could never leave an index. */
export function storableForm(text: string): string {
  return text.replace(BROKEN, "\ufffd");
}

/** The index of assets holds this form, so a change here needs a migration that builds it again. */
export function searchForm(text: string): string {
  const folded = fold(text);
  return MAY_NEED_MENDING.test(folded) ? storableForm(folded.replaceAll("\n", " ")) : folded;
}

/** The words of a search, each once, in their search form. */
export function wordsOf(keyword: string): string[] {
  return [...new Set(searchForm(keyword).split(/\s+/))].filter(Boolean);
}

/** Spreadsheets pad a name of two characters to the width of three: 李 娜. */
const PADDING = /(?<=\p{Script=Han}) +(?=\p{Script=Han})/gu;

function unpadded(text: string): string {
  return text.includes(" ") ? text.replace(PADDING, "") : text;
}

/** Tells whether a name has this word, as it is or as pinyin initials. Both are in their search form. */
export function nameMatcher(word: string): (name: string) => boolean {
  if (mayBeInitials(word)) return (name) => hasInitials(unpadded(name), word);
  const wanted = unpadded(word);
  return (name) => unpadded(name).includes(wanted);
}
