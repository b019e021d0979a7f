import { MAX_RATE, MIN_RATE } from "../../common/assets/original.ts";
import { currencySign } from "../../common/currency.ts";
import { MAX_YUAN } from "../../common/money.ts";
import { companyCurrency } from "../core/currency.ts";

/** A Chinese keyboard gives full-width digits and commas, and 。 for the point. */
function plainFigures(typed: string): string {
  return typed.normalize("NFKC").replaceAll("。", ".").trim();
}

/** Null for a blank, NaN for what is no amount. A comma must group thousands: "12,5" is not 125. */
export function readAmount(typed: string): number | null {
  // Only the company's own sign may stand before it, and only yuan have their unit after them.
  const sign = currencySign(companyCurrency()).trim();
  const text = companyCurrency() === "CNY" ? plainFigures(typed).replace(/(?<=\d) ?元$/, "") : plainFigures(typed);
  const plain = text.startsWith(sign) ? text.slice(sign.length).trim() : text;
  if (plain === "") return null;
  const amount = /^(\d+|\d{1,3}(,\d{3})+)(\.\d{0,2})?$/.test(plain) ? Number(plain.replaceAll(",", "")) : Number.NaN;
  return amount <= MAX_YUAN ? amount : Number.NaN;
}

/** An exchange rate: null for a blank, NaN for what is none. */
export function readRate(typed: string): number | null {
  const plain = plainFigures(typed);
  if (plain === "") return null;
  const rate = /^\d+(\.\d{0,10})?$/.test(plain) ? Number(plain) : Number.NaN;
  return rate >= MIN_RATE && rate <= MAX_RATE ? rate : Number.NaN;
}
