import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "./paths.mjs";

export const GENERATOR = join(root, "scripts/bench/assets.mjs");

/** The benchmarks' register. The same count and seed give the same text. @param {number} count @returns {string} */
export function madeUpCsv(count, seed = 1) {
  return execFileSync(process.execPath, [GENERATOR, `${count}`, `${seed}`], { encoding: "utf8", maxBuffer: 2 ** 30 });
}
