import { join } from "node:path";
import { compressFolder } from "../lib/compress.mjs";
import { root } from "../lib/paths.mjs";
import { run, say } from "../lib/shell.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";

export async function build() {
  const inputs = ["web/app", "web/common", "vite.config.ts", "package-lock.json"];
  await unlessDone("dist/app/.stamp", fingerprint(inputs), () => {
    say("building the pages");
    run(process.execPath, ["node_modules/vite/bin/vite.js", "build", "--logLevel", "warn"]);
    compressFolder(join(root, "dist/app"));
  });
}
