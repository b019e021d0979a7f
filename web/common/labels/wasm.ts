import * as engine from "../generated/engine/engine.js";
import { readAsset } from "./assets.ts";

export type Wasm = typeof engine;

let loading: Promise<Wasm> | undefined;
let memory: WebAssembly.Memory | undefined;

async function load(): Promise<Wasm> {
  const bytes = await readAsset(new URL("../generated/engine/engine_bg.wasm", import.meta.url));
  ({ memory } = await engine.default({ module_or_path: bytes }));
  return engine;
}

/** This thread's one instance of the engine. A load that failed is tried again on the next call. */
export function loadWasm(): Promise<Wasm> {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** The instance's memory. A view of it is good only until the next call into the engine. */
export function wasmBytes(): Uint8Array<ArrayBuffer> {
  return new Uint8Array(memory?.buffer ?? new ArrayBuffer(0));
}
