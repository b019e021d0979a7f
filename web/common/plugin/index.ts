export { PluginClient, type PluginClientOptions } from "./client.ts";
export { type Detection, detectPlugin } from "./detect.ts";
export { type FeedOptions, feedJob, type JobClient, type LabelSource } from "./feed.ts";
export * from "./protocol.ts";
export { allowPageUrl, type Bridge, openAllowPage, openBridge } from "./windows.ts";
