// The engine beside Canvas 2D in one Chromium, on one thread. npm run bench -- engine [--rounds N] [--only PART]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { madeUpCsv } from "../lib/made-up.mjs";
import { root } from "../lib/paths.mjs";
import { which } from "../lib/shell.mjs";
import { ensureTools } from "../lib/test-tools.mjs";
import { inBrowser } from "./engine/browser.mjs";
import { timeGlabels } from "./engine/glabels.mjs";

// These two guard what is reached. docs/benchmarks.md says what stands between them and the goals of 70 and 5.
const MIN_RATIO = 35;
const MIN_PHOTO_RATIO = 1.5;
const MAX_GROWTH = 1 << 20;
const MAX_WASM_BYTES = 1e6;
const MARKS = [20_000, 200_000];

const { values } = parseArgs({ options: { rounds: { type: "string", default: "9" }, only: { type: "string" } } });
const template = readFileSync(join(root, "tests/fixtures/reference.wdfx"), "utf8");
/** @param {string} part */
const wanted = (part) => (values.only ?? part) === part;
/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? Number.NaN;
/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
/** @param {string} name @param {number} micros @param {number} base */
const line = (name, micros, base) =>
  console.log(`| ${name} | ${micros.toFixed(1)} | ${Math.round(1e6 / micros)} | ${(base / micros).toFixed(2)} |`);
/** @param {string} title @param {string} base */
const head = (title, base) =>
  console.log(`\n| ${title} | µs a label | Labels a second | × ${base} |\n| --- | --: | --: | --: |`);

/** @param {boolean} met @param {string} target */
function check(met, target) {
  if (met) return;
  console.error(`Missed: ${target}.`);
  process.exitCode = 1;
}

/**
 * The sides take turns in short rounds, so that a busy machine slows both. The first round only warms up.
 * @template {Record<string, number>} Times @param {(round: number) => Promise<Times>} measure
 */
async function rounds(measure) {
  /** @type {Times[]} */
  const all = [];
  for (let round = 0; round <= Number(values.rounds); round++) all.push(await measure(round));
  return (/** @type {(times: Times) => number} */ pick) => median(all.slice(1).map(pick));
}

await inBrowser("scripts/bench/engine/page.mjs", async (call, version) => {
  console.log(`## Engine\n\nChromium ${version}; medians of ${values.rounds} rounds.`);
  if (wanted("reference")) {
    /** @type {(round: number) => Promise<Record<"usual" | "tuned" | "engine" | "checked" | "floor", number>>} */
    const measure = (round) => call("reference", template, madeUpCsv(10_000, round + 1));
    const of = await rounds(measure);
    const base = of((times) => times.tuned);
    head("Reference label", "tuned canvas");
    line(
      "Canvas, usual",
      of((times) => times.usual),
      base,
    );
    line("Canvas, tuned", base, base);
    line(
      "Tagstock",
      of((times) => times.engine),
      base,
    );
    line(
      "Tagstock's preflight, which keeps no dots",
      of((times) => times.checked),
      base,
    );
    line(
      "Floor: one copy of the raster",
      of((times) => times.floor),
      base,
    );
    if (!values.only) {
      ensureTools({ glabels: () => which("glabels-3-batch") });
      // Its first run ever builds a font cache.
      timeGlabels(madeUpCsv(1, 1));
      const { pdf, dots } = timeGlabels(madeUpCsv(1000, 1));
      line("gLabels, to PDF", pdf, base);
      line("gLabels and Poppler, to dots", dots, base);
    }
    const ratio = of((times) => times.tuned / times.engine);
    console.log(`\nWithin a round, Tagstock is ${ratio.toFixed(1)} times as fast as the tuned canvas.`);
    check(ratio >= MIN_RATIO, `${MIN_RATIO} times the tuned canvas`);
  }
  if (wanted("memory")) {
    /** @type {{ wasm: number, heap: number }[]} */
    const samples = await call("memory", template, madeUpCsv(10_000, 1), MARKS);
    console.log("\n| Labels so far | wasm memory | JavaScript heap |\n| --: | --: | --: |");
    for (const [at, { wasm, heap }] of samples.entries())
      console.log(`| ${MARKS[at]} | ${megabytes(wasm)} | ${megabytes(heap)} |`);
    const [early = 0, late = Number.NaN] = samples.map(({ wasm, heap }) => wasm + heap);
    check(
      samples.every(({ wasm }) => wasm > 0) && late - early < MAX_GROWTH,
      "memory that does not grow with the batch",
    );
  }
  if (wanted("photographs")) {
    /** @type {(round: number) => Promise<Record<"canvas" | "engine", number>>} */
    const measure = (round) => call("photographs", round);
    const of = await rounds(measure);
    const base = of((times) => times.canvas);
    head("A photograph on each label", "canvas");
    line("Canvas", base, base);
    line(
      "Tagstock",
      of((times) => times.engine),
      base,
    );
    const ratio = of((times) => times.canvas / times.engine);
    console.log(`\nWithin a round, Tagstock is ${ratio.toFixed(1)} times as fast as the canvas.`);
    check(ratio >= MIN_PHOTO_RATIO, `${MIN_PHOTO_RATIO} times the canvas with photographs`);
  }
});

if (wanted("size")) {
  console.log("\n| Module | wasm | gzip | Brotli |\n| --- | --: | --: | --: |");
  for (const name of ["engine", "svg", "files"]) {
    const wasm = readFileSync(join(root, `web/common/generated/${name}/${name}_bg.wasm`));
    const gzipped = gzipSync(wasm, { level: 9 }).length;
    console.log(`| ${name} | ${[wasm.length, gzipped, brotliCompressSync(wasm).length].map(megabytes).join(" | ")} |`);
    if (name === "engine") check(gzipped < MAX_WASM_BYTES, "a core under 1 MB compressed");
  }
}
