import type { MessageParams } from "../../language.ts";
import type { Cell } from "../../spreadsheet/sheet.ts";
import { matchKey } from "../../spreadsheet/text.ts";
import { Fault, type ProblemKind } from "../problems.ts";

/** One column's data cells, for the readers that decide how the column as a whole is written. */
export interface Column {
  readonly header: string;
  /** What the header, or a row of units below it, says about the unit. */
  readonly note: string;
  readonly cells: readonly (Cell | undefined)[];
  /** From a text file, where a formula's error is only its text. */
  readonly isPlainText: boolean;
  /** `at` is the cell's place in `cells`; null for the whole column. */
  warn(kind: ProblemKind, at: number | null, params?: MessageParams, variant?: string): void;
}

/** Reads the cell at a place in the column. Blank is null. */
export type CellReader<T> = (at: number) => T | null | Fault;

/** How a column's values are spelt, where they can be read in more ways than one. */
export interface Spelling<Choice> {
  /** Undefined: the user must choose. */
  choice: Choice | undefined;
  options: Choice[];
  example: string;
  at: number;
}

const PLACEHOLDER = /^(n\/?a|n\.a\.|none|null|nil|unknown|tbd|[-—–_/\\?]+|无|暂无|不详|未知|待定|空)$/;
const SHEET_ERROR = /^#(N\/A|VALUE!|REF!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!)$/;

export function isPlaceholder(text: string): boolean {
  return text.length <= 8 && (PLACEHOLDER.test(matchKey(text)) || SHEET_ERROR.test(text));
}

export function cellFault(cell: Cell | undefined): Fault | undefined {
  if (typeof cell === "string") return SHEET_ERROR.test(cell) ? new Fault("cellError", { value: cell }) : undefined;
  return cell?.fault && new Fault(cell.fault === "error" ? "cellError" : "uncalculated", { value: cell.text });
}

/** Full-width digits and marks as plain ones. */
export function plain(text: string): string {
  return /[^\x20-\x7e]/.test(text)
    ? text
        .normalize("NFKC")
        .replace(/\p{Cf}|\0/gu, "")
        .trim()
    : text.trim();
}
