/** The two ways to the plugin: straight over HTTP, or through the plugin's own page when the browser refuses that. */

export interface ChannelAnswer {
  status: number;
  body: ArrayBuffer;
}

/** Posts `body` to `path`. It rejects only when no answer came. */
export type Channel = (path: string, body: Uint8Array<ArrayBuffer>, signal: AbortSignal) => Promise<ChannelAnswer>;

/** `origin` is for Node, where no browser names the calling site. */
export function httpChannel(address: string, origin?: string): Channel {
  return async (path, body, signal) => {
    // No content type, so the browser needs no preflight for each chunk.
    const response = await fetch(address + path, { method: "POST", body, signal, headers: origin ? { origin } : {} });
    return { status: response.status, body: await response.arrayBuffer() };
  };
}

type BridgeAnswer = { id: number } & (ChannelAnswer | { error: string });

/** `port` comes from `openBridge`, and may have been transferred to a worker. One channel to a port. */
export function bridgeChannel(port: MessagePort): Channel {
  const waiting = new Map<number, (answer: BridgeAnswer) => void>();
  let lastId = 0;
  port.onmessage = (event: MessageEvent<BridgeAnswer>) => waiting.get(event.data.id)?.(event.data);
  return (path, body, signal) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const id = ++lastId;
      const abort = (): void => {
        waiting.delete(id);
        reject(signal.reason);
      };
      signal.addEventListener("abort", abort, { once: true });
      waiting.set(id, (answer) => {
        waiting.delete(id);
        signal.removeEventListener("abort", abort);
        if ("error" in answer) reject(new Error(answer.error));
        else resolve(answer);
      });
      port.postMessage({ id, path, body }, [body.buffer]);
    });
}
