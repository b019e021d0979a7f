import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { keepTempInMemory } from "./tests/support/temp-in-memory.mjs";

keepTempInMemory();

/** Short files with many or long tests. */
const LONG = /\/tests\/(api\/access\/|cli\/|labels\/|plugin\/|unit\/(fuzz|conformance))/;

/** Vitest begins with the largest files, so a long one that is short would run alone at the end. */
class LongFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => Number(LONG.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/support/global-setup.ts",
    reporters: ["default", "./tests/support/vitest-reporter.ts"],
    // Each file makes its own databases and servers, so files can share a process and its loaded modules.
    isolate: false,
    sequence: { sequencer: LongFirst },
    // These are left to Node: see native-source.mjs.
    server: { deps: { external: [/\/web\/(common|server|cli)\//] } },
    execArgv: [
      `--import=${new URL("tests/support/native-source.mjs", import.meta.url)}`,
      "--enable-source-maps",
      // Few collections, and no helper threads for them: the other workers keep the cores busy.
      "--min-semi-space-size=32",
      "--max-semi-space-size=32",
      "--single-threaded-gc",
    ],
    // One more than the cores, since tests wait for the disk, the plugin and its printers.
    maxWorkers: 3,
    // These only end a test that hangs. No test sets a shorter one.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
