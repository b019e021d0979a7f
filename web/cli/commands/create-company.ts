import { parseTimeZone } from "../../common/company/api.ts";
import { machineTimeZone } from "../../common/machine-time-zone.ts";
import type { Command } from "commander";
import { parseAccount, parseCompanyName } from "../../common/accounts/account.ts";
import { checkNewPassword, wirePassword } from "../../common/accounts/password.ts";
import { type DatabaseFlags, usingDatabase, withDatabaseFlags } from "../database.ts";

interface Flags extends DatabaseFlags {
  name: string;
  email: string;
  password: string;
  timeZone: string;
}

export function addCreateCompany(program: Command): void {
  withDatabaseFlags(program.command("create-company"))
    .description("create a company and its admin, with no verification code")
    .requiredOption("--name <name>", "the company's name")
    .requiredOption("--email <email>", "the admin's e-mail address")
    .requiredOption("--password <password>", "the admin's password")
    .option("--time-zone <zone>", "the company's time zone, such as Asia/Shanghai", machineTimeZone())
    .action(async (flags: Flags) => {
      const company = {
        name: parseCompanyName(flags.name),
        email: parseAccount(flags.email, "email").address,
        password: wirePassword(flags.password),
        timeZone: parseTimeZone(flags.timeZone),
      };
      checkNewPassword(company.password);
      const { createCompany } = await import("../../server/features/accounts/companies.ts");
      await usingDatabase(flags, (database) => createCompany(database, company));
      console.log(`Created ${company.name}, in the time zone ${company.timeZone}. Log in as ${company.email}.`);
    });
}
