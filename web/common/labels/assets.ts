import { LabelError } from "./errors.ts";

/** Reads a file that ships with the engine: from disk in Node, over the network in a browser. */
export async function readAsset(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  try {
    // Not an import, which a bundler for browsers would try to resolve.
    if (url.protocol === "file:") return await process.getBuiltinModule("node:fs/promises").readFile(url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("the server sent a page");
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw LabelError.of("loadFailed", url.pathname.replace(/.*\//, ""), cause);
  }
}
