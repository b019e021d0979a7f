import type { Command } from "commander";
import { parseAccount, parseCompanyName } from "../../common/accounts/account.ts";
import { checkNewPassword, wirePassword } from "../../common/accounts/password.ts";
import { type DatabaseFlags, usingDatabase, withDatabaseFlags } from "../database.ts";

export function addCreateCompany(program: Command): void {
  withDatabaseFlags(program.command("create-company"))
    .description("create a company and its admin, with no verification code")
    .requiredOption("--name <name>", "the company's name")
    .requiredOption("--email <email>", "the admin's e-mail address")
    .requiredOption("--password <password>", "the admin's password")
    .action(async (flags: DatabaseFlags & { name: string; email: string; password: string }) => {
      const company = {
        name: parseCompanyName(flags.name),
        email: parseAccount(flags.email, "email").address,
        password: wirePassword(flags.password),
      };
      checkNewPassword(company.password);
      const { createCompany } = await import("../../server/features/accounts/companies.ts");
      await usingDatabase(flags, (database) => createCompany(database, company));
      console.log(`Created ${company.name}. Log in as ${company.email}.`);
    });
}
