// npm run bench [-- NAME [FLAGS…]]: runs the benchmarks of scripts/bench, each in a process of its own.
import { build } from "./build/index.mjs";
import { attempt, main, SetupError } from "./lib/shell.mjs";
import { ensureTools, TEST_TOOLS } from "./lib/test-tools.mjs";

/** Each prints its figures as Markdown and exits non-zero when it misses its target. */
const BENCHMARKS = ["engine", "designer"];

await main(async () => {
  const [name, ...flags] = process.argv.slice(2);
  if (name && !BENCHMARKS.includes(name)) {
    throw new SetupError(`There is no benchmark "${name}". They are ${BENCHMARKS.join(", ")}.`);
  }
  await build();
  ensureTools(TEST_TOOLS);
  const missed = (name ? [name] : BENCHMARKS).filter(
    (each) => !attempt(process.execPath, ["--expose-gc", `scripts/bench/${each}.mjs`, ...flags], { stdio: "inherit" }),
  );
  if (missed.length > 0) throw new SetupError(`Failed or missed the target: ${missed.join(", ")}.`);
});
