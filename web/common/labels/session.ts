// The part of the wrapper that runs in the wasm's own thread. It fetches what the engine asks for.
import type { Batch, Design, Extra, Need, Options, Renderer, View } from "../generated/engine/engine.js";
import { callWasm, LabelError } from "./errors.ts";
import { fontSupplier, wholeSansFont } from "./fonts.ts";
import type { Host } from "./host.ts";
import { rowPacker } from "./rows.ts";
import type { Defaults, Drawing, FontInfo, LabelDocument, LabelSummary, Page, Row } from "./types.ts";
import { loadWasm, type Wasm } from "./wasm.ts";

/** One label, or one designer's changing document. */
export interface Session {
  prepare(document: LabelDocument, options: Options): Promise<LabelSummary>;
  /**
   * Renders packed rows; null is a page without data. It may stop early, to bound memory, but gives at least one page.
   * Without `keepDots` each page's `bits` is empty.
   */
  render(rows: (string | null)[], firstIndex: number, keepDots: boolean): Promise<Page[]>;
  draw(
    document: LabelDocument,
    options: Options,
    view: View,
    row: Row | undefined,
    columnOrder?: readonly string[],
  ): Promise<Drawing>;
  close(): Promise<void>;
}

export interface Backend {
  session(host: Host): Promise<Session>;
  read(text: string): Promise<LabelDocument>;
  write(document: LabelDocument, asJson: boolean): Promise<string>;
  defaults(): Promise<Defaults>;
  inspectFont(data: Uint8Array): Promise<FontInfo>;
}

const NO_DOTS = new Uint8Array(0);
const LONGEST_TEXT = 100_000;
const MAX_MARKUP_PIECES = 20;
const PICTURE_PROPERTIES = ["background", "border"];

/** JSON writes half a surrogate pair as an escape that the engine refuses, so it becomes U+FFFD. */
const toJson = (value: unknown, replacer?: (key: string, value: unknown) => unknown): string =>
  JSON.stringify(value, replacer).replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (match) =>
    match.length === 2 ? match : "\ufffd",
  );

/** Leaves out what changes no dot: kept properties that raise no warning, and text far beyond what can be drawn. */
function forDrawing(this: { kind?: string; elements?: unknown[] }, key: string, value: unknown): unknown {
  if (key === "extra" && Array.isArray(value)) {
    const unreadable = value.filter((kept?: Extra) => kept?.form === "unreadable");
    // Markup may stand where content should, or hold the elements of a label that has none.
    const isBlank = this.elements?.length === 0;
    const markup = value.filter((kept?: Extra) => kept?.form === "xml" && (isBlank || kept.name === "content"));
    return [...unreadable, ...markup.slice(0, MAX_MARKUP_PIECES)];
  }
  if (typeof value !== "string" || value.length <= LONGEST_TEXT) return value;
  const isPicture =
    key === "content" ? this.kind === "image" || this.kind === "logo" : PICTURE_PROPERTIES.includes(key);
  return isPicture ? value : value.slice(0, LONGEST_TEXT);
}

/** The instance's memory. A view of it is good only until the next call into the engine. */
function wasmBytes(wasm: Wasm): Uint8Array<ArrayBuffer> {
  return new Uint8Array(wasm.linearMemory().buffer);
}

function openSession(wasm: Wasm, host: Host): Session {
  let open: Renderer | undefined = new wasm.Renderer();
  const call = <T>(action: (renderer: Renderer) => T): T => {
    const renderer = open;
    if (!renderer) throw LabelError.of("closed");
    return callWasm(() => action(renderer));
  };

  async function supply(need: Need, supplyFont: (id: string) => Promise<void>): Promise<void> {
    if (need.need === "font") return supplyFont(need.id);
    if (need.need === "picture") {
      const file = await host.picture(need.name).catch((error: unknown) => {
        if (error instanceof LabelError) throw error;
        return undefined;
      });
      if (typeof file === "string") return call((renderer) => renderer.addEmbeddedPicture(need.name, file));
      return call((renderer) => renderer.addPicture(need.name, file));
    }
    const { key, width, height, stretch } = need;
    const source = call((renderer) => renderer.svgSource(key));
    const { renderSvg } = await import("./svg.ts");
    const pixels = await renderSvg(source, width, height, stretch, () => wholeSansFont(wasm)).catch((error: Error) => {
      // If the SVG module did not load, the job stops. Any other failure is a warning about this picture.
      if (error instanceof LabelError) throw error;
      return error;
    });
    if (pixels instanceof Error) {
      return call((renderer) => renderer.refuseSvg(key, width, height, stretch, pixels.message));
    }
    call((renderer) =>
      renderer.addSvg(key, width, height, stretch, pixels.width, pixels.height, pixels.rgba, pixels.work),
    );
  }

  /** The summary of the document that the renderer now holds. */
  let current: LabelSummary | undefined;
  function prepare(document: string, options: Options): LabelSummary {
    const summary: LabelSummary = JSON.parse(call((renderer) => renderer.prepare(document, toJson(options))));
    current = summary;
    return summary;
  }

  return {
    prepare: async (document, options) => prepare(toJson(document, forDrawing), options),

    async render(rows, firstIndex, keepDots) {
      const packed = rows[0] === null ? undefined : rows.join("");
      const supplyFont = fontSupplier(wasm, host);
      for (;;) {
        const batch: Batch = JSON.parse(call((renderer) => renderer.render(packed, rows.length, firstIndex, keepDots)));
        const memory = wasmBytes(wasm);
        let at = batch.address;
        const take = (length: number): Uint8Array => {
          at += length;
          return keepDots ? memory.slice(at - length, at) : NO_DOTS;
        };
        const pages = batch.pages.map(([width, height, copies, twice, warnings], offset) => {
          const length = Math.ceil(width / 8) * height;
          const failed = warnings.some(({ severity }) => severity === "error");
          const page: Page = {
            index: firstIndex + offset,
            width,
            height,
            bits: take(length),
            warnings,
            failed,
            copies,
          };
          if (twice) page.withoutMirror = take(length);
          return page;
        });
        if (pages.length > 0 || !batch.need) return pages;
        await supply(batch.need, supplyFont);
      }
    },

    async draw(document, options, view, row, columnOrder) {
      const json = toJson(document, forDrawing);
      const supplyFont = fontSupplier(wasm, host);
      let summary = prepare(json, options);
      for (;;) {
        // Another draw may have run while this one waited.
        if (summary !== current) summary = prepare(json, options);
        const packed = row && rowPacker(summary, columnOrder)(row);
        const design: Design = JSON.parse(call((renderer) => renderer.draw(packed, toJson(view))));
        if ("need" in design) {
          await supply(design, supplyFont);
          continue;
        }
        const { layout, width, height, address } = design;
        if (view.kind === "none") return layout;
        const rgba = new Uint8ClampedArray(wasmBytes(wasm).buffer.slice(address, address + width * height * 4));
        return { ...layout, picture: { width, height, rgba } };
      }
    },

    async close() {
      open?.free();
      open = undefined;
    },
  };
}

async function withWasm<T>(call: (wasm: Wasm) => T): Promise<T> {
  const wasm = await loadWasm();
  return callWasm(() => call(wasm));
}

/** The engine in this thread. */
export const localBackend: Backend = {
  session: (host) => withWasm((wasm) => openSession(wasm, host)),
  read: (text) => withWasm((wasm) => JSON.parse(wasm.readTemplate(text))),
  write: (document, asJson) => withWasm((wasm) => wasm.writeTemplate(toJson(document), asJson)),
  defaults: () => withWasm((wasm) => JSON.parse(wasm.defaults())),
  inspectFont: (data) => withWasm((wasm) => JSON.parse(wasm.inspectFont(data))),
};
