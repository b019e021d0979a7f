import { cellText } from "../../spreadsheet/sheet.ts";
import { Fault } from "../problems.ts";
import { type CellReader, type Column, cellFault, isPlaceholder, plain, type Spelling } from "./column.ts";

export type DecimalMark = "." | ",";

/** A number and the words around it, as in `¥1,200元`. */
export interface Quantity {
  value: number;
  prefix: string;
  suffix: string;
}

interface Written {
  sign: number;
  digits: string;
  exponent: string;
  prefix: string;
  suffix: string;
  /** The decimal mark that the digits prove; "either" for 1,234 and 1.234. */
  mark: DecimalMark | "either" | undefined;
}

const SHAPE = /^([-+]?)\s*([^\d.,+-]*?)\s*([-+]?)([.,]?\d(?:[\d.,' ]*\d)?)(?:\.|[.,]-)?(e[-+]?\d{1,3})?\s*(\D*)$/;
const GROUPED = { ".": /^(\d+|\d{1,3}(,\d{2,4})*,\d{3,4})?(\.\d+)?$/, ",": /^(\d+|\d{1,3}(\.\d{3})+)?(,\d+)?$/ };

function markOf(digits: string): Written["mark"] {
  const marks = digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1) as DecimalMark | undefined;
  if (!last) return undefined;
  if (marks.length > 1) return marks[0] !== last ? last : last === "." ? "," : ".";
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) ? "either" : last;
}

function parse(text: string): Written | undefined {
  // Accountants put a negative amount in brackets.
  const signed = text
    .toLowerCase()
    .replace("−", "-")
    .replace("’", "'")
    .replace(/^\((.*)\)$/, "-$1");
  const match = text.length <= 60 && SHAPE.exec(signed);
  if (!match) return undefined;
  const [, before, prefix = "", after, spaced = "", exponent = "", suffix = ""] = match;
  if (/[' ]/.test(spaced) && !/^\d{1,3}([' ]\d{3})+([.,]\d+)?$/.test(spaced)) return undefined;
  const digits = spaced.replace(/[' ]/g, "");
  const mark = exponent && markOf(digits) === "either" ? (digits.includes(",") ? "," : ".") : markOf(digits);
  return { sign: before === "-" || after === "-" ? -1 : 1, digits, exponent, prefix, suffix, mark };
}

/** `usual` is how the column's kind of number reads `1.234` when no other value tells; undefined asks. */
function findMark(
  column: Column,
  written: readonly (Written | undefined)[],
  usual: DecimalMark | undefined,
): Spelling<DecimalMark> | undefined {
  const count = (mark: DecimalMark): number => written.reduce((sum, each) => sum + (each?.mark === mark ? 1 : 0), 0);
  const points = count(".");
  const commas = count(",");
  const open = written.findIndex((each) => each?.mark === "either");
  if (commas === 0 && open < 0) return undefined;
  // 1,200 is twelve hundred unless the column proves otherwise: prices do not have three decimals.
  const hasOpenPoint = written.some(
    (each) => each?.mark === "either" && each.digits.includes(".") && !/万/.test(each.suffix),
  );
  const unproven = points === 0 ? (hasOpenPoint ? usual : ".") : open < 0 ? "." : undefined;
  const at = open >= 0 ? open : written.findIndex((each) => each?.mark === ",");
  const choice = points > commas ? "." : commas > points ? "," : unproven;
  return { choice, options: [".", ","], example: cellText(column.cells[at]).trim(), at };
}

export function numberReader(
  column: Column,
  chosen: { forColumn?: DecimalMark; whereOpen?: DecimalMark; usual?: DecimalMark },
): { read: CellReader<Quantity>; spelling: Spelling<DecimalMark> | undefined } {
  const written = column.cells.map((cell): Written | undefined => {
    if (cell === undefined || (typeof cell === "object" && cell.number !== undefined)) return undefined;
    const text = cellText(cell);
    if (!/^\d+(\.\d\d?)?$/.test(text)) return parse(plain(text));
    return { sign: 1, digits: text, exponent: "", prefix: "", suffix: "", mark: text.includes(".") ? "." : undefined };
  });
  const found = findMark(column, written, chosen.usual);
  const columnMark = chosen.forColumn ?? (found ? (found.choice ?? chosen.whereOpen) : ".");

  const read: CellReader<Quantity> = (at) => {
    const cell = column.cells[at];
    if (typeof cell === "object" && cell.number !== undefined) {
      return cell.date ? new Fault("badNumber", { value: cell.text }) : { value: cell.number, prefix: "", suffix: "" };
    }
    const number = written[at];
    const value = cellText(cell).trim();
    if (!number || cellFault(cell)) {
      const fault = cellFault(cell);
      if (fault || plain(value) === "") return fault ?? null;
      if (!isPlaceholder(value.replace(/^[¥￥$]\s*/, ""))) return new Fault("badNumber", { value });
      column.warn("placeholder", at, { value });
      return null;
    }
    // Until the mark is chosen the whole file is refused, so no row needs an error of its own.
    if (!columnMark) return null;
    const hasBothMarks = number.digits.includes(".") && number.digits.includes(",");
    const mark = hasBothMarks ? (number.mark as DecimalMark) : columnMark;
    if (!GROUPED[mark].test(number.digits)) {
      const fitsOther = GROUPED[mark === "." ? "," : "."].test(number.digits);
      return fitsOther ? new Fault("otherMark", { value, mark }) : new Fault("badNumber", { value });
    }
    if (number.mark && number.mark !== "either" && number.mark !== mark) return new Fault("otherMark", { value, mark });
    const digits =
      mark === "." ? number.digits.replaceAll(",", "") : number.digits.replaceAll(".", "").replace(",", ".");
    return { value: number.sign * Number(digits + number.exponent), prefix: number.prefix, suffix: number.suffix };
  };
  return { read, spelling: found && { ...found, choice: columnMark } };
}
