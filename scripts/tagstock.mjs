#!/usr/bin/env node
// The `tagstock` command. A checkout that has not been built yet builds itself first.
import { existsSync } from "node:fs";

const command = new URL("../dist/node/cli.js", import.meta.url);
if (!existsSync(command)) {
  const [{ build }, { main }] = await Promise.all([import("./build/index.mjs"), import("./lib/shell.mjs")]);
  await main(build);
}
await import(command.href);
