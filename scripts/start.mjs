// npm start: builds, then runs the server with the print plugin beside it. Takes the flags of `tagstock serve`.
import { build } from "./build/index.mjs";
import { main } from "./lib/shell.mjs";

await main(build);
process.argv.splice(2, 0, "serve", "--with-plugin");
await import("./tagstock.mjs");
