// Serves the built pages and the two files that configure them.
import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { apiErrors } from "../../../common/api/errors.ts";
import type { ServiceConfig, SiteConfig } from "../../../common/site/api.ts";
import { distDir } from "../paths.ts";
import type { Settings } from "../settings/index.ts";
import { sendError } from "./api.ts";

function securityPolicy({ pluginAddress, vendorPluginAddresses }: Settings): string {
  return [
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "style-src 'self'",
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' blob: data:",
    `connect-src 'self' blob: data: ${[pluginAddress, ...vendorPluginAddresses].join(" ")}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export async function servePages(app: FastifyInstance, settings: Settings): Promise<void> {
  const headers = {
    "content-security-policy": securityPolicy(settings),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
  };
  app.addHook("onRequest", async (_, reply) => void reply.headers(headers));

  const { siteName, language, pluginAddress, vendorPluginAddresses } = settings;
  const siteConfig: SiteConfig = { siteName, language, pluginAddress, vendorPluginAddresses };
  app.get("/config.json", async () => siteConfig);
  app.get("/ipConfig.json", async (): Promise<ServiceConfig> => ({ url: "", systemFlag: "tagstock" }));

  await app.register(fastifyStatic, {
    root: join(distDir, "app"),
    preCompressed: true,
    cacheControl: false,
    dotfiles: "ignore",
    // The files under static/ have their content's hash in their names.
    setHeaders(response, path) {
      response.setHeader(
        "cache-control",
        /[\\/]static[\\/][^\\/]+$/.test(path) ? "public, max-age=31536000, immutable" : "no-cache",
      );
      response.setHeader("vary", "accept-encoding");
    },
  });
  app.setNotFoundHandler((request, reply) =>
    /^(GET|HEAD)$/.test(request.method) && !/^\/(api|static)\//i.test(request.url)
      ? reply.sendFile("index.html")
      : sendError(apiErrors.noRoute(), request, reply),
  );
}
