import { wirePassword } from "../../../common/accounts/password.ts";
import type { Database } from "../../platform/db/database.ts";
import { scopeOfUser } from "../../platform/scope/open.ts";
import { createCompany } from "../accounts/companies.ts";
import { passwordMatches } from "../accounts/passwords.ts";
import { findUser } from "../accounts/users.ts";
import { readVersion } from "../transactions/version.ts";
import { COMPANY } from "./catalogue.ts";
import { fillDemo } from "./fill.ts";

const DEMO_LOGIN = { email: "demo@example.com", password: "tagstock-demo" } as const;

/** Adds the sample company unless it is there, and answers with what to tell the operator. */
export async function openDemo(database: Database): Promise<string> {
  const { email } = DEMO_LOGIN;
  const password = wirePassword(DEMO_LOGIN.password);
  const user = await findUser(database.reader, { channel: "email", address: email });
  if (user && !(await passwordMatches(password, user.passwordHash))) {
    return `Demo login: ${email}, whose password has been changed. To set one: tagstock reset-password`;
  }
  const scope = user
    ? await scopeOfUser(database, user.id)
    : await createCompany(database, { name: COMPANY, email, password });
  // It is filled in one commit, which has transactions in it: a start that was cut short left nothing.
  await scope.write(async (tx) => {
    if ((await readVersion(tx)) === 0) await fillDemo(tx);
  });
  return `Demo login: ${email}  password: ${DEMO_LOGIN.password}`;
}
