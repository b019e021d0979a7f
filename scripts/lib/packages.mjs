import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cachedProduct } from "./cargo.mjs";
import { root } from "./paths.mjs";
import { capture, putOnPath } from "./shell.mjs";
import { fingerprint, unlessDone } from "./stamps.mjs";
import { runBeside, step } from "./steps.mjs";

/** No table of ours has ever used these. */
const UNUSED_EXTENSIONS = ["FTS3", "FTS4", "FTS5", "RTREE", "GEOPOLY"];
/** The package's own -O3 takes longer to compile, and is no faster. docs/benchmarks.md compares the two. */
const SQLITE_FLAGS = ["-O2", ...UNUSED_EXTENSIONS.map((name) => `-USQLITE_ENABLE_${name}`)].join(" ");

/**
 * The one package that needs its install script, which compiles SQLite where it cannot download it.
 * @param {number} niceness
 */
export async function ensureSqlite(niceness) {
  const opens = capture(process.execPath, ["-e", 'require("better-sqlite3")(":memory:")']) !== undefined;
  if (opens) return;
  const folder = join(root, "node_modules", "better-sqlite3");
  const release = join(folder, "build", "Release");
  const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const key = ["sqlite", version, process.versions.modules, process.platform, process.arch].join("-");
  await cachedProduct(key, release, async (product) => {
    const env = { ...process.env, CFLAGS: `${SQLITE_FLAGS} ${process.env.CFLAGS ?? ""}` };
    const rebuild = ["rebuild", "better-sqlite3", "--loglevel=error"];
    await step("installing SQLite", () => runBeside("npm", rebuild, { env, niceness }));
    copyFileSync(join(release, "better_sqlite3.node"), join(product, "better_sqlite3.node"));
  });
}

/** Brings node_modules in line with the lock file, unless npm has `justInstalled` them. */
export async function ensurePackages({ justInstalled = false } = {}) {
  await unlessDone("node_modules/.tagstock-stamp", fingerprint(["package-lock.json"]), async () => {
    if (justInstalled) return;
    const command = existsSync(join(root, "node_modules")) ? ["install", "--no-save"] : ["ci"];
    const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    await step("installing npm packages", () => runBeside("npm", [...command, ...flags]));
  });
  putOnPath(join(root, "node_modules", ".bin"));
}
