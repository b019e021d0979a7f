import { type ChildProcess, spawn } from "node:child_process";
import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { SERVER_SITE } from "../common/plugin/protocol.ts";
import { distDir } from "../server/platform/paths.ts";
import type { Settings } from "../server/platform/settings/index.ts";

/** Runs the print plugin beside the server, with the server's own pages allowed. The server goes on without it. */
export function startPlugin(settings: Settings, pages: readonly string[]): ChildProcess {
  const { pluginAddress, dataDir, serverPrinters } = settings;
  const origins = serverPrinters.length > 0 ? [...pages, SERVER_SITE] : pages;
  const program = join(distDir, "plugin", process.platform === "win32" ? "tagstock-plugin.exe" : "tagstock-plugin");
  // Its journal and its PDFs hold what was on the labels.
  const folder = join(dataDir, "plugin");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  const args = ["--port", new URL(pluginAddress).port, "--data-dir", folder, "--exit-with-stdin"];
  const child = spawn(program, [...args, ...origins.flatMap((origin) => ["--allow", origin])], {
    // Its input closes however this process ends, and then it stops too.
    stdio: ["pipe", "ignore", "inherit"],
  });
  child.on("error", (error) => console.error(`tagstock: the print plugin did not start: ${error.message}`));
  process.on("exit", () => child.kill());
  return child;
}
