import type { Command } from "commander";
import { wirePassword } from "../../common/accounts/password.ts";
import { type DatabaseFlags, usingDatabase, withDatabaseFlags } from "../database.ts";

export function addCreateCompany(program: Command): void {
  withDatabaseFlags(program.command("create-company"))
    .description("create a company and its admin, with no verification code")
    .requiredOption("--name <name>", "the company's name")
    .requiredOption("--email <email>", "the admin's e-mail address")
    .requiredOption("--password <password>", "the admin's password")
    .action(async (flags: DatabaseFlags & { name: string; email: string; password: string }) => {
      const { createCompany } = await import("../../server/accounts/companies.ts");
      const company = { name: flags.name.trim(), email: flags.email.trim(), password: wirePassword(flags.password) };
      await usingDatabase(flags, (database) => createCompany(database, company));
      console.log(`Created ${company.name}. Log in as ${company.email}.`);
    });
}
