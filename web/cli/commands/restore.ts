import type { Command } from "commander";
import { withDatabaseFlags } from "../database.ts";
import type { RestoreFlags } from "../restore.ts";

export function addRestore(program: Command): void {
  withDatabaseFlags(program.command("restore <file>"))
    .description("replace everything with a backup's content, on either database; stop the server first")
    .option(
      "--nothing-since",
      "nothing was entered after the backup, as in a move: asset codes go on with no gap or suffix",
    )
    .action(async (file: string, flags: RestoreFlags) => (await import("../restore.ts")).restoreFrom(file, flags));
}
