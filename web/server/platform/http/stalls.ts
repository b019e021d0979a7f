// No client may keep the server waiting: not for a request, not for its body, and not by leaving the answer unread.
import type { IncomingMessage, Server } from "node:http";
import type { FastifyInstance, FastifyReply } from "fastify";
import { apiErrors } from "../../../common/api/errors.ts";
import { LIMITS } from "../../../common/limits.ts";
import { sendError } from "./api.ts";

const SECOND = 1000;
/** In milliseconds. Node looks for requests that are overdue this often. */
export const CHECK_INTERVAL = 2 * SECOND;
const DISCARD_TIME = 5 * SECOND;
const DISCARD_PAUSE = 10;

/** The refused bodies that wait to be read on. They share one rate. */
let pausedBodies = 0;

export function limitArrival(server: Server): void {
  server.headersTimeout = LIMITS.stallSeconds * SECOND;
  server.requestTimeout = LIMITS.arrivalSeconds * SECOND;
}

function onSilence(reply: FastifyReply): void {
  const { raw: response, request } = reply;
  const waitsForBody = !request.raw.complete && request.raw.readableLength === 0;
  if (response.headersSent && response.writableLength > 0) {
    response.destroy();
  } else if (waitsForBody && !response.headersSent) {
    response.once("finish", () => request.raw.destroy());
    sendError(apiErrors.stalled({ seconds: LIMITS.stallSeconds }), request, reply.header("connection", "close"));
  } else {
    // It is the server that is busy.
    response.setTimeout(LIMITS.stallSeconds * SECOND);
  }
}

/** After the server itself has been held up, its timers fire before it reads what has arrived meanwhile. */
function onTimeout(reply: FastifyReply): void {
  const { socket } = reply.request.raw;
  const { bytesRead } = socket;
  setImmediate(() => {
    if (socket.bytesRead === bytesRead && !socket.destroyed) onSilence(reply);
  });
}

/**
 * Many clients read the answer only once they have sent everything, and would see a broken connection in its place.
 * So the rest of a refused body is thrown away for a while, slowly enough to cost nothing.
 */
function discardRest(request: IncomingMessage): void {
  const cutOff = setTimeout(() => request.complete || request.socket.destroy(), DISCARD_TIME).unref();
  request.once("end", () => clearTimeout(cutOff));
  request.on("data", () => {
    request.pause();
    pausedBodies += 1;
    setTimeout(() => {
      pausedBodies -= 1;
      request.resume();
    }, DISCARD_PAUSE * pausedBodies).unref();
  });
  // Node would drain, at full speed, a request that nobody has begun to read.
  request.read();
  request.resume();
}

export function endStalledRequests(app: FastifyInstance): void {
  limitArrival(app.server);
  app.addHook("onRequest", async (_request, reply) => {
    reply.raw.setTimeout(LIMITS.stallSeconds * SECOND, () => onTimeout(reply));
  });
  app.addHook("onSend", async ({ raw: request }) => {
    if (!request.complete) discardRest(request);
  });
}
