// Each hour, those whose account in the directory has ended are marked as left. All else waits for the admin's sync.
import { AppError } from "../../../common/api/errors.ts";
import { HOUR } from "../../../common/calendar.ts";
import type { Message } from "../../../common/language.ts";
import { worded } from "../../../common/messages/content.ts";
import { providerErrors } from "../../../common/sign-in/errors.ts";
import type { Services } from "../../platform/http/route.ts";
import { notify } from "../../platform/messages/notify.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import { RootScope, type WriteScope } from "../../platform/scope/scope.ts";
import { accountOf } from "../accounts/users.ts";
import { importStaffAtOnce } from "../import/run.ts";
import { providersIn } from "./providers.ts";
import {
  type Call,
  closeSubUsers,
  leaversOf,
  planSync,
  readDirectory,
  refuseIfSettingsChanged,
  turns,
} from "./sync.ts";
import { subUsersToClose } from "./unsynced-leavers.ts";

/** More at once looks like a mistake in the directory or in its filter. */
const MOST_LEAVERS = 10;
/** The record of an import has one name. */
const RECORD_NAME = "LDAP";
/** These pass by themselves. */
const PASSING = ["importBusy", "importOvertaken", "directoryChanged"];

const CLOSED = {
  zh: "目录中的账号已失效，因此已标记离职或停用：{{names}}",
  en: "Marked as left or closed, since their account in the directory has ended: {{names}}",
};
const FAILED = { zh: "未能按目录处理离职人员", en: "The directory's leavers could not be dealt with" };

async function closeLeavers(call: Call): Promise<void> {
  const { scope, language } = call;
  const reading = await readDirectory(call);
  const { links, standing, sealedSecret } = reading;
  // A row without an entry is that of a linked person whose account has ended.
  const rows = reading.rows.filter(({ entry }) => !entry);
  const plan = rows.length > 0 ? (await planSync(call, { ...reading, rows }, {})).plan : undefined;
  const leavers = plan ? leaversOf(plan) : [];
  const subUsers = await subUsersToClose(scope, links, standing, leavers);
  const names = [...leavers.map(({ name }) => name), ...subUsers.map(accountOf)];
  if (names.length > MOST_LEAVERS) throw providerErrors.tooManyLeavers({ count: names.length });
  if (names.length === 0) return;

  await scope.write(async (tx) => {
    await refuseIfSettingsChanged(tx, sealedSecret);
    const name = `${RECORD_NAME} ${tx.today()}`;
    if (plan && leavers.length > 0) await importStaffAtOnce(scope, tx, plan, { name, language });
    await closeSubUsers(tx, subUsers);
    const title = worded(CLOSED, { names: names.join(", ") });
    await notify(tx, "signIn.leavers", [{ userId: tx.actor.userId }], { title, link: "/organization/staff-list" });
  });
}

/** The admin is told of a problem once, and not each hour. */
async function noteProblem(tx: WriteScope, problem: Message | null): Promise<void> {
  const former = await tx.select("signIns").select("checkProblem").executeTakeFirstOrThrow();
  const checkProblem = problem && JSON.stringify(problem);
  await tx.update("signIns").set({ checkProblem }).execute();
  if (!problem || former.checkProblem !== null) return;
  const content = { title: FAILED, lines: [{ text: problem }], link: "/organization/sync" };
  await notify(tx, "signIn.problem", [{ userId: tx.actor.userId }], content);
}

async function check(server: Services, companyId: number, checkedAt: number): Promise<void> {
  const { database, stopping } = server;
  const { actor } = await scopeOfCompany(database, companyId);
  const scope = new RootScope(database, { ...actor, userName: "Tagstock" });
  // Of several servers, the first to move the time on does it.
  const { numUpdatedRows } = await scope.write((tx) =>
    tx.update("signIns").set({ checkedAt: tx.now }).where("checkedAt", "=", checkedAt).executeTakeFirst(),
  );
  if (numUpdatedRows === 0n) return;
  const caller = { companyId, signal: stopping };
  try {
    await turns.take(caller, () => closeLeavers({ scope, server, caller, language: "zh" }));
    await scope.write((tx) => noteProblem(tx, null));
  } catch (error) {
    if (stopping.aborted) return;
    if (!(error instanceof AppError)) throw error;
    if (!PASSING.includes(error.code)) await scope.write((tx) => noteProblem(tx, error.wording));
  }
}

export async function checkDirectories(server: Services): Promise<void> {
  const due = await server.database.reader
    .selectFrom("signIns")
    .selectAll()
    .where("ldap", "is not", null)
    .where("checkedAt", "<=", Date.now() - HOUR)
    .execute();
  for (const row of due) {
    if (providersIn(row).ldap?.settings.closesLeavers)
      server.background(() => check(server, row.companyId, row.checkedAt));
  }
}
