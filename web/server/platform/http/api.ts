// Turns routes into Fastify handlers: identity, access, input, the envelope and errors, the same for all.
import { Readable } from "node:stream";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { type Envelope, type FileAnswer, fileOutput } from "../../../common/api/endpoint.ts";
import { AppError, apiErrors, StatusCode } from "../../../common/api/errors.ts";
import { languageOf } from "../../../common/language.ts";
import { type Database, isDiskFull } from "../db/database.ts";
import type { RootScope } from "../scope/scope.ts";
import { bearerToken, readInput } from "./input.ts";
import { JsonStream, type Route, type Services } from "./route.ts";

/** Finds whose token this is, or refuses it. */
export type Authenticate = (database: Database, token: string) => Promise<RootScope>;

function sendFile(reply: FastifyReply, { bytes, type, name, immutable }: FileAnswer): FastifyReply {
  if (name) {
    const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
    reply.header("content-disposition", `attachment; filename*=UTF-8''${encoded}`);
  }
  if (immutable) reply.headers({ "cache-control": "private, max-age=31536000, immutable", vary: "authorization" });
  return reply.type(type).send(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
}

async function* enveloped({ pieces }: JsonStream): AsyncGenerator<string> {
  yield `{"statusCode":${StatusCode.ok},"resultInfo":`;
  yield* pieces;
  yield "}";
}

function refusalFor(error: unknown, request: FastifyRequest): AppError {
  if (error instanceof AppError) return error;
  const { statusCode = 500 } = error as { statusCode?: number };
  if (statusCode === 413) return apiErrors.tooLarge();
  if (statusCode < 500) return apiErrors.unreadable();
  request.log.error({ err: error, route: request.routeOptions.url }, "request failed");
  return isDiskFull(error) ? apiErrors.diskFull() : apiErrors.internal({ id: request.id });
}

export function sendError(error: unknown, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const refusal = refusalFor(error, request);
  return reply.status(refusal.kind.http ?? 400).send({
    statusCode: refusal.kind.statusCode ?? StatusCode.invalid,
    resultInfo: refusal.details,
    error: refusal.code,
    message: refusal.text(languageOf(request.headers["accept-language"])),
  } satisfies Envelope);
}

export function addRoutes(
  app: FastifyInstance,
  routes: readonly Route[],
  server: Services,
  authenticate: Authenticate,
): void {
  const scopes = new WeakMap<FastifyRequest, RootScope>();
  const parseJson = app.getDefaultJsonParser("remove", "remove");
  // Many clients name JSON also when they send no body.
  app.addContentTypeParser("application/json", { parseAs: "string" }, (request, body, done) =>
    body === "" ? done(null, undefined) : parseJson(request, body as string, done),
  );
  app.setErrorHandler(sendError);

  for (const { endpoint, handle } of routes) {
    app.route({
      method: endpoint.method,
      url: endpoint.path,
      bodyLimit: endpoint.bodyLimit,
      // Before the body is read, so that only those who may can make the server hold a large one.
      async onRequest(request, reply) {
        reply.header("cache-control", "no-store");
        if (endpoint.access === "public") return;
        const scope = await authenticate(server.database, bearerToken(request.headers.authorization));
        scope.require(endpoint.access);
        scopes.set(request, scope);
      },
      async handler(request, reply) {
        const language = languageOf(request.headers["accept-language"]);
        const input = readInput(endpoint.input, request, language);
        const result = await handle({ input, scope: scopes.get(request), language, server, request });
        if (endpoint.output === fileOutput) return sendFile(reply, result as FileAnswer);
        if (result instanceof JsonStream) {
          return reply
            .type("application/json; charset=utf-8")
            .send(Readable.from(enveloped(result), { objectMode: false }));
        }
        return { statusCode: StatusCode.ok, resultInfo: result } satisfies Envelope;
      },
    });
  }
}
