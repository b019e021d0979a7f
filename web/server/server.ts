import { randomUUID } from "node:crypto";
import type { AddressInfo } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import Fastify from "fastify";
import { MINUTE } from "../common/calendar.ts";
import { authenticate } from "./authenticate.ts";
import { FEATURES, ROUTES } from "./features.ts";
import { openDatabase } from "./open-database.ts";
import { announceServer } from "./platform/backup/in-use.ts";
import { addRoutes, sendError } from "./platform/http/api.ts";
import { endConnectionsOn, graceTime } from "./platform/http/connections.ts";
import { describeApi } from "./platform/http/openapi.ts";
import { servePages } from "./platform/http/pages.ts";
import type { Services } from "./platform/http/route.ts";
import { CHECK_INTERVAL, endStalledRequests } from "./platform/http/stalls.ts";
import { listenHttps, wantsHttps } from "./platform/https/listen.ts";
import type { Settings } from "./platform/settings/index.ts";
import { dropExpiredKeys } from "./platform/writes/request-key.ts";

export interface RunningServer extends Services {
  readonly port: number;
  /** Resolves once no request and no background work is under way. */
  whenIdle(): Promise<void>;
  /** Gives the requests and the work under way some seconds to finish, then closes the database. */
  close(): Promise<void>;
}

export async function startServer(
  settings: Settings,
  say: Services["say"] = console.log,
  upkeepInterval = MINUTE,
): Promise<RunningServer> {
  const database = await openDatabase(settings);
  const signOff = await announceServer(database);
  const app = Fastify({
    // A request is logged by its path alone: queries and headers hold tokens and people's data.
    logger: {
      level: settings.logLevel,
      serializers: { req: ({ method, url, ip }) => ({ method, url: url.split("?")[0], remoteAddress: ip }) },
    },
    genReqId: () => randomUUID().slice(0, 13),
    trustProxy: (_address: string, hop: number) => settings.trustProxy && hop === 0,
    routerOptions: { caseSensitive: false, ignoreTrailingSlash: true },
    frameworkErrors: sendError,
    http: { connectionsCheckingInterval: CHECK_INTERVAL },
  });
  const stop = new AbortController();
  endConnectionsOn(stop.signal, app.server);
  endStalledRequests(app);
  const running = new Set<Promise<unknown>>();
  let isCutOff = false;
  const services: Services = {
    settings,
    database,
    say,
    log: app.log,
    stopping: stop.signal,
    background(work) {
      const done = work()
        .catch((error: unknown) => isCutOff || app.log.error({ err: error }, "background work failed"))
        .finally(() => running.delete(done));
      running.add(done);
    },
  };
  const upkeep = (): void => {
    services.background(() => dropExpiredKeys(database));
    for (const feature of FEATURES) services.background(async () => feature.upkeep?.(services));
  };
  const timer = setInterval(upkeep, upkeepInterval);
  let closeHttps: (() => Promise<void>) | undefined;

  async function whenIdle(): Promise<void> {
    while (running.size > 0) await Promise.all(running);
  }

  async function finishWork(): Promise<void> {
    await Promise.all([closeHttps?.(), app.close()]);
    await whenIdle();
  }

  async function close(): Promise<void> {
    clearInterval(timer);
    stop.abort();
    await Promise.race([finishWork(), delay(graceTime(), undefined, { ref: false })]);
    // What is still running now fails. Each of its transactions is whole or nothing, as after a crash.
    isCutOff = true;
    await signOff();
    await database.close();
  }

  try {
    addRoutes(app, ROUTES, services, authenticate);
    let description: object | undefined;
    app.get("/api/openapi.json", async () => (description ??= describeApi(ROUTES.map(({ endpoint }) => endpoint))));
    await servePages(app, settings);
    await app.listen({ port: settings.port, host: settings.host });
    if (wantsHttps(settings)) closeHttps = await listenHttps(app, services);
  } catch (error) {
    await close();
    throw error;
  }
  upkeep();
  return { ...services, port: (app.server.address() as AddressInfo).port, whenIdle, close };
}
