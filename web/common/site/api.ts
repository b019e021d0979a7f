import { z } from "zod";
import { endpoint, noInput } from "../api/endpoint.ts";

export const health = endpoint({
  method: "GET",
  path: "/api/health",
  summary: "Answers when the server is ready and can reach its database",
  access: "public",
  input: noInput,
  output: z.object({ version: z.string(), database: z.enum(["sqlite", "postgres"]) }),
});

/** /config.json */
export interface SiteConfig {
  /** Blank: the product's own name, in the user's language. */
  siteName: string;
  pluginAddress: string;
  vendorPluginAddresses: string[];
}

/** /ipConfig.json */
export interface ServiceConfig {
  /** Blank: the page's own origin. */
  url: string;
  systemFlag: string;
}
