// What a number means in its column: an amount of money, a length of time, a count or a rate.
import { MAX_LIFE_MONTHS, MAX_QUANTITY } from "../../assets/rules.ts";
import { MAX_YUAN, toFen } from "../../money.ts";
import { cellText } from "../../spreadsheet/sheet.ts";
import { matchKey } from "../../spreadsheet/text.ts";
import { Fault } from "../problems.ts";
import type { CellReader, Column } from "./column.ts";
import type { Quantity } from "./numbers.ts";

const YUAN = /¥|人民币|rmb|cny|yuan|[元圆块]整?/g;
const FOREIGN = /(?:us|hk|nt|a|c|s)?\$|[€£₹₩]|usd|eur|gbp|hkd|jpy|twd|sgd|aud|cad|chf|[美欧港日]元|港币|英镑/;
const SCALES: [pattern: RegExp, factor: number, name: { zh: string; en: string }][] = [
  [/亿/, 1e8, { zh: "亿元", en: "hundreds of millions (亿元)" }],
  [/百万|million/, 1e6, { zh: "百万元", en: "millions" }],
  [/[万萬]/, 1e4, { zh: "万元", en: "tens of thousands (万元)" }],
  [/千|thousand|'000|000s/, 1e3, { zh: "千元", en: "thousands" }],
];

export const scaleOf = (note: string): (typeof SCALES)[number] | undefined =>
  SCALES.find(([pattern]) => pattern.test(note));

function convert<T>(
  column: Column,
  read: CellReader<Quantity>,
  meaning: (quantity: Quantity, at: number) => T | Fault | undefined,
): CellReader<T> {
  return (at) => {
    const quantity = read(at);
    if (quantity === null || quantity instanceof Fault) return quantity;
    return meaning(quantity, at) ?? new Fault("badNumber", { value: cellText(column.cells[at]).trim() });
  };
}

function within(column: Column, at: number, value: number, min: number, max: number): number | Fault {
  if (value >= min && value <= max) return value;
  return new Fault("outOfRange", { value: cellText(column.cells[at]).trim(), min, max });
}

/** Yuan, not yet rounded: a unit price may have fractions of a fen. */
export function yuanReader(column: Column, read: CellReader<Quantity>): CellReader<number> {
  const columnScale = scaleOf(column.note);
  if (columnScale) column.warn("scaled", null, { value: columnScale[2] });
  const columnCurrency = FOREIGN.exec(column.note)?.[0];
  if (columnCurrency) column.warn("currency", null, { value: columnCurrency.toUpperCase() });
  return convert(column, read, ({ value, prefix, suffix }, at) => {
    let factor = columnScale?.[1] ?? 1;
    if (prefix || suffix) {
      const currency = FOREIGN.exec(prefix + suffix)?.[0];
      const rest = matchKey(prefix + suffix)
        .replace(FOREIGN, "")
        .replace(YUAN, "");
      if (!/^(亿|百万|[万萬千])?$/.test(rest)) return undefined;
      if (currency) column.warn("currency", at, { value: currency.toUpperCase() });
      // A unit in the cell overrules the column's.
      factor = scaleOf(rest)?.[1] ?? (suffix.includes("元") ? 1 : factor);
    }
    return within(column, at, value * factor, 0, MAX_YUAN);
  });
}

export function fenReader(column: Column, read: CellReader<Quantity>): CellReader<number> {
  const readYuan = yuanReader(column, read);
  return (at) => {
    const yuan = readYuan(at);
    if (typeof yuan !== "number") return yuan;
    const fen = toFen(yuan);
    if (Math.abs(fen - yuan * 100) > 0.02) column.warn("rounded", at, { value: Number(yuan.toPrecision(15)) });
    return fen || 0;
  };
}

function monthsIn(unit: string): number | undefined {
  return /月|month|\bmo?s?\b/.test(unit) ? 1 : /年|year|\by(rs?)?\b/.test(unit) ? 12 : undefined;
}

export function monthsReader(column: Column, read: CellReader<Quantity>): CellReader<number> {
  const header = matchKey(column.header);
  const usual = /寿命|life/.test(header) ? 12 : /周期|cycle/.test(header) ? 1 : undefined;
  const columnUnit = monthsIn(column.note) ?? monthsIn(header) ?? usual;
  return convert(column, read, ({ value, prefix, suffix }, at) => {
    if (prefix || !/^(|年|[个個]?月|y|yrs?|years?|m|mos?|months?)$/.test(suffix)) return undefined;
    if (!suffix && !columnUnit) column.warn("assumedMonths", null);
    const months = value * (monthsIn(suffix) ?? columnUnit ?? 1);
    // 8.33 years is 100 months.
    if (Math.abs(months - Math.round(months)) > 0.1) return new Fault("notWhole", { value: months });
    return within(column, at, Math.round(months), 0, MAX_LIFE_MONTHS);
  });
}

export function countReader(column: Column, read: CellReader<Quantity>): CellReader<number> {
  return convert(column, read, ({ value, prefix, suffix }, at) => {
    if (prefix || !/^(|[台个件套张把辆只支部组批块条间栋座架]|pcs?|ea|units?|sets?|pieces?)$/.test(suffix))
      return undefined;
    return Number.isInteger(value) ? within(column, at, value, 1, MAX_QUANTITY) : new Fault("notWhole", { value });
  });
}

/** A fraction. 5%, 0.05 and 5 all mean the same; a bare 0.5 is a percentage where its neighbours or header are. */
export function rateReader(column: Column, read: CellReader<Quantity>): CellReader<number> {
  const isShownAsPercent = (at: number): boolean => cellText(column.cells[at]).includes("%");
  const numbers = column.cells.map((_, at) => read(at));
  const inPercent =
    column.note.includes("%") ||
    numbers.some(
      (number, at) => number && "value" in number && number.value >= 1 && !number.suffix && !isShownAsPercent(at),
    );
  return convert(
    column,
    (at) => numbers[at] ?? null,
    ({ value, prefix, suffix }, at) => {
      if (prefix || (suffix && suffix !== "%")) return undefined;
      const isPercent = suffix === "%" || (inPercent && !isShownAsPercent(at));
      const percent = within(column, at, isPercent ? value : value * 100, 0, 100);
      return percent instanceof Fault ? percent : percent / 100;
    },
  );
}
