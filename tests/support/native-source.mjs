// Has Node load the TypeScript under web/ as ordinary modules, past the test runners' own loaders. Vitest's reads each
// imported name through a getter, which V8 cannot optimize away, and Playwright's takes seconds in each of its processes.
import { register } from "node:module";

register("./native-source-hooks.mjs", import.meta.url);
