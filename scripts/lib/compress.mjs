import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { cacheDir } from "./paths.mjs";
import { copyWhole, writeWhole } from "./whole-files.mjs";

const COMPRESSIBLE = /\.(js|css|html|svg|json|wasm|ttf|slice|webmanifest)$/;
const SMALLEST = 1024;
/** The fonts rarely change and take seconds: their gzip is kept, and they get no Brotli. */
const FONT = /\.(ttf|slice)$/;

/** @param {Buffer} bytes @returns {string} the file */
function keptGzip(bytes) {
  const kept = join(cacheDir, "gzip", createHash("sha256").update(bytes).digest("hex"));
  if (!existsSync(kept)) writeWhole(kept, gzipSync(bytes));
  return kept;
}

/** Puts NAME.gz and NAME.br beside each file. Both, because a browser asks for Brotli only over HTTPS. @param {string} dir */
export function compressFolder(dir) {
  for (const name of readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((each) =>
    COMPRESSIBLE.test(each),
  )) {
    const path = join(dir, name);
    const bytes = readFileSync(path);
    if (FONT.test(name)) copyWhole(keptGzip(bytes), `${path}.gz`);
    else if (bytes.length >= SMALLEST) {
      writeWhole(`${path}.gz`, gzipSync(bytes));
      writeWhole(`${path}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }));
    }
  }
}
