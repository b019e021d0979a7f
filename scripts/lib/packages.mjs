import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./paths.mjs";
import { putOnPath, run, say } from "./shell.mjs";
import { fingerprint, unlessDone } from "./stamps.mjs";

/** Brings node_modules in line with the lock file, unless npm has `justInstalled` them. */
export async function ensurePackages({ justInstalled = false } = {}) {
  await unlessDone("node_modules/.tagstock-stamp", fingerprint(["package-lock.json"]), () => {
    if (justInstalled) return;
    say("installing npm packages");
    const command = existsSync(join(root, "node_modules")) ? ["install", "--no-save"] : ["ci"];
    run("npm", [...command, "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"], {
      env: { ...process.env, TAGSTOCK_INSTALLING: "1" },
    });
  });
  putOnPath(join(root, "node_modules", ".bin"));
}
