// Steps are skipped by the content of their inputs, not by file times, which a checkout or a copy changes.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./paths.mjs";

/** @param {string[]} paths files and folders, from the root @param {RegExp} [except] @returns {string} */
export function fingerprint(paths, except) {
  const hash = createHash("sha256");
  /** @param {string} path */
  const add = (path) => {
    const full = join(root, path);
    if (except?.test(path) || !existsSync(full)) return;
    if (statSync(full).isDirectory()) for (const name of readdirSync(full).sort()) add(`${path}/${name}`);
    else hash.update(`${path}\0`).update(readFileSync(full));
  };
  for (const path of paths) add(path);
  return hash.digest("hex").slice(0, 20);
}

/** Runs `step` unless it last succeeded with this key. @param {string} stamp @param {string} key @param {() => unknown} step */
export async function unlessDone(stamp, key, step) {
  const path = join(root, stamp);
  if (existsSync(path) && readFileSync(path, "utf8") === key) return;
  rmSync(path, { force: true });
  await step();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, key);
}
