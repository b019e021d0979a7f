import "./tests/support/native-source.mjs";
import { defineConfig } from "@playwright/test";
import { findHeadlessShell } from "./scripts/lib/test-tools.mjs";
import { LAUNCH_OPTIONS } from "./tests/support/chromium.ts";
import { keepTempInMemory } from "./tests/support/temp-in-memory.mjs";

keepTempInMemory();

export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "*.spec.ts",
  // One more than the cores, since each test spends part of its time waiting.
  workers: 3,
  // These only end a test that hangs.
  timeout: 300_000,
  expect: { timeout: 45_000 },
  reporter: [["list"], ["./tests/support/playwright-reporter.ts"]],
  forbidOnly: true,
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 45_000,
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findHeadlessShell() ?? LAUNCH_OPTIONS.executablePath,
      // A test's page is gone before optimizing its JavaScript has paid off.
      args: [...LAUNCH_OPTIONS.args, "--js-flags=--max-opt=1"],
    },
  },
});
