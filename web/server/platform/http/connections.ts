import type { Server } from "node:http";
import type { Socket } from "node:net";
import { LIMITS } from "../../../common/limits.ts";

/** In milliseconds: how long a shutdown waits for requests and work. The rest of its time is for closing the database. */
export const graceTime = (): number => LIMITS.shutdownSeconds * 700;

/** Under HTTPS a request has another socket object than its connection, but the same far end. */
const farEnd = ({ remoteAddress, remotePort }: Socket): string => `${remoteAddress} ${remotePort}`;

/**
 * Once `stopping` fires, ends each connection as soon as no request is under way on it. Node's own `close` would wait
 * for those that a browser opened ahead and never used, and for the keep-alive time of those that were busy.
 * Requests that are still under way after the grace time are cut off.
 */
export function endConnectionsOn(stopping: AbortSignal, server: Server): void {
  const open = new Map<string, { socket: Socket; requests: number }>();
  server.on("connection", (socket) => {
    const key = farEnd(socket);
    open.set(key, { socket, requests: 0 });
    socket.once("close", () => {
      if (open.get(key)?.socket === socket) open.delete(key);
    });
    if (stopping.aborted) socket.destroy();
  });
  server.prependListener("request", ({ socket }, response) => {
    const connection = open.get(farEnd(socket));
    if (!connection) return;
    connection.requests++;
    response.once("close", () => {
      connection.requests--;
      if (connection.requests === 0 && stopping.aborted) socket.destroySoon();
    });
  });
  stopping.addEventListener("abort", () => {
    for (const { socket, requests } of open.values()) if (requests === 0) socket.destroy();
    setTimeout(() => {
      for (const { socket } of open.values()) socket.destroy();
    }, graceTime()).unref();
  });
}
