// What the engine's benchmark runs in the browser. Times are microseconds a label.
import { tuned, usual } from "./canvas-peer.mjs";
import { canvasPhoto, makePhoto, PHOTO_TEMPLATE } from "./photos.mjs";

/** @typedef {import("../../../web/common/labels/types.ts").Label} Label */
/** @typedef {import("../../../web/common/labels/types.ts").Row} Row */

/** @type {WebAssembly.Memory[]} */
const memories = [];
const { instantiate } = WebAssembly;
// The library does not expose its wasm memory, so each instance is recorded as it is made.
Object.assign(WebAssembly, {
  instantiateStreaming: undefined,
  /** @param {BufferSource} source @param {WebAssembly.Imports} imports */
  async instantiate(source, imports) {
    const result = await instantiate(source, imports);
    memories.push(/** @type {WebAssembly.Memory} */ ((result.instance ?? result).exports.memory));
    return result;
  },
});

/** @type {import("../../../web/common/labels/types.ts").LabelEngine} */
const { openLabel } = await import(new URL("/dist/labels/browser.js", location.href).href);

/** @param {number} count @param {() => unknown} work */
async function time(count, work) {
  const start = performance.now();
  await work();
  return ((performance.now() - start) * 1000) / count;
}

/** @param {Label} label @param {Iterable<Row>} rows @param {number} expected */
async function renderAll(label, rows, expected) {
  let sound = 0;
  for await (const page of label.render(rows)) if (page.bits.length === 12000 && page.warnings.length === 0) sound++;
  if (sound !== expected) throw new Error(`Only ${sound} of ${expected} labels came without a warning.`);
}

/** @param {string} csv */
function parse(csv) {
  const [header = [], ...cells] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const rows = cells.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at] ?? ""])));
  return { rows, cells: /** @type {import("./canvas-peer.mjs").Cells[]} */ (cells) };
}

/** One round, with a newly opened label and rows that it has not seen. @param {string} template @param {string} csv */
export async function reference(template, csv) {
  const { rows, cells } = parse(csv);
  const label = await openLabel(template, { dpi: 203 });
  const raster = new Uint8Array(12000);
  const times = {
    usual: await time(60, () => cells.slice(0, 60).map(usual)),
    tuned: await time(400, () => cells.slice(0, 400).map(tuned)),
    engine: await time(rows.length, () => renderAll(label, rows, rows.length)),
    checked: await time(rows.length, () => label.preflight(rows)),
    floor: await time(rows.length, () => rows.reduce((last) => last.slice(), raster)),
  };
  label.close();
  return times;
}

/** @param {number} round */
export async function photographs(round) {
  const photos = await Promise.all(Array.from({ length: 40 }, (_, at) => makePhoto(round * 40 + at)));
  const files = await Promise.all(photos.map(async (photo) => new Uint8Array(await photo.arrayBuffer())));
  const rows = photos.map((_, at) => ({ photo: `${at}.jpg`, code: `ZC2026-${1000000 + round * 40 + at}` }));
  const label = await openLabel(PHOTO_TEMPLATE, { loadImage: async (name) => files[Number.parseInt(name, 10)] });
  const times = {
    canvas: await time(rows.length, async () => {
      for (const [at, photo] of photos.entries()) await canvasPhoto(photo, rows[at]?.code ?? "");
    }),
    engine: await time(rows.length, () => renderAll(label, rows, rows.length)),
  };
  label.close();
  return times;
}

/**
 * The bytes of wasm memory and live JavaScript heap as a batch reaches each of `marks`.
 * @param {string} template @param {string} csv @param {number[]} marks
 */
export async function memory(template, csv, marks) {
  const { rows } = parse(csv);
  const { gc, performance } = /** @type {{ gc(): void, performance: { memory: { usedJSHeapSize: number } } }} */ (
    /** @type {unknown} */ (globalThis)
  );
  const count = Math.max(...marks);
  /** @type {{ wasm: number, heap: number }[]} */
  const samples = [];
  function* batch() {
    for (let at = 1; at <= count; at++) {
      const row = rows[at % rows.length];
      yield { ...row, 资产编码: `ZC2026-${String(at).padStart(7, "0")}`, 资产名称: `${row?.计量单位}${at}` };
      if (!marks.includes(at)) continue;
      // Buffers are freed by the collection after the one that finds them.
      gc();
      gc();
      const wasm = memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
      samples.push({ wasm, heap: performance.memory.usedJSHeapSize });
    }
  }
  await renderAll(await openLabel(template), batch(), count);
  return samples;
}
