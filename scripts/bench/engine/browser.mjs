// Runs a module's functions in Chromium, on a loopback server that also serves the built library and its fonts.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { root } from "../../lib/paths.mjs";
import { findChromium } from "../../lib/test-tools.mjs";

/** @type {Record<string, string>} */
const TYPES = { "": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/**
 * @template T
 * @param {string} entry the module, from the project's root
 * @param {(call: <Result>(name: string, ...args: unknown[]) => Promise<Result>, version: string) => Promise<T>} work
 */
export async function inBrowser(entry, work) {
  const { outputFiles } = await build({ entryPoints: [join(root, entry)], bundle: true, write: false, format: "esm" });
  const own = new Map([
    ["/", "<!doctype html>"],
    ["/page.js", outputFiles[0]?.text],
  ]);
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    const body =
      own.get(pathname) ?? (pathname.startsWith("/dist/") && (await readFile(join(root, pathname)).catch(() => false)));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(pathname)] ?? "application/octet-stream" });
    response.end(body || "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const args = ["--js-flags=--expose-gc", "--enable-precise-memory-info"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`);
    return await work(
      (name, ...args) =>
        page.evaluate(async ({ path, name, args }) => (await import(path))[name](...args), {
          path: "/page.js",
          name,
          args,
        }),
      browser.version(),
    );
  } finally {
    await browser.close();
    server.close();
  }
}
