import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import { version } from "../server/platform/paths.ts";
import { addBackup } from "./commands/backup.ts";
import { addConvert } from "./commands/convert.ts";
import { addCreateCompany } from "./commands/create-company.ts";
import { addImport } from "./commands/import.ts";
import { addRender } from "./commands/render.ts";
import { addResetPassword } from "./commands/reset-password.ts";
import { addResetTwoFactor } from "./commands/reset-two-factor.ts";
import { addRestore } from "./commands/restore.ts";
import { addServe } from "./commands/serve.ts";
import { describeFailure } from "./failure.ts";

// Left alone, V8 lets each thread's heap grow to four times what is in use before it collects the garbage.
setFlagsFromString("--heap-growing-percent=40");
// Its helpers would wait for a core that the database's threads are using, and make the short pauses longer.
setFlagsFromString("--no-parallel-scavenge");

const program = new Command("tagstock").description("Fixed assets and their labels").version(version);
addServe(program);
addRender(program);
addConvert(program);
addBackup(program);
addRestore(program);
addCreateCompany(program);
addImport(program);
addResetPassword(program);
addResetTwoFactor(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`tagstock: ${describeFailure(error)}`);
  process.exitCode = 1;
}
