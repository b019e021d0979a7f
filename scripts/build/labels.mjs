import { build as bundle } from "esbuild";
import { root } from "../lib/paths.mjs";
import { say } from "../lib/shell.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";

/** The engine as a library: `tagstock/labels`. */
export async function build() {
  await unlessDone("dist/labels/.stamp", fingerprint(["web/common", "scripts/build/labels.mjs"]), async () => {
    say("bundling tagstock/labels");
    await bundle({
      absWorkingDir: root,
      entryPoints: ["web/common/labels/node.ts", "web/common/labels/browser.ts"],
      outdir: "dist/labels",
      bundle: true,
      format: "esm",
      packages: "external",
      external: ["node:*"],
      logLevel: "warning",
    });
  });
}
