import { onTestFinished } from "vitest";

/** A server that is closed when the test ends. */
export async function opened(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}
