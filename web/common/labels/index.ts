// The types and the helpers that need no wasm. The engine itself is in node.ts, browser.ts and worker-client.ts.
export { embedPicture, readEmbeddedData, withEmbeddedRows } from "./embedded.ts";
export { describeError, LabelError, type LabelErrorCode } from "./errors.ts";
export { describeFix } from "./fixes.ts";
export { pageToPicture, printsOf } from "./pages.ts";
export { newTemplateId } from "./template-file.ts";
export * from "./types.ts";
export { describeWarning } from "./warnings.ts";

/** The bundled families that a user can choose, by the `fontName` to store. The vendor's app knows these names too. */
export const FONT_FAMILIES = [
  { fontName: "黑体", family: "Noto Sans SC", zh: "黑体", en: "Sans" },
  { fontName: "宋体", family: "Noto Serif SC", zh: "宋体", en: "Serif" },
  { fontName: "JetBrains Mono", family: "JetBrains Mono", zh: "等宽", en: "Monospace" },
] as const;
