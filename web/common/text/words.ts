// How what is typed into a search box is compared with a text.
import { fold } from "../fold.ts";
import { hasInitials, mayBeInitials } from "./pinyin.ts";

const BROKEN = /[\p{Cs}\ufffd]+/gu;
const MAY_NEED_MENDING = /[\n\ud800-\udfff\ufffd]/;
const ACCENTED_LATIN = /[\u00c0-\u024f\u1e00-\u1eff]/;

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

const withoutAccents = (text: string): string => text.normalize("NFD").replace(/\p{Mn}/gu, "");

/** Tells whether a name has this word: as it is, without its accents, or as pinyin initials. Both are in search form. */
export function nameMatcher(word: string): (name: string) => boolean {
  const isInitials = mayBeInitials(word);
  const wanted = unpadded(word);
  const hasWord = (name: string): boolean =>
    isInitials ? hasInitials(unpadded(name), word) : unpadded(name).includes(wanted);
  return (name) => hasWord(name) || (ACCENTED_LATIN.test(name) && hasWord(withoutAccents(name)));
}
