import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensurePackages, ensureSqlite } from "../lib/packages.mjs";
import { root } from "../lib/paths.mjs";
import { SetupError } from "../lib/shell.mjs";
import { together } from "../lib/steps.mjs";

/**
 * `quick` leaves wasm-opt out. `niceness` is for the steps that are needed `soon`, and those that are needed `last`.
 * @typedef {{ quick: boolean, niceness: { soon: number, last: number } }} Options
 */

/**
 * Each is a file in this folder. Its `build` makes what a server needs to start, and its `finish`, if it has one, the
 * rest. The bundles need all the others.
 */
const COMPILED = ["engine", "plugin"];
const FROM_PACKAGES = ["fonts"];
const BUNDLES = ["labels", "node", "app"];
const PARTS = [...COMPILED, ...FROM_PACKAGES, ...BUNDLES];

/**
 * Builds what is out of date. The first build of a checkout calls `onUsable` once a server can start, and goes on. A
 * later one does not, since an installation in use may have labels that need the rest.
 * @param {{ parts?: string[], quick?: boolean, onUsable?: () => void }} [choices]
 */
export async function build({ parts = PARTS, quick = false, onUsable } = {}) {
  const unknown = parts.find((part) => !PARTS.includes(part));
  if (unknown) throw new SetupError(`There is no part "${unknown}". The parts are ${PARTS.join(", ")}.`);
  const isFirst = !existsSync(join(root, "web/common/generated/svg"));
  const options = { quick, niceness: isFirst ? { soon: 5, last: 19 } : { soon: 0, last: 0 } };

  /** @param {string[]} group @param {"build" | "finish"} stage */
  function runAll(group, stage) {
    const chosen = group.filter((part) => parts.includes(part));
    // Loaded only now, because some import npm packages.
    return together(...chosen.map(async (part) => (await import(`./${part}.mjs`))[stage]?.(options)));
  }

  const packages = ensurePackages();
  const sqlite = packages.then(() => ensureSqlite(options.niceness.soon));
  const fonts = packages.then(() => runAll(FROM_PACKAGES, "build"));
  const compiled = runAll(COMPILED, "build");
  const bundled = together(fonts, compiled).then(() => runAll(BUNDLES, "build"));
  const usable = together(sqlite, bundled).then(() => isFirst && onUsable?.());
  const compiledRest = compiled.then(() => runAll(COMPILED, "finish"));
  await together(usable, compiledRest);
  await runAll(BUNDLES, "finish");
}
