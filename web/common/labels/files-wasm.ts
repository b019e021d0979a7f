// The wasm module that turns labels into files and printers' bytes. A preview never loads it.
import type * as files from "../generated/files/files.js";
import * as bindings from "../generated/files/files_bg.js";
import { readAsset } from "./assets.ts";

export type FilesWasm = typeof files;

async function instantiate(): Promise<FilesWasm> {
  const bytes = await readAsset(new URL("../generated/files/files_bg.wasm", import.meta.url));
  const { instance } = await WebAssembly.instantiate(bytes, { "./files_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  const start = instance.exports.__wbindgen_start as () => void;
  start();
  return bindings;
}

let loading: Promise<FilesWasm> | undefined;

/** This thread's one instance. A load that failed is tried again on the next call. */
export function loadFilesWasm(): Promise<FilesWasm> {
  loading ??= instantiate().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
