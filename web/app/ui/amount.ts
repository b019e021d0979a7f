import { MAX_YUAN } from "../../common/money.ts";

/** Null for a blank, NaN for what is no amount. A comma must group thousands: "12,5" is not 125. */
export function readAmount(typed: string): number | null {
  const plain = typed.normalize("NFKC").trim().replace(/^¥\s*/, "");
  if (plain === "") return null;
  const amount = /^(\d+|\d{1,3}(,\d{3})+)(\.\d{0,2})?$/.test(plain) ? Number(plain.replaceAll(",", "")) : Number.NaN;
  return amount <= MAX_YUAN ? amount : Number.NaN;
}
