/** Text as it is compared in codes and searches: without letter case, and with full-width forms made plain. */
export function fold(text: string): string {
  // The final sigma depends on its neighbours, which a substring does not have.
  return text.normalize("NFKC").toLowerCase().replaceAll("ς", "σ");
}
