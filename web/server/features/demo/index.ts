import { randomBytes } from "node:crypto";
import { wirePassword } from "../../../common/accounts/password.ts";
import { LANGUAGES, type Language } from "../../../common/language.ts";
import type { Database } from "../../platform/db/database.ts";
import { scopeOfUser } from "../../platform/scope/open.ts";
import { PublicScope } from "../../platform/scope/public.ts";
import type { RootScope } from "../../platform/scope/scope.ts";
import { createCompany } from "../accounts/companies.ts";
import { findUser, resetPassword } from "../accounts/users.ts";
import { readVersion } from "../transactions/version.ts";
import { COMPANY, DEMO_EMAIL } from "./catalogue.ts";
import { wordIn } from "./english.ts";
import { fillDemo } from "./fill.ts";

const ACCOUNT = { channel: "email", address: DEMO_EMAIL } as const;
const HOW = { zh: "以 --demo 启动时", en: "at a start with --demo" };

async function demoAdmin(database: Database, password: string, language: Language): Promise<RootScope> {
  const user = await findUser(database.reader, ACCOUNT);
  if (!user?.isAdmin) return createCompany(database, { name: wordIn(language, COMPANY), email: DEMO_EMAIL, password });
  await resetPassword(new PublicScope(database), ACCOUNT, password, HOW);
  return scopeOfUser(database, user.id);
}

/** Adds the sample company unless it is there, gives it a new password, and answers with what to tell the operator. */
export async function openDemo(database: Database, language: Language): Promise<string> {
  const password = randomBytes(8).toString("hex");
  const scope = await demoAdmin(database, wirePassword(password), language);
  // It is filled in one commit, which has transactions in it: a start that was cut short left nothing.
  await scope.write(async (tx) => {
    const namedIn = LANGUAGES.find((each) => wordIn(each, COMPANY) === tx.actor.companyName);
    if (namedIn && (await readVersion(tx)) === 0) await fillDemo(tx, namedIn);
  });
  return `Demo login: ${DEMO_EMAIL}  password: ${password}`;
}
