// Turns routes into Fastify handlers: identity, access, input, prices, request keys, the envelope and errors, the same for all.

import { Readable } from "node:stream";
import contentDisposition from "content-disposition";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import {
  type Endpoint,
  type Envelope,
  type FileAnswer,
  fileOutput,
  REQUEST_KEY,
} from "../../../common/api/endpoint.ts";
import { AppError, apiErrors, StatusCode } from "../../../common/api/errors.ts";
import { languageOf } from "../../../common/language.ts";
import { type Database, isDiskFull } from "../db/database.ts";
import { Committed } from "../scope/commit.ts";
import { PublicScope } from "../scope/public.ts";
import type { RootScope } from "../scope/scope.ts";
import { workErrors } from "../work/errors.ts";
import { noteRead } from "../work/slices.ts";
import type { Caller } from "../work/turns.ts";
import { type Outcome, RequestKey } from "../writes/request-key.ts";
import { type Body, bodyLimitOf, withBody } from "./body.ts";
import { bearerToken, readInput, readKey } from "./input.ts";
import { holdsLongList, jsonPieces, recordPieces } from "./long-answers.ts";
import { type ReceivedFile, receiveFile } from "./multipart.ts";
import { type PriceGuard, priceGuards } from "./price-guard.ts";
import { JsonBytes, JsonStream, type Route, type Services } from "./route.ts";

/** Finds whose token this is, or refuses it. */
export type Authenticate = (database: Database, token: string) => Promise<RootScope>;

/** Stands in `request.body` for JSON that has not been read yet. */
const UNREAD_JSON = Symbol("JSON");

const JSON_TYPE = "application/json; charset=utf-8";

function sendJson(reply: FastifyReply, resultInfo: Buffer): FastifyReply {
  const head = Buffer.from(`{"statusCode":${StatusCode.ok},"resultInfo":`);
  return reply.type(JSON_TYPE).send(Buffer.concat([head, resultInfo, Buffer.from("}")]));
}

function sendPieces(reply: FastifyReply, pieces: AsyncIterable<string>): FastifyReply {
  return reply.type(JSON_TYPE).send(Readable.from(pieces, { objectMode: false }));
}

function sendFile(reply: FastifyReply, { bytes, type, name, immutable }: FileAnswer): FastifyReply {
  if (name) reply.header("content-disposition", contentDisposition(name));
  if (immutable) reply.headers({ "cache-control": "private, max-age=31536000, immutable", vary: "authorization" });
  if ("parts" in bytes) {
    reply.header("content-length", bytes.size);
    return reply.type(type).send(Readable.from(bytes.parts, { objectMode: false }));
  }
  return reply.type(type).send(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
}

async function* enveloped({ head, key, batches }: JsonStream, guard: PriceGuard): AsyncGenerator<string> {
  const end = "]}}";
  const resultInfo = guard.answer({ ...head, [key]: [] });
  yield JSON.stringify({ statusCode: StatusCode.ok, resultInfo }).slice(0, -end.length);
  let separator = "";
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    const shown = guard.answer({ [key]: batch }) as Record<string, unknown[]>;
    if (separator) yield separator;
    yield* recordPieces(shown[key] ?? []);
    separator = ",";
  }
  yield end;
}

function refusalFor(error: unknown, request: FastifyRequest): AppError {
  if (error instanceof AppError) return error;
  const { statusCode = 500 } = error as { statusCode?: number };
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

/** Aborted when the connection ends before the answer has been sent. */
function whenCallerLeaves({ raw: response }: FastifyReply): AbortSignal {
  const left = new AbortController();
  const leave = (): void => {
    if (!response.writableEnded) left.abort(workErrors.callerLeft());
  };
  if (response.destroyed) leave();
  else response.once("close", leave);
  return left.signal;
}

export function addRoutes(
  app: FastifyInstance,
  routes: readonly Route[],
  server: Services,
  authenticate: Authenticate,
): void {
  const scopes = new WeakMap<FastifyRequest, RootScope | undefined>();
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", (_request, _body, done) => done(null, UNREAD_JSON));
  // An upload's route reads the body itself, within its own limit.
  app.addContentTypeParser("multipart/form-data", (request, _body, done) => {
    const takesUpload = routes.some((each) => each.uploadLimit && each.endpoint.path === request.routeOptions.url);
    done(takesUpload ? null : apiErrors.unreadable(), undefined);
  });
  app.setErrorHandler((error, request, reply) => {
    // A shutdown closes the database under a request that it has cut off. A caller may also leave as a stream begins.
    const endedStream = (error as { code?: string }).code === "ERR_STREAM_PREMATURE_CLOSE";
    const isCutOff = (server.stopping.aborted || endedStream) && request.socket.destroyed;
    return sendError(isCutOff ? workErrors.callerLeft() : error, request, reply);
  });

  async function authorize(
    { access, alsoNeeds = [] }: Endpoint,
    request: FastifyRequest,
  ): Promise<RootScope | undefined> {
    if (access === "public") return undefined;
    const scope = await authenticate(server.database, bearerToken(request.headers.authorization));
    scope.require(access);
    for (const permission of alsoNeeds) scope.require([permission]);
    return scope;
  }

  async function answer(
    { endpoint, handle }: Route,
    request: FastifyRequest,
    caller: Caller,
    guard: PriceGuard,
    { body, file }: { body?: Body; file?: ReceivedFile },
  ): Promise<Outcome> {
    const language = languageOf(request.headers["accept-language"]);
    const input = readInput(endpoint.input, language, request.query, body?.value);
    const known = scopes.get(request);
    const text = readKey(endpoint, input, request);
    const token = endpoint.endsLogin && bearerToken(request.headers.authorization);
    const key = text
      ? new RequestKey(text, known?.actor.userId, `${endpoint.method} ${endpoint.path}`, [
          file?.fingerprint ?? body?.fingerprint ?? input,
          token,
        ])
      : undefined;

    async function work(): Promise<unknown> {
      const user = known ?? (await authorize(endpoint, request));
      const visitor = new PublicScope(server.database, key);
      const scope = user ? visitor.as(user) : visitor;
      const result = await handle({ input: guard.input(input), scope, language, server, request, caller, file });
      return result instanceof Committed ? result.answer : result;
    }
    return key ? key.once(server.database, work, guard.answer) : { answer: await work(), isReplay: false };
  }

  /** Reads what the request brings, and answers it. */
  async function receive(route: Route, reply: FastifyReply, guard: PriceGuard): Promise<Outcome> {
    const { request } = reply;
    const scope = scopes.get(request);
    const caller = { companyId: scope?.companyId ?? 0, signal: whenCallerLeaves(reply) };
    if (scope && route.uploadLimit) {
      const file = await receiveFile(request.raw, route.uploadLimit(scope));
      return answer(route, request, caller, guard, { file }).finally(() => file.close());
    }
    if (request.body !== UNREAD_JSON) return answer(route, request, caller, guard, {});
    const limit = bodyLimitOf(route.endpoint, scope !== undefined);
    return withBody(request.raw, limit, caller, (body) => answer(route, request, caller, guard, { body }));
  }

  for (const route of routes) {
    const { endpoint } = route;
    const guardFor = priceGuards(endpoint);
    app.route({
      method: endpoint.method,
      url: endpoint.path,
      // Before the body is read, so that only those who may can make the server hold a large one.
      async onRequest(request, reply) {
        reply.header("cache-control", "no-store");
        if (endpoint.method === "GET") reply.raw.once("close", noteRead());
        // The first try may have ended the login, so the key is looked up before the token is.
        if (endpoint.endsLogin && REQUEST_KEY.header.toLowerCase() in request.headers) return;
        scopes.set(request, await authorize(endpoint, request));
      },
      async handler(request, reply) {
        const guard = guardFor(scopes.get(request));
        const outcome = receive(route, reply, guard);
        const ended = outcome.catch(() => {});
        // A shutdown waits for the work, also when its caller has left.
        server.background(() => ended);
        await ended;
        // A request that stalled has had its answer.
        if (reply.sent) return reply;
        const { answer: result, isReplay } = await outcome;
        if (isReplay) reply.header(REQUEST_KEY.replayHeader, "true");
        if (endpoint.output === fileOutput) return sendFile(reply, result as FileAnswer);
        if (result instanceof JsonBytes) return sendJson(reply, guard.json(result.bytes));
        if (result instanceof JsonStream) return sendPieces(reply, enveloped(result, guard));
        const envelope: Envelope = { statusCode: StatusCode.ok, resultInfo: guard.answer(result) };
        return holdsLongList(envelope) ? sendPieces(reply, jsonPieces(envelope)) : envelope;
      },
    });
  }
}
