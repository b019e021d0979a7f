// Other people's readers and writers of printers' bytes, which the tests compare ours with.
// They are kept out of node_modules, since niimbluelib brings native Bluetooth and USB modules that no test loads.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { cacheDir } from "./paths.mjs";
import { run, say } from "./shell.mjs";

const FROM_PYPI = ["brother_ql==0.9.4", "ptouch==1.1.0", "inventree-dymo-plugin==1.1.1"];
/** Its module has the name of the other DYMO plugin's, so it gets a folder of its own. */
const DYMO_550 = "inventree-dymo-550-plugin==0.1.1";
const FROM_NPM = ["@mmote/niimbluelib@0.0.1-alpha.45-node"];

/** Installs them once for all checkouts. @returns {{ python: string, dymo550: string, node: string }} their folders */
export function ensureOutsideDecoders() {
  const key = createHash("sha256")
    .update([...FROM_PYPI, DYMO_550, ...FROM_NPM].join())
    .digest("hex");
  const dir = join(cacheDir, `decoders-${key.slice(0, 12)}`);
  if (!existsSync(dir)) {
    say("installing the outside decoders");
    const draft = `${dir}.${process.pid}`;
    mkdirSync(draft, { recursive: true });
    run("python3", ["-m", "pip", "install", "--quiet", "--target", join(draft, "python"), ...FROM_PYPI]);
    run("python3", ["-m", "pip", "install", "--quiet", "--no-deps", "--target", join(draft, "dymo550"), DYMO_550]);
    const quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    run("npm", ["install", "--prefix", draft, ...quietly, ...FROM_NPM]);
    if (!existsSync(dir)) renameSync(draft, dir);
  }
  return { python: join(dir, "python"), dymo550: join(dir, "dymo550"), node: join(dir, "node_modules") };
}
