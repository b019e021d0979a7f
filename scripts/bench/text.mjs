// How well Tesseract reads 5 to 9 pt text at 203 dpi, from the engine and from a thresholded canvas.
import { execFileSync } from "node:child_process";
import { madeUpCsv } from "../lib/made-up.mjs";
import { capture, which } from "../lib/shell.mjs";
import { ensureTools } from "../lib/test-tools.mjs";
import { inBrowser } from "./engine/browser.mjs";
import { variedLines } from "./text/words.mjs";

const LINES = 60;
const SIZES = [5, 6, 7, 8, 9];

ensureTools({
  "tesseract-ocr": () => which("tesseract"),
  "tesseract-ocr-chi-sim": () => capture("tesseract", ["--list-langs"])?.includes("chi_sim"),
});

const assets = madeUpCsv(LINES)
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(","));
const WORDS =
  "Laptop Monitor Projector Forklift Quality Warehouse Finance Marketing Oscilloscope Shredder Juniper".split(" ");
/** @type {[name: string, language: string, lines: string[]][]} */
const SAMPLES = [
  ["Chinese assets", "chi_sim", assets.map((row) => `${row[1]?.split(" ")[0]} ${row[2]} ${row[9]} ${row[10]}`)],
  ["Chinese, varied", "chi_sim", variedLines(LINES)],
  [
    "English assets",
    "eng",
    assets.map((row, at) => `${WORDS[at % 11]} ${WORDS[(3 * at + 1) % 11]} ${row[3]} ${row[0]} ${row[7]}`),
  ],
];

/** The characters to insert, delete or change, spaces aside. @param {string} truth @param {string} read */
function mistakes(truth, read) {
  const wanted = [...truth.replace(/\s/g, "")];
  let above = Array.from({ length: wanted.length + 1 }, (_, at) => at);
  for (const character of read.replace(/\s/g, "")) {
    const row = [(above[0] ?? 0) + 1];
    for (const [at, expected] of wanted.entries()) {
      row.push(
        Math.min((above[at] ?? 0) + Number(expected !== character), (above[at + 1] ?? 0) + 1, (row[at] ?? 0) + 1),
      );
    }
    above = row;
  }
  return (above.at(-1) ?? 0) / wanted.length;
}

/** @param {number[]} bits @param {string} language */
function recognize(bits, language) {
  const input = Buffer.concat([Buffer.from(`P4\n640 ${48 * LINES}\n`), Buffer.from(bits)]);
  const options = { input, env: { ...process.env, OMP_THREAD_LIMIT: "1" } };
  return execFileSync("tesseract", ["-", "-", "-l", language, "--psm", "6", "--dpi", "203"], options).toString();
}

/** @param {number} wrong */
const percent = (wrong) => `${(100 - 100 * wrong).toFixed(1)}%`;

await inBrowser("scripts/bench/text/page.mjs", async (call) => {
  console.log(
    "## Small text\n\n| Characters read right | Size | Tagstock | Canvas | Canvas, em rounded down as ours |",
  );
  console.log("| --- | --: | --: | --: | --: |");
  for (const [name, language, lines] of SAMPLES) {
    let means = [0, 0, 0];
    for (const points of SIZES) {
      /** @type {Record<"engine" | "canvas" | "rounded", number[]>} */
      const { engine, canvas, rounded } = await call("draw", lines, points);
      const wrong = [engine, canvas, rounded].map((bits) => mistakes(lines.join(""), recognize(bits, language)));
      console.log(`| ${name} | ${points} pt | ${wrong.map(percent).join(" | ")} |`);
      means = means.map((mean, at) => mean + (wrong[at] ?? 1) / SIZES.length);
    }
    console.log(`| ${name} | all | ${means.map(percent).join(" | ")} |`);
    const [ours = 1, theirs = 0] = means;
    if (ours > theirs) {
      console.error(`Missed: "${name}" reads less well than from the canvas.`);
      process.exitCode = 1;
    }
  }
});
