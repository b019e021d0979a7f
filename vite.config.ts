import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: "web/app",
  plugins: [react()],
  worker: { format: "es" },
  build: {
    outDir: "../../dist/app",
    emptyOutDir: true,
    assetsDir: "static",
    // An inlined file would need a looser Content-Security-Policy.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
  },
  server: { proxy: { "^/(api/|config.json|ipConfig.json)": "http://127.0.0.1:8080" } },
});
