// npm run bench [-- NAME [FLAGS…]]: runs the benchmarks, each in a process of its own.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build/index.mjs";
import { root } from "./lib/paths.mjs";
import { attempt, main, SetupError } from "./lib/shell.mjs";
import { ensureTools, TEST_TOOLS } from "./lib/test-tools.mjs";

/** Each prints its figures as Markdown and exits non-zero when it misses its target. */
const BENCHMARKS = [
  "engine",
  "text",
  "hostile",
  "export",
  "peers",
  "encoders",
  "designer",
  "first-label",
  "freeze",
  "import",
  "counting",
  "books",
  "weight",
  "server",
  "reminders",
  "abuse",
];
/** It compiles all that a new machine would, which takes minutes. */
const ONLY_BY_NAME = ["start"];

/** Those that drive the product as the tests do are in tests/bench. @param {string} name @returns {Promise<string>} */
async function programOf(name) {
  const source = join(root, `tests/bench/${name}.ts`);
  if (!existsSync(source)) return `scripts/bench/${name}.mjs`;
  const outfile = join(root, `dist/bench/${name}.js`);
  const esbuild = await import("esbuild");
  await esbuild.build({
    entryPoints: [source],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  return outfile;
}

await main(async () => {
  const [name, ...flags] = process.argv.slice(2);
  const names = [...BENCHMARKS, ...ONLY_BY_NAME];
  if (name && !names.includes(name)) {
    throw new SetupError(`There is no benchmark "${name}". They are ${names.join(", ")}.`);
  }
  await build();
  ensureTools(TEST_TOOLS);
  const missed = [];
  for (const each of name ? [name] : BENCHMARKS) {
    if (!attempt(process.execPath, ["--expose-gc", await programOf(each), ...flags], { stdio: "inherit" }))
      missed.push(each);
  }
  if (missed.length > 0) throw new SetupError(`Failed or missed the target: ${missed.join(", ")}.`);
});
