const DAY = 86_400_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
/** Spreadsheets count a 29 February 1900 that never was; serials are only regular after it. */
const FIRST_REGULAR_SERIAL = 61;
const LAST_SERIAL = 2_958_465;

/** `yyyy-MM-ddTHH:mm:ss` on the sheet's own clock, or undefined where the number is no calendar day. */
export function serialToDateTime(serial: number, date1904: boolean): string | undefined {
  if (!(serial >= (date1904 ? 1 : FIRST_REGULAR_SERIAL) && serial < LAST_SERIAL + 1)) return undefined;
  const time = (date1904 ? EPOCH_1904 : EPOCH_1900) + Math.round(serial * 86_400) * 1000;
  const text = new Date(time).toISOString();
  return text.startsWith("+") ? undefined : text.slice(0, 19);
}

/** The serial of `yyyy-MM-dd`, with or without a time of day; undefined for what spreadsheets cannot hold. */
export function dateTimeToSerial(text: string): number | undefined {
  const parts = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?))?/.exec(text);
  const serial = parts ? (Date.parse(`${parts[1]}T${parts[2] ?? "00:00"}Z`) - EPOCH_1900) / DAY : Number.NaN;
  return serial >= FIRST_REGULAR_SERIAL ? serial : undefined;
}
