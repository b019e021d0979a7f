// An asset's one net value, as its page, the list, a label and an export show it.
import { AssetStatus } from "../assets/model.ts";
import type { Asset } from "../assets/query.ts";
import { toYuan, yuanOrNull } from "../money.ts";
import { type Book, type BookSource, methodOf } from "./book.ts";
import { monthNumber } from "./months.ts";
import { netOf, type Position, Walk } from "./walk.ts";

export type Valuation = Pick<
  Asset,
  "appliedMethod" | "monthlyDepreciation" | "accumulatedDepreciation" | "impairment" | "netValue" | "gaps"
>;

/** What is shown of an asset once its walk has reached `figures`: null for no value. */
function shownPosition({ book, left }: Walk, figures: Position): Position | null {
  const position = left ?? figures;
  const leftUndated = book.source.status === AssetStatus.scrapped && book.source.scrappedOn === null;
  return position.count === 0 || leftUndated ? null : position;
}

/** The `netValue` of its valuation, in fen. */
export function netFenOf(book: Book, month: number): number | null {
  const walk = new Walk(book);
  const position = shownPosition(walk, walk.to(month));
  return position && netOf(position);
}

/** At the end of a month. An asset that has left keeps the value that it left with. */
export function valuation(book: Book, month: string): Valuation {
  const walk = new Walk(book);
  const before = walk.to(monthNumber(month) - 1);
  const after = walk.to(monthNumber(month));
  const position = shownPosition(walk, after);
  return {
    appliedMethod: methodOf(book.source.depreciationMethod),
    monthlyDepreciation: position && toYuan(after.charged - before.charged),
    accumulatedDepreciation: position && toYuan(position.depreciation),
    impairment: position && toYuan(position.impairment),
    netValue: position && toYuan(netOf(position)),
    gaps: [...book.gaps],
  };
}

export function openingOf(asset: BookSource): Asset["opening"] {
  if (asset.openingMonth === null) return null;
  return {
    month: asset.openingMonth,
    accumulatedDepreciation: toYuan(asset.openingDepreciationFen ?? 0),
    monthsUsed: asset.openingMonthsUsed,
    impairment: yuanOrNull(asset.openingImpairmentFen),
    yearDepreciation: yuanOrNull(asset.openingYearFen),
    unitsUsed: asset.openingUnitsUsed,
  };
}
