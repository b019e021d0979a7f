import react from "@vitejs/plugin-react";
import { defaultClientConditions, defineConfig } from "vite";
import wasm from "vite-plugin-wasm";

export default defineConfig({
  root: "web/app",
  plugins: [react(), wasm()],
  worker: { format: "es", plugins: () => [wasm()] },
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
    // Because the engine's module awaits at its top level, the bundler would cut the first page into forty files.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "shell", tags: ["$initial"] }] } } },
  },
  server: { proxy: { "^/(api/|config.json|ipConfig.json)": "http://127.0.0.1:8080" } },
});
