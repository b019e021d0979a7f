// `tagstock/labels`: the engine in the calling thread.
import { engineOn } from "./engine.ts";
import { localBackend } from "./session.ts";
import type { LabelEngine } from "./types.ts";

export * from "./export.ts";
export * from "./index.ts";
export * from "./settings.ts";

const engine = engineOn(localBackend);
export const openLabel: LabelEngine["openLabel"] = engine.openLabel;
export const openDesigner: LabelEngine["openDesigner"] = engine.openDesigner;
export const parseLabel: LabelEngine["parseLabel"] = engine.parseLabel;
export const saveLabel: LabelEngine["saveLabel"] = engine.saveLabel;
export const labelDefaults: LabelEngine["labelDefaults"] = engine.labelDefaults;
export const inspectFont: LabelEngine["inspectFont"] = engine.inspectFont;
