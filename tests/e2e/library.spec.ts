// `tagstock/labels` as another project has it, and the worker client as our own pages have it.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { build, createServer, preview } from "vite";
import viteConfig from "../../vite.config.ts";
import { OFFICE_HOST } from "../support/chromium.ts";
import { root } from "../support/command.ts";
import { freePort } from "../support/ports.ts";

const reference = readFileSync(join(root, "tests/fixtures/reference.wdfx"), "utf8");
const svg = readFileSync(join(root, "tests/fixtures/golden/svg-image.wdfx"), "utf8");

/** The same program for every host: it gives the dots of two labels. */
const dots = `async function dots(openLabel) {
  const all = [];
  const rows = [{ 资产编码: "ZC-1", 资产名称: "桌", 所属部门: "财务部", 使用人: "Ann", 存放地点: "3层" }];
  for (const text of ${JSON.stringify([reference, svg])}) {
    for await (const page of (await openLabel(text, { dpi: 203 })).render(rows)) {
      all.push([page.width, page.height, page.warnings.length, btoa(String.fromCharCode(...page.bits))]);
    }
  }
  return all;
}`;

/** What decides how our own pages load the engine. */
const pagesConfig = { plugins: viteConfig.plugins, worker: viteConfig.worker, resolve: viteConfig.resolve };

let project: string;
let inNode: unknown[];
const write = (name, text) => writeFileSync(join(project, name), text);
const node = (...args) => execFileSync(process.execPath, args, { cwd: project, encoding: "utf8" });

test.describe.configure({ mode: "serial" });

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "tagstock-library-"));
  const installed = join(project, "node_modules/tagstock");
  mkdirSync(installed, { recursive: true });
  for (const path of ["package.json", "dist/labels", "dist/generated"]) {
    cpSync(join(root, path), join(installed, path), { recursive: true });
  }
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  for (const name of Object.keys(dependencies)) {
    mkdirSync(join(project, "node_modules", name, ".."), { recursive: true });
    symlinkSync(join(root, "node_modules", name), join(project, "node_modules", name));
  }
  write("package.json", '{"type": "module"}');
  write("index.html", '<!doctype html><meta charset="utf-8"><script type="module" src="./page.js"></script>');
  write("page.js", `import { openLabel } from "tagstock/labels"; ${dots}; window.result = dots(openLabel);`);
  write(
    "run.js",
    `import { openLabel } from "tagstock/labels"; ${dots}; console.log(JSON.stringify(await dots(openLabel)));`,
  );
  inNode = JSON.parse(node("run.js"));
});

test.afterAll(() => rmSync(project, { recursive: true }));

async function visit(page, start) {
  const address = { host: "127.0.0.1", port: await freePort(), strictPort: true, allowedHosts: [OFFICE_HOST] };
  const server = await start(address);
  try {
    await page.goto(`http://${OFFICE_HOST}:${address.port}/`);
    return await page.evaluate("result");
  } finally {
    await page.goto("about:blank");
    await server.close();
  }
}

async function built(settings = {}, headers = {}) {
  const config = { ...settings, root: project, configFile: false, logLevel: "error" } as const;
  await build({ ...config, build: { reportCompressedSize: false } });
  return (address) => preview({ ...config, preview: { ...address, headers } });
}

test("it works in Node, with types and licences", () => {
  expect(inNode).toMatchObject([
    [400, 240, 0, expect.any(String)],
    [400, 112, 0, expect.any(String)],
  ]);
  write(
    "typed.ts",
    `import { type LabelDocument, openLabel } from "tagstock/labels";
     const document: LabelDocument = (await openLabel("")).document;
     // @ts-expect-error: there is no such kind
     document.elements[0]?.kind === "sparkle";`,
  );
  node(
    join(root, "node_modules/typescript/bin/tsc"),
    "typed.ts",
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--skipDefaultLibCheck",
  );
  const shipped = join(project, "node_modules/tagstock/dist/generated");
  expect(readdirSync(join(shipped, "fonts"))).toContain("LICENSE-noto-sans-sc.txt");
  expect(readFileSync(join(shipped, "engine/LICENSES.txt"), "utf8")).toContain("harfrust");
});

test("a Vite build gives the same dots, and fetches only the font it needs, by its hash", async ({ page }) => {
  const fonts = [];
  page.on("request", (request) => /\.(ttf|slice)$/.test(request.url()) && fonts.push(new URL(request.url()).pathname));
  expect(await visit(page, await built())).toEqual(inNode);
  expect(fonts).toEqual([expect.stringMatching(/\/sans-[\w-]{8}\.ttf$/)]);
});

test("so does Vite's development server", async ({ page }) => {
  const start = async (server) =>
    (await createServer({ root: project, configFile: false, logLevel: "error", server })).listen();
  expect(await visit(page, start)).toEqual(inNode);
});

test("the worker client gives the same dots under a strict policy, and passes refusals and needs", async ({ page }) => {
  write(
    "page.js",
    `import { LabelError } from "${join(root, "web/common/labels/index.ts")}";
     import { startLabelWorker } from "${join(root, "web/common/labels/worker-client.ts")}";
     ${dots}
     async function run() {
       const engine = startLabelWorker();
       const code = (error) => error instanceof LabelError && error.code;
       const fonts = [{ family: "F", data: async () => new Uint8Array(9) }];
       const hosted = await engine.openLabel('<LPAPI><Page><Text fontName="F" content="A"/></Page></LPAPI>', { fonts });
       const designer = await engine.openDesigner();
       const { picture } = await designer.draw(await engine.parseLabel("<LPAPI/>"), { pixelsPerMm: 2 });
       const found = [await dots(engine.openLabel), picture.rgba.length, await hosted.renderPage().catch(code)];
       found.push(await engine.parseLabel("<BarTender/>").catch(code));
       const unanswered = engine.labelDefaults().catch(code);
       engine.terminate();
       return [...found, await unanswered];
     }
     window.result = run();`,
  );
  const start = await built(pagesConfig, {
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
  });
  expect(await visit(page, start)).toEqual([inNode, 80 * 60 * 4, "badFont", "otherFormat", "closed"]);
});

test("the pages' engine starts anew after its wasm did not arrive, and after it failed", async ({ page }) => {
  write(
    "page.js",
    `import { labelWorker } from "${join(root, "web/common/labels/worker-client.ts")}";
     const outcome = (call) => call.then(() => "worked", (error) => error.code);
     async function run() {
       const outcomes = [await outcome(labelWorker().labelDefaults())];
       outcomes.push(await outcome(labelWorker().labelDefaults()));
       // Any exception from inside the engine counts as a trap.
       outcomes.push(await outcome(labelWorker().inspectFont(null)));
       outcomes.push(await outcome(labelWorker().labelDefaults()));
       return outcomes;
     }
     window.result = run();`,
  );
  let fetches = 0;
  await page.route(/engine_bg.*\.wasm$/, (route) => (++fetches === 1 ? route.abort() : route.continue()));
  expect(await visit(page, await built(pagesConfig))).toEqual(["loadFailed", "worked", "internal", "worked"]);
  expect(fetches).toBe(3);
});
