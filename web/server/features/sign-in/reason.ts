/** An error's own words and those of its cause. Never the error itself, which may hold a whole request or answer. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  const { code, error: refusal } = error as { code?: unknown; error?: unknown };
  const words = [error.message || code, refusal, reasonOf(error.cause)];
  return words
    .filter((each) => typeof each === "string" && each !== "")
    .join(": ")
    .slice(0, 300);
}
