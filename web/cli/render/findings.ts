import { describeFix, describeWarning } from "../../common/labels/index.ts";
import { withTextOverruled } from "../../common/labels/overrule.ts";
import type { LabelDocument, Page, Warning } from "../../common/labels/types.ts";
import { terminalLanguage } from "../failure.ts";

/** Beyond this many different messages of one kind on one element, only the pages are listed. */
const MAX_MESSAGES = 20;
const MORE = "more of the same kind";
const OVERRULE_HINT = "To write pages despite their errors of text, name them with --overrule.";

/** Runs of consecutive pages, each as its first and last. */
type Runs = [number, number][];

/** Gathers a batch's warnings, so that one which every label has is one line. */
export class Findings {
  failedPages = 0;
  /** Some page fails only for errors of text. */
  #mayOverrule = false;
  readonly #kinds = new Map<string, { warning: Warning; messages: Map<string, Runs> }>();

  add(page: Page): void {
    const { index, warnings, failed } = page;
    if (failed) this.failedPages++;
    this.#mayOverrule ||= failed && !withTextOverruled(page).failed;
    for (const warning of warnings) {
      const key = [warning.severity, warning.element, warning.cell, warning.code, warning.reason].join();
      const kind = this.#kinds.get(key) ?? { warning, messages: new Map<string, Runs>() };
      this.#kinds.set(key, kind);
      const text = describeWarning(warning, terminalLanguage);
      const message = kind.messages.has(text) || kind.messages.size < MAX_MESSAGES ? text : MORE;
      const runs = kind.messages.get(message) ?? [];
      kind.messages.set(message, runs);
      const last = runs.at(-1);
      if (last && last[1] >= index) last[1] = index + 1;
      else runs.push([index + 1, index + 1]);
    }
  }

  /** Errors last, where a terminal leaves them in view. `rowNumbers` gives each page's row in its sheet. */
  lines(document: LabelDocument, rowNumbers?: readonly number[]): string[] {
    const weight = ({ warning }: { warning: Warning }) => Number(warning.severity === "error");
    const lines = [...this.#kinds.values()]
      .sort((a, b) => weight(a) - weight(b))
      .flatMap(({ warning, messages }) =>
        [...messages].map(([message, runs]) => {
          const place = [pages(runs, rowNumbers), ...element(warning, document)].join(", ");
          // A cell's text must not steer the terminal.
          const cause = message.replace(/\p{Cc}/gu, " ");
          return `${warning.severity}: ${place}: ${cause}. ${describeFix(warning, terminalLanguage)}`;
        }),
      );
    return this.#mayOverrule ? [...lines, OVERRULE_HINT] : lines;
  }
}

function pages(runs: Runs, rowNumbers?: readonly number[]): string {
  const list = runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
  if (/\D/.test(list)) return `pages ${list}`;
  return rowNumbers ? `page ${list} (row ${rowNumbers[Number(list) - 1]})` : `page ${list}`;
}

function element({ element, cell }: Warning, document: LabelDocument): string[] {
  if (element == null) return [];
  const name = `element ${element + 1} (${document.elements[element]?.kind})`;
  return cell == null ? [name] : [name, `cell ${cell + 1}`];
}
