import { z } from "zod";
import { endpoint, fileOutput, noInput } from "../api/endpoint.ts";
import type { Language } from "../language.ts";

export const health = endpoint({
  method: "GET",
  path: "/api/health",
  summary: "Answers when the server is ready and can reach its database",
  access: "public",
  input: noInput,
  output: z.object({ version: z.string(), database: z.enum(["sqlite", "postgres"]) }),
});

export const httpsInfo = endpoint({
  method: "GET",
  path: "/api/Https",
  summary: "The server's own HTTPS port, and the SHA-256 of its local certificate authority, where it has them",
  access: "public",
  input: noInput,
  output: z.object({ port: z.number().nullable(), fingerprint: z.string().nullable() }),
});

export const httpsAuthority = endpoint({
  method: "GET",
  path: "/api/Https/tagstock-ca.crt",
  summary: "The certificate of the local certificate authority, for a phone to trust",
  access: "public",
  input: noInput,
  output: fileOutput,
});

/** /config.json */
export interface SiteConfig {
  /** Blank: the product's own name, in the user's language. */
  siteName: string;
  /** Of the pages, in a browser whose user has not chosen one. */
  language: Language;
  pluginAddress: string;
  vendorPluginAddresses: string[];
}

/** /ipConfig.json */
export interface ServiceConfig {
  /** Blank: the page's own origin. */
  url: string;
  systemFlag: string;
}
