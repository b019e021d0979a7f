// SVG pictures, drawn by a wasm module that loads only when a label has one.
// It is fetched rather than imported, because an instance is thrown away when a picture makes it trap or grow.
import { readAsset } from "./assets.ts";

interface SvgModule {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  draw(svgLength: number, width: number, height: number, stretch: boolean): number;
}

export interface SvgPixels {
  width: number;
  height: number;
  /** Alpha is not premultiplied. */
  rgba: Uint8Array;
  /** What it took, in the units of a page's budget. */
  work: number;
}

const NEEDS_FONT = -1;
const MALFORMED = -2;
const TOO_COMPLEX = -3;

/** An instance never gives memory back, so one that has grown beyond this is not used again. */
const KEPT_BYTES = 48 << 20;

let compiled: WebAssembly.Module | undefined;
/** The last instance, if it drew its picture without a trap. */
let spare: SvgModule | undefined;

async function instantiate(): Promise<SvgModule> {
  compiled ??= await WebAssembly.compile(await readAsset(new URL("../generated/svg/svg_bg.wasm", import.meta.url)));
  // Only numbers cross the boundary, so the glue that wasm-bindgen imports has nothing to do.
  const imports: WebAssembly.Imports = {};
  for (const { module, name } of WebAssembly.Module.imports(compiled)) {
    imports[module] = { ...imports[module], [name]: () => {} };
  }
  return (await WebAssembly.instantiate(compiled, imports)).exports as unknown as SvgModule;
}

/**
 * Draws the SVG to fit `width` by `height`, or with `stretch` to fill it. Files and addresses that it
 * refers to are left out, and any text is set in the font of `loadFont`.
 * Throws on what is malformed or would take too long.
 */
export async function renderSvg(
  svg: Uint8Array,
  width: number,
  height: number,
  stretch: boolean,
  loadFont: () => Promise<Uint8Array>,
): Promise<SvgPixels> {
  const kept = spare;
  spare = undefined;
  const module = kept ?? (await instantiate());
  const draw = (font: Uint8Array): number => {
    try {
      const address = module.buffer(svg.length + font.length);
      const input = new Uint8Array(module.memory.buffer, address);
      input.set(svg);
      input.set(font, svg.length);
      return module.draw(svg.length, width, height, stretch);
    } catch {
      // It ran out of memory or stack.
      return TOO_COMPLEX;
    }
  };
  let length = draw(new Uint8Array());
  if (length === NEEDS_FONT) length = draw(await loadFont());
  if (length === MALFORMED) throw new Error("the SVG is not well formed");
  if (length < 0) throw new Error("the SVG is too complex to draw: save it as PNG");
  const result = new Uint8Array(module.memory.buffer, module.buffer(length), length).slice();
  const header = new DataView(result.buffer);
  if (module.memory.buffer.byteLength <= KEPT_BYTES) spare = module;
  return {
    width: header.getUint32(0, true),
    height: header.getUint32(4, true),
    work: header.getUint32(8, true),
    rgba: result.subarray(12),
  };
}
