import { copyFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { cachedProduct, useTargetDir } from "../lib/cargo.mjs";
import { pluginPath } from "../lib/paths.mjs";
import { ensureRust } from "../lib/rust.mjs";
import { run, say } from "../lib/shell.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";

export async function build() {
  const inputs = ["crates/print-plugin", "crates/printer-languages", "Cargo.toml", "Cargo.lock"];
  const key = `plugin-${fingerprint(inputs, /^crates\/[^/]+\/tests$/)}`;
  await unlessDone("dist/plugin/.stamp", key, () =>
    cachedProduct(key, dirname(pluginPath), (dir) => {
      ensureRust();
      const target = useTargetDir();
      say("compiling the print plugin");
      run("cargo", ["build", "--release", "-p", "print-plugin"]);
      copyFileSync(join(target, "release", basename(pluginPath)), join(dir, basename(pluginPath)));
    }),
  );
}
