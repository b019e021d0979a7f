import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { cachedProduct, useTargetDir } from "../lib/cargo.mjs";
import { pluginPath, root } from "../lib/paths.mjs";
import { ensureRust } from "../lib/rust.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";
import { runBeside, step } from "../lib/steps.mjs";

const TYPES = "web/common/generated/plugin";

/** The plugin prints the types of its own protocol, so they need no compiling of their own. */
function saveProtocolTypes() {
  mkdirSync(join(root, TYPES), { recursive: true });
  writeFileSync(join(root, TYPES, "protocol.ts"), execFileSync(pluginPath, ["--typescript"]));
}

/** @param {import("./index.mjs").Options} options */
export async function build({ niceness }) {
  const inputs = ["crates/print-plugin", "crates/printer-languages", "Cargo.toml", "Cargo.lock"];
  const key = `plugin-${fingerprint(inputs, /^crates\/[^/]+\/tests$/)}`;
  await unlessDone("dist/plugin/.stamp", key, () =>
    cachedProduct(key, dirname(pluginPath), async (dir) => {
      ensureRust();
      const target = useTargetDir();
      const cargo = ["build", "--quiet", "--profile", "plugin", "-p", "print-plugin"];
      await step("compiling the print plugin", () => runBeside("cargo", cargo, { niceness: niceness.soon }));
      copyFileSync(join(target, "plugin", basename(pluginPath)), join(dir, basename(pluginPath)));
    }),
  );
  await unlessDone(`${TYPES}/.stamp`, key, saveProtocolTypes);
}
