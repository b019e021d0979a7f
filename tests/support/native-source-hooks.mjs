// The hooks of native-source.mjs. They run in Node's loader thread.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { transform } from "esbuild";

const SOURCE = new URL("../../web/", import.meta.url).href;
const TSCONFIG = readFileSync(new URL("../../tsconfig.json", import.meta.url), "utf8");
const isSource = (url) => url.startsWith(SOURCE) && url.endsWith(".ts");

export function resolve(specifier, context, nextResolve) {
  const url = specifier.startsWith(".") && context.parentURL ? new URL(specifier, context.parentURL).href : "";
  return isSource(url) ? { url, shortCircuit: true } : nextResolve(specifier, context);
}

export async function load(url, context, nextLoad) {
  if (!isSource(url)) return nextLoad(url, context);
  const sourcefile = fileURLToPath(url);
  const options = { sourcefile, loader: "ts", target: "node20", sourcemap: "inline", sourcesContent: false };
  const { code } = await transform(readFileSync(sourcefile, "utf8"), { ...options, tsconfigRaw: TSCONFIG });
  return { format: "module", source: code, shortCircuit: true };
}
