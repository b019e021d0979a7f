// The licences of the crates that are linked into a product.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./paths.mjs";

/** @typedef {{ name: string, version: string, license: string | null, manifest_path: string, source: string | null }} Crate */

/** @param {string[]} args */
const cargo = (args) => execFileSync("cargo", args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });

/** Each licence text once, under the crates that carry it. @param {string} crate @param {string} target */
export function notices(crate, target) {
  const tree = cargo(["tree", "-q", "-p", crate, "--target", target, "-e", "normal,no-proc-macro", "--prefix", "none"]);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: Crate[] }} */
  const { packages } = JSON.parse(cargo(["metadata", "-q", "--format-version", "1", "--filter-platform", target]));
  /** @type {Map<string, string[]>} */
  const users = new Map();
  for (const { name, version, license, manifest_path, source } of packages) {
    if (!source || !linked.has(`${name} v${version}`)) continue;
    const folder = dirname(manifest_path);
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((file) => file.isFile() && /^(licen[sc]e|copying|copyright|notice)/i.test(file.name))
      .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
    for (const text of texts.length > 0 ? texts : [`Licensed under ${license}.`]) {
      users.set(text, [...(users.get(text) ?? []), `${name} ${version}`]);
    }
  }
  return [...users].map(([text, names]) => `${"=".repeat(79)}\n${names.join(", ")}\n\n${text}\n`).join("\n");
}
