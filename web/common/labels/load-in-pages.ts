// The engine for Tagstock's pages and their workers. vite-plugin-wasm turns the import of its wasm into a fetch and
// an instantiation.
import type * as engine from "../generated/engine/engine.js";
import { LabelError } from "./errors.ts";

export async function loadEngine(): Promise<typeof engine> {
  try {
    // A static import would hold the worker's entry back until the wasm has come, and early messages would be lost.
    return await import("../generated/engine/engine.js");
  } catch (cause) {
    const error = LabelError.of("loadFailed", "engine_bg.wasm", cause);
    // A thread never repeats an import that failed. In a worker, this error event makes the page start another.
    if (typeof document === "undefined") reportError(error);
    throw error;
  }
}
