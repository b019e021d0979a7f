import react from "@vitejs/plugin-react";
import { defaultClientConditions, defineConfig, type Plugin } from "vite";
import wasm from "vite-plugin-wasm";

/**
 * The pages are built before the SVG module is compiled. scripts/build/app.mjs says at which address it will be.
 * Without that, as in `npx vite`, it is an asset like any other.
 */
function lateSvgModule(): Plugin {
  const address = process.env.TAGSTOCK_SVG_ADDRESS;
  const source = '"../generated/svg/svg_bg.wasm"';
  return {
    name: "late SVG module",
    enforce: "pre",
    transform: {
      filter: { code: source },
      handler: (code) => address && code.replace(source, `/* @vite-ignore */ "${address}"`),
    },
  };
}

/** The bundler's notes on its own speed would read as faults among the lines of a first start. */
const checks = { bundlerTimings: false };

/** No file of web/common is imported for its effects. A bundle that uses nothing of one leaves out its schemas too. */
const treeshake = { moduleSideEffects: [{ test: /web[\\/]common[\\/](?!generated)/, sideEffects: false }] };

export default defineConfig({
  root: "web/app",
  plugins: [react(), wasm(), lateSvgModule()],
  worker: { format: "es", plugins: () => [wasm(), lateSvgModule()], rolldownOptions: { checks, treeshake } },
  // This condition chooses the engine's loader, under `imports` in package.json.
  resolve: { conditions: ["tagstock-pages", ...defaultClientConditions] },
  build: {
    outDir: "../../dist/app",
    emptyOutDir: true,
    assetsDir: "static",
    // An inlined file would need a looser Content-Security-Policy.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      checks,
      treeshake,
      // Because the engine's module awaits at its top level, the bundler would cut the first page into forty files.
      output: { codeSplitting: { groups: [{ name: "shell", tags: ["$initial"] }] } },
    },
  },
  server: { proxy: { "^/(api/|config.json|ipConfig.json)": "http://127.0.0.1:8080" } },
});
