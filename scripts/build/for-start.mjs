// The build of `npm start`. It has a process of its own, so that it takes neither the server's thread nor its memory.
import { main, say } from "../lib/shell.mjs";
import { build } from "./index.mjs";

// However the server ends, its build ends too. The next start takes it up again.
process.on("disconnect", () => process.exit(1));
process.channel?.unref();

let isEarly = false;

function onUsable() {
  isEarly = true;
  say("starting the server; a label with an SVG picture cannot be drawn until the build is finished");
  process.send?.("usable");
}

await main(() => build({ onUsable }));
if (isEarly) say("the build is finished");
