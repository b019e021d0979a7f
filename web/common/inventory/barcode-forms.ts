// Some symbologies cannot hold a code as it is. On our labels, 00007 becomes 0000000000079 in EAN-13, 000007 in ITF
// and A00007A in Codabar. This goes the other way.

/** EAN-8 and UPC-E, UPC-A, EAN-13, ITF-14. */
const CHECKED_LENGTHS = [8, 12, 13, 14];

function checkDigitOf(body: string): string {
  const weighted = [...body].reverse().map((digit, index) => Number(digit) * (index % 2 === 0 ? 3 : 1));
  const sum = weighted.reduce((total, value) => total + value, 0);
  return String((10 - (sum % 10)) % 10);
}

/** UPC-E takes its check digit from the UPC-A number that its seven digits stand for. */
function expandUpcE(body: string): string {
  const last = Number(body[6]);
  if (last <= 2) return `${body.slice(0, 3)}${last}0000${body.slice(3, 6)}`;
  if (last === 3) return `${body.slice(0, 4)}00000${body.slice(4, 6)}`;
  if (last === 4) return `${body.slice(0, 5)}00000${body.slice(5, 6)}`;
  return `${body.slice(0, 6)}0000${last}`;
}

function hasCheckDigit(digits: string): boolean {
  if (!CHECKED_LENGTHS.includes(digits.length)) return false;
  const body = digits.slice(0, -1);
  const isUpcE = digits.length === 8 && digits.endsWith(checkDigitOf(expandUpcE(body)));
  return isUpcE || digits.endsWith(checkDigitOf(body));
}

/** 007 gives 007, 07 and 7. */
function withFewerZeros(digits: string): string[] {
  return digits.length > 1 && digits.startsWith("0") ? [digits, ...withFewerZeros(digits.slice(1))] : [digits];
}

/** The other codes whose barcode a scanner may have read as this text. */
export function codesInBarcode(text: string): string[] {
  const inCodabar = /^[a-d]([\d$:/.+-]+)[a-d]$/i.exec(text)?.[1];
  if (inCodabar) return [inCodabar];
  if (!/^\d+$/.test(text)) return [];

  const codes: string[] = [];
  if (text.length % 2 === 0 && text.startsWith("0")) codes.push(text.slice(1));
  if (hasCheckDigit(text)) {
    codes.push(...withFewerZeros(text.slice(0, -1)));
    // UPC-A is EAN-13 with a leading zero, which some scanners send and others drop.
    if (text.length === 12) codes.push(`0${text}`, `0${text.slice(0, -1)}`);
    if (text.length === 13 && text.startsWith("0")) codes.push(text.slice(1));
  }
  return [...new Set(codes)];
}

/** Our decoder expands UPC-E to 13 digits, which could be the EAN-13 of another code. `extra` has the label's own. */
export function textOnLabel({ text, extra }: { text: string; extra: string }): string {
  return /"UPCE":"(\d{8})"/.exec(extra)?.[1] ?? text;
}
