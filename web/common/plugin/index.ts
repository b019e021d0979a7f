export { PluginClient, type PluginClientOptions, type PrintClient } from "./client.ts";
export { type Detection, detectPlugin } from "./detect.ts";
export { type FeedOptions, feedJob, type JobClient, type LabelSource } from "./feed.ts";
export * from "./protocol.ts";
export { VendorClient, type VendorClientOptions } from "./vendor/client.ts";
export { VENDOR_PRINTER_PREFIX } from "./vendor/printers.ts";
export { allowPageUrl, type Bridge, openAllowPage, openBridge } from "./windows.ts";
