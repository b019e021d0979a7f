// Cargo's build folder, and the products that take minutes to compile. Both are shared between checkouts.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { cacheDir, root } from "./paths.mjs";

const KEPT_PRODUCTS = 40;

/** @param {string} dir @returns {string[]} */
const entries = (dir) => (existsSync(dir) ? readdirSync(dir).map((name) => join(dir, name)) : []);

/**
 * Points cargo at the shared folder. Cargo judges our crates by file times and cannot tell two checkouts apart, so
 * when another checkout used the folder last, our crates are built again; their dependencies are kept.
 * @returns {string} the folder
 */
export function useTargetDir() {
  process.env.CARGO_TARGET_DIR ??= join(cacheDir, "target");
  const dir = process.env.CARGO_TARGET_DIR;
  const owner = join(dir, "last-checkout");
  if (existsSync(owner) && readFileSync(owner, "utf8") === root) return dir;
  const crates = readdirSync(join(root, "crates"));
  for (const profile of [...entries(dir), ...entries(join(dir, "wasm32-unknown-unknown"))]) {
    const prints = join(profile, ".fingerprint");
    for (const print of entries(prints)) {
      if (crates.some((crate) => print.startsWith(join(prints, `${crate}-`)))) rmSync(print, { recursive: true });
    }
  }
  mkdirSync(dir, { recursive: true });
  writeFileSync(owner, root);
  return dir;
}

/**
 * Copies the product with this key into `destination`, making it first if no checkout has.
 * @param {string} key @param {string} destination @param {(dir: string) => unknown} make fills a folder
 */
export async function cachedProduct(key, destination, make) {
  const products = join(cacheDir, "products");
  const product = join(products, key);
  if (!existsSync(product)) {
    const draft = `${product}.${process.pid}`;
    mkdirSync(draft, { recursive: true });
    try {
      await make(draft);
      if (!existsSync(product)) renameSync(draft, product);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
    const newestFirst = entries(products).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
    for (const old of newestFirst.slice(KEPT_PRODUCTS)) rmSync(old, { recursive: true, force: true });
  }
  // A running executable cannot be written to, but it can be replaced.
  for (const name of readdirSync(product)) rmSync(join(destination, name), { recursive: true, force: true });
  cpSync(product, destination, { recursive: true });
}
