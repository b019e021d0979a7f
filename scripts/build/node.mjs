import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build as bundle } from "esbuild";
import { root } from "../lib/paths.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";
import { step } from "../lib/steps.mjs";
import { SVG_FOLDER } from "./engine.mjs";

/**
 * Every start loads these, and they come as hundreds of small files. In the bundle they load in a fraction of the
 * time, as do the packages that they import. The other dependencies are loaded from node_modules.
 */
const BUNDLED = ["zod", "kysely", "fastify", "@fastify/static", "pg", "uuid"];
const DEPENDENCIES = Object.keys(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).dependencies);
/** Bundled CommonJS code requires Node's own modules. */
const REQUIRE =
  'import { createRequire as newRequire } from "node:module"; const require = newRequire(import.meta.url);';

/** An installation has no other packages, so any other must be in the bundle. @param {string} path */
const isDependency = (path) => DEPENDENCIES.some((name) => path === name || path.startsWith(`${name}/`));

/** @type {import("esbuild").Plugin} */
const leaveOtherPackages = {
  name: "leave other packages",
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, importer }) => {
      const isBundled = !isDependency(path) || BUNDLED.includes(path) || importer.includes("node_modules");
      return isBundled ? undefined : { path, external: true };
    });
  },
};

/** @param {string[]} files all that went into the bundle */
function licencesOf(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const read = (/** @type {string} */ file) => readFileSync(join(root, folder, file), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const file = readdirSync(join(root, folder)).find((each) => /^licen[sc]e/i.test(each));
    return `${"=".repeat(79)}\n${name} ${version}\n\n${file ? read(file).trim() : `Licensed under ${license}.`}\n`;
  });
  return notices.join("\n");
}

/** The command, and each `*.worker.ts` of it and the server as the entry of a thread or a process. */
async function bundleAll() {
  const workers = readdirSync(join(root, "web"), { recursive: true, encoding: "utf8" })
    .filter((path) => /^(cli|server)\b.*\.worker\.ts$/.test(path))
    .map((path) => ({ in: join("web", path), out: basename(path, ".ts") }));
  rmSync(join(root, "dist/node"), { recursive: true, force: true });
  const { metafile } = await bundle({
    absWorkingDir: root,
    entryPoints: [{ in: "web/cli/main.ts", out: "cli" }, ...workers],
    outdir: "dist/node",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    plugins: [leaveOtherPackages],
    external: ["pg-native"],
    banner: { js: REQUIRE },
    metafile: true,
    logLevel: "warning",
  });
  writeFileSync(join(root, "dist/node/LICENSES.txt"), licencesOf(Object.keys(metafile.inputs)));
}

export async function build() {
  const inputs = ["web/cli", "web/server", "web/common", "scripts/build/node.mjs", "package-lock.json"];
  const key = fingerprint(inputs, SVG_FOLDER);
  await unlessDone("dist/node/.stamp", key, () => step("bundling the server and the command", bundleAll));
}
