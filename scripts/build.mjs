// npm run build [-- [--quick] PART…]
import { parseArgs } from "node:util";
import { build } from "./build/index.mjs";
import { main } from "./lib/shell.mjs";

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
await main(() => build({ parts: positionals.length > 0 ? positionals : undefined, quick: values.quick }));
