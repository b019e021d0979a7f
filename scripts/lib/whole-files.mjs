// A running server or another build may read these files at any moment, and must not find half of one.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** @param {string} path @param {Uint8Array} bytes */
export function writeWhole(path, bytes) {
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, bytes);
  renameSync(draft, path);
}

/** @param {string} source @param {string} destination */
export function copyWhole(source, destination) {
  writeWhole(destination, readFileSync(source));
}
