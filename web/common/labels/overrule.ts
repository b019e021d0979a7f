// A user who has seen a label may print it despite errors of text. Errors of a code always stand.
import type { Overrule, Page } from "./types.ts";

/** The page with its errors of text as warnings. It still fails if it has another error. */
export function withTextOverruled(page: Page): Page {
  const warnings = page.warnings.map((warning) =>
    warning.overrulable ? { ...warning, severity: "warning" as const } : warning,
  );
  return { ...page, warnings, failed: warnings.some(({ severity }) => severity === "error") };
}

/** Applies that to the chosen pages. */
export function overruling(chosen: Overrule = []): (page: Page) => Page {
  let indexes: Set<number> | undefined;
  return (page) => {
    if (!page.failed) return page;
    if (chosen === "all") return withTextOverruled(page);
    indexes ??= new Set(chosen);
    return indexes.has(page.index) ? withTextOverruled(page) : page;
  };
}
