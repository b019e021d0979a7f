// Gives this thread's engine the fonts that it asks for. An id such as `sans.12` names a slice of a bundled face.
import { FONT_FILES } from "../generated/font-files.ts";
import { readAsset } from "./assets.ts";
import { callWasm, LabelError } from "./errors.ts";
import type { Host } from "./host.ts";
import type { Wasm } from "./wasm.ts";

/** A page is laid out anew after each file. If that is slow, it gets all slices of a face together. */
const MAX_LAYOUT_MS = 150;
/** The layouts before a page's first files are not counted, since a new engine is slow at first. */
const UNTIMED_FILES = 4;

/** By id: what is in the engine, or on its way. */
const loads = new Map<string, Promise<void>>();

async function readBundled(id: string): Promise<Uint8Array> {
  const address = FONT_FILES[id];
  if (!address) throw LabelError.of("loadFailed", id);
  return readAsset(address());
}

function load(wasm: Wasm, id: string, read: (id: string) => Promise<Uint8Array>): Promise<void> {
  const known = loads.get(id);
  if (known) return known;
  const loading = read(id).then((bytes) => callWasm(() => wasm.addFont(id, bytes)));
  loading.catch(() => loads.delete(id));
  loads.set(id, loading);
  return loading;
}

async function loadWholeFace(wasm: Wasm, face: string): Promise<void> {
  await load(wasm, face, readBundled);
  const slices = Object.keys(FONT_FILES).filter((id) => id.startsWith(`${face}.`));
  await Promise.all(slices.map((id) => load(wasm, id, readBundled)));
}

/** The first files of the two faces that nearly every template uses, before a page asks for them one by one. */
export async function loadUsualFonts(wasm: Wasm): Promise<void> {
  await Promise.all(["sans", "sans-bold"].map((id) => load(wasm, id, readBundled)));
}

/** Answers the requests of one page. */
export function fontSupplier(wasm: Wasm, host: Host): (id: string) => Promise<void> {
  let files = 0;
  let layoutMs = 0;
  let resumedAt = performance.now();
  return async (id) => {
    files++;
    if (files > UNTIMED_FILES) layoutMs += performance.now() - resumedAt;
    const [face = id] = id.split(".");
    if (id.startsWith("host")) await load(wasm, id, () => host.font(id));
    else if (layoutMs > MAX_LAYOUT_MS) await loadWholeFace(wasm, face);
    else await load(wasm, id, readBundled);
    resumedAt = performance.now();
  };
}

/** The font for the text in an SVG, whose module knows nothing of slices. */
export async function wholeSansFont(wasm: Wasm): Promise<Uint8Array> {
  await loadWholeFace(wasm, "sans");
  return callWasm(() => wasm.fontFile("sans"));
}
