/** What the user typed, if it is a whole number in this range. Full-width digits and thousands marks are fine. */
export function wholeNumber(text: string, least: number, most: number): number | undefined {
  const digits = text.normalize("NFKC").trim();
  const value = /^(\d+|\d{1,3}(,\d{3})+)$/.test(digits) ? Number(digits.replaceAll(",", "")) : Number.NaN;
  return value >= least && value <= most ? value : undefined;
}

export function decimalNumber(text: string, least: number, most: number): number | undefined {
  const digits = text.normalize("NFKC").trim();
  const value = /^[-+]?(\d+\.?\d*|\.\d+)$/.test(digits) ? Number(digits) : Number.NaN;
  return value >= least && value <= most ? value : undefined;
}

export function formatSize({ widthMm, heightMm }: { widthMm: number; heightMm: number }): string {
  return `${Number(widthMm.toFixed(2))} × ${Number(heightMm.toFixed(2))} mm`;
}

/** The usual resolutions of label printers for a list, and the one in use if it is another. */
export function resolutionOptions(current: number): { value: number; label: string }[] {
  return [...new Set([203, 300, 600, current])].map((value) => ({ value, label: `${value} dpi` }));
}
