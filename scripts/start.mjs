// npm start: builds, then runs the server with the print plugin beside it. Takes the flags of `tagstock serve`.
import { fork } from "node:child_process";

const builder = fork(new URL("./build/for-start.mjs", import.meta.url), { execArgv: [] });
const failure = await new Promise((resolve) => {
  builder.once("message", () => resolve(0));
  builder.once("exit", (code) => resolve(code ?? 1));
});
if (failure) process.exit(failure);
// A server that has stopped does not wait for the rest of the build.
builder.unref();
builder.channel?.unref();

process.argv.splice(2, 0, "serve", "--with-plugin");
await import("./tagstock.mjs");
