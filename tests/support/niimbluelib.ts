import { createRequire } from "node:module";
import { join } from "node:path";
import { ensureOutsideDecoders } from "../../scripts/lib/outside-decoders.mjs";

/** `@mmote/niimbluelib` without its clients, which load native modules. */
export function niimbluelib() {
  const require = createRequire(join(ensureOutsideDecoders().node, "@mmote/niimbluelib/dist/cjs/"));
  require.cache[require.resolve("./client")] ??= { exports: {}, loaded: true };
  return require("./index.js");
}
