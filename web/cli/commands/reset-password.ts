import type { Command } from "commander";
import { parseAccount } from "../../common/accounts/account.ts";
import { parseNewPassword } from "../../common/accounts/password.ts";
import { PublicScope } from "../../server/platform/scope/public.ts";
import { type DatabaseFlags, settingsOf, usingDatabase, withDatabaseFlags } from "../database.ts";

const HOW = { zh: "在服务器上用命令", en: "by a command on the server" };

export function addResetPassword(program: Command): void {
  withDatabaseFlags(program.command("reset-password"))
    .description("set a user's password, with no verification code")
    .requiredOption("--email <email>", "the user's e-mail address or phone number")
    .requiredOption("--password <password>", "the new password, of 8 characters or more")
    .action(async (flags: DatabaseFlags & { email: string; password: string }) => {
      const account = parseAccount(flags.email);
      const password = parseNewPassword(flags.password);
      const { resetPassword } = await import("../../server/features/accounts/users.ts");
      (await import("../../server/platform/db/database.ts")).requireDatabase(await settingsOf(flags));
      await usingDatabase(flags, (database) => resetPassword(new PublicScope(database), account, password, HOW));
      console.log(`Set the password of ${account.address}, and ended their logins.`);
    });
}
