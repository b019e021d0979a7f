// `tagstock/labels` in Node. Only the reading of files differs, and assets.ts sees to that.
export * from "./browser.ts";
