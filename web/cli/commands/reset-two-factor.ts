import type { Command } from "commander";
import { parseAccount } from "../../common/accounts/account.ts";
import { type DatabaseFlags, existingData, withDatabaseFlags, withOpenDatabase } from "../database.ts";

export function addResetTwoFactor(program: Command): void {
  withDatabaseFlags(program.command("reset-two-factor"))
    .description("remove the second step of a user who has lost their phone and their recovery codes")
    .requiredOption("--email <email>", "the user's e-mail address or phone number")
    .action(async (flags: DatabaseFlags & { email: string }) => {
      const account = parseAccount(flags.email);
      const settings = await existingData(flags);
      const { resetByOperator } = await import("../../server/features/sign-in/two-factor.ts");
      await withOpenDatabase(settings, (database) => resetByOperator(database, account));
      console.log(`Removed the second step of ${account.address}, and ended their logins.`);
    });
}
