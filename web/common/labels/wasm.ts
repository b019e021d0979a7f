// package.json resolves `#load-engine`: to load-in-pages.ts for Tagstock's own pages, else to load-from-file.ts.
import { loadEngine } from "#load-engine";
import type * as engine from "../generated/engine/engine.js";

export type Wasm = typeof engine;

let loading: Promise<Wasm> | undefined;

/** This thread's one instance of the engine. A load that failed is tried again on the next call. */
export function loadWasm(): Promise<Wasm> {
  loading ??= loadEngine().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
