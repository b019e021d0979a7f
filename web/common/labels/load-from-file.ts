// The engine for the library, the command and the server, which cannot count on a bundler that imports wasm.
// This does by hand what the generated engine.js leaves to one.
import type * as engine from "../generated/engine/engine.js";
import * as bindings from "../generated/engine/engine_bg.js";
import { readAsset } from "./assets.ts";

export async function loadEngine(): Promise<typeof engine> {
  const bytes = await readAsset(new URL("../generated/engine/engine_bg.wasm", import.meta.url));
  const { instance } = await WebAssembly.instantiate(bytes, { "./engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  const start = instance.exports.__wbindgen_start as () => void;
  start();
  return bindings;
}
