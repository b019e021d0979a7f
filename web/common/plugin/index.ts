export { PluginClient } from "./client.ts";
export { type Detection, detectPlugin } from "./detect.ts";
export { feedJob } from "./feed.ts";
export * from "./protocol.ts";
export { type Bridge, openAllowPage, openBridge } from "./windows.ts";
