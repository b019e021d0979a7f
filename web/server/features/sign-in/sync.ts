// A sync with the directory is a staff import of a sheet that is made from it: the same matching, questions and undo.
import { createHash } from "node:crypto";
import { importErrors } from "../../../common/import/errors.ts";
import type { Answers } from "../../../common/import/questions.ts";
import { STAFF_HEADERS } from "../../../common/import/staff/fields.ts";
import type { Language } from "../../../common/language.ts";
import * as api from "../../../common/sign-in/api.ts";
import { providerErrors } from "../../../common/sign-in/errors.ts";
import { type Route, route, type Services } from "../../platform/http/route.ts";
import type { RootScope, WriteScope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { type Caller, Turns } from "../../platform/work/turns.ts";
import type { UserRow } from "../accounts/tables.ts";
import { accountOf, setOpen } from "../accounts/users.ts";
import type { Person } from "../import/directory/staff.ts";
import { finishAbandoned } from "../import/finish.ts";
import { type Plan, planImport } from "../import/plan.ts";
import { presentPlan } from "../import/plan-report.ts";
import { findImport, presentImport } from "../import/records.ts";
import { realId } from "../import/references.ts";
import { acceptsAnyRow, importStaffAtOnce, refuseIfBusy } from "../import/run.ts";
import { isAccepted } from "../import/staff/entries.ts";
import { leaves } from "../import/staff/plan.ts";
import { detailsOf } from "../import/stored.ts";
import { importWorkers } from "../import/workers.ts";
import type { StaffRow } from "../organization/tables.ts";
import { askDirectory } from "./directory.ts";
import { linksOf, saveLinks } from "./identities.ts";
import { readProviders, withSecret } from "./providers.ts";
import { SYNC_COLUMNS, type SyncRow, syncRows } from "./sync-rows.ts";
import type { IdentityRow } from "./tables.ts";
import { type Standing, staffWithEndedSignIn, standingOf, subUsersToClose } from "./unsynced-leavers.ts";

const RECORD_NAME = { zh: "目录同步", en: "Directory sync" };
const LEFT = { zh: "离职", en: "Left" };

/** A plan holds the whole directory and the whole staff, so few are made at once. */
export const turns = new Turns();

export interface Call {
  readonly scope: RootScope;
  readonly server: Services;
  readonly language: Language;
  readonly caller: Caller;
}

/** A directory's account and the person whom it will stand for. A new person's id is negative. */
interface NewLink {
  readonly subject: string;
  readonly login: string;
  readonly staffId: number;
}

/** The directory, beside the links that lead from it to the staff. */
interface Reading {
  readonly rows: readonly SyncRow[];
  readonly links: readonly IdentityRow[];
  readonly standing: Standing;
  readonly sealedSecret: string;
}

interface Sync {
  readonly rows: readonly SyncRow[];
  readonly plan: Plan;
  readonly newLinks: readonly NewLink[];
  /** Besides those that close because their staff member leaves. */
  readonly closedSubUsers: readonly UserRow[];
  /** A mark of all that it would do. */
  readonly seen: string;
  /** It changes whenever the directory's settings are saved. */
  readonly sealedSecret: string;
}

/** A link that a sign-in made rests on an e-mail address, so its account is matched afresh. */
function syncedPeople(
  links: readonly IdentityRow[],
  staffById: ReadonlyMap<number | null, StaffRow>,
): Map<string, StaffRow> {
  const people = new Map<string, StaffRow>();
  for (const { subject, staffId, importId } of links) {
    const person = staffById.get(staffId);
    if (person && importId !== null) people.set(subject, person);
  }
  return people;
}

export function leaversOf(plan: Plan): Person[] {
  return (plan.staff?.changes ?? []).filter(leaves).map(({ before }) => before);
}

async function planRows({ scope, language, caller }: Call, rows: readonly SyncRow[], answers: Answers): Promise<Plan> {
  const cells = await mapInSlices(rows, (row) => SYNC_COLUMNS.map((column) => row.cells[column] ?? ""));
  const { bytes } = await importWorkers.run(caller, "table", {
    titleList: JSON.stringify(SYNC_COLUMNS.map((column) => STAFF_HEADERS[column][language])),
    dataList: JSON.stringify(cells),
    matchDict: "{}",
  });
  const knownPeople = new Map(
    rows.flatMap(({ staffId }, index) => (staffId ? [[api.FIRST_SYNC_ROW + index, staffId]] : [])),
  );
  const options = { kind: "staff" as const, headerRow: 1, mapping: [...SYNC_COLUMNS], answers };
  return planImport(scope, caller, bytes, options, knownPeople);
}

function newLinksOf(rows: readonly SyncRow[], plan: Plan): NewLink[] {
  return (plan.staff?.entries ?? []).filter(isAccepted).flatMap(({ given, after }) => {
    const { entry, staffId } = rows[given.row - api.FIRST_SYNC_ROW] ?? {};
    return entry && after && !staffId ? { subject: entry.id, login: entry.login, staffId: after.id } : [];
  });
}

export async function readDirectory(call: Call): Promise<Reading> {
  const { scope, server, language, caller } = call;
  const { ldap } = await readProviders(scope);
  if (!ldap) throw providerErrors.noDirectory();
  await finishAbandoned(server.database, server.stopping, scope.companyId);
  await refuseIfBusy(scope);

  const staff = await scope.select("staff").selectAll().execute();
  const staffById = new Map<number | null, StaffRow>(staff.map((person) => [person.id, person]));
  const links = await linksOf(scope, "ldap").selectAll().orderBy("subject").execute();
  const directory = await askDirectory(server.settings, caller, await withSecret(scope, ldap));
  const workingIds = links.flatMap(({ subject, staffId }) => (staffById.get(staffId)?.hasLeft ? [] : subject));
  // A directory's order may differ from one reading to the next, and the rows' must not.
  const entries = (await directory.list(workingIds)).sort((a, b) => (a.id < b.id ? -1 : 1));
  const standing = await standingOf(entries);
  const people = new Map([...syncedPeople(links, staffById), ...staffWithEndedSignIn(links, staffById, standing)]);
  const rows = await syncRows(entries, people, staff, LEFT[language]);
  if (rows.length === 0) throw providerErrors.directoryEmpty();
  return { rows, links, standing, sealedSecret: ldap.sealedSecret };
}

export async function planSync(call: Call, reading: Reading, answers: Answers): Promise<Sync> {
  const { rows, links, standing, sealedSecret } = reading;
  const plan = await planRows(call, rows, answers);
  const newLinks = newLinksOf(rows, plan);
  const added = plan.staff?.entries.flatMap(({ before, given }) => (before ? [] : given));
  const closedSubUsers = await subUsersToClose(call.scope, links, standing, leaversOf(plan));
  const closed = [plan.staff?.closedLogins, closedSubUsers.map(accountOf)];
  const effects = JSON.stringify([added, plan.staff?.changes, closed, newLinks]);
  const seen = createHash("sha256").update(effects).digest("base64url");
  return { rows, plan, newLinks, closedSubUsers, seen, sealedSecret };
}

async function planWholeSync(call: Call, answers: Answers): Promise<Sync> {
  importWorkers.prepare();
  return planSync(call, await readDirectory(call), answers);
}

async function presentSync({ scope, language }: Call, sync: Sync): Promise<api.SyncPreview> {
  const { rows, plan, newLinks, closedSubUsers, seen } = sync;
  const entries = plan.staff?.entries ?? [];
  const users = await scope.select("users").selectAll().where("enabled", "=", 1).where("isAdmin", "=", 0).execute();
  const accounts = new Map(users.map((user) => [user.staffId, accountOf(user)]));
  const leavers = leaversOf(plan);
  for (const { id } of leavers) accounts.delete(id);
  return {
    ...presentPlan(plan, language),
    seen,
    names: rows.map(({ cells }) => cells.name ?? ""),
    leavers: leavers.map((person) => plan.directory.staff.label(person)),
    closedSubUsers: closedSubUsers.map(accountOf),
    stayLeft: entries.flatMap(({ before, given }) =>
      before?.hasLeft && !given.hasLeft ? plan.directory.staff.label(before) : [],
    ),
    newLogins: newLinks.flatMap(({ login, staffId }) => {
      const subUser = accounts.get(staffId);
      return subUser ? { login, subUser } : [];
    }),
    newLinks: newLinks.length,
  };
}

/** A person has one account in the directory, so a new link replaces theirs. */
async function saveNewLinks(tx: WriteScope, newLinks: readonly NewLink[], importId: number): Promise<void> {
  const { from } = detailsOf(await findImport(tx, importId)).addedIds;
  const links = newLinks.map(({ subject, staffId }) => ({
    provider: "ldap" as const,
    subject,
    staffId: realId(staffId, from),
    userId: null,
    userEmail: null,
    importId,
  }));
  const staffIds = links.map(({ staffId }) => staffId);
  await tx.delete("identities").where("provider", "=", "ldap").where(tx.among("staffId", staffIds)).execute();
  await saveLinks(tx, links);
}

export async function closeSubUsers(tx: WriteScope, planned: readonly UserRow[]): Promise<void> {
  for (const { id, email } of planned) {
    const user = await tx.select("users").selectAll().where("id", "=", id).executeTakeFirst();
    if (user?.email !== email || user.staffId !== null) throw providerErrors.directoryChanged();
    if (user.enabled) await setOpen(tx, user, false);
  }
}

export async function refuseIfSettingsChanged(tx: WriteScope, sealedSecret: string): Promise<void> {
  if ((await readProviders(tx)).ldap?.sealedSecret !== sealedSecret) throw providerErrors.directoryChanged();
}

export const syncRoutes: Route[] = [
  route(api.previewSync, ({ input, ...call }) =>
    turns.take(call.caller, async () => presentSync(call, await planWholeSync(call, input.answers))),
  ),

  route(api.startSync, ({ input, ...call }) =>
    turns.take(call.caller, async () => {
      const { scope, language } = call;
      const { plan, newLinks, closedSubUsers, seen, sealedSecret } = await planWholeSync(call, input.answers);
      if (seen !== input.seen) throw providerErrors.directoryChanged();
      if (!acceptsAnyRow(plan)) throw importErrors.importAllRefused();
      return scope.commit(async (tx) => {
        await refuseIfSettingsChanged(tx, sealedSecret);
        const name = `${RECORD_NAME[language]} ${tx.today()}`;
        const importId = await importStaffAtOnce(scope, tx, plan, { name, language });
        await saveNewLinks(tx, newLinks, importId);
        await closeSubUsers(tx, closedSubUsers);
        await tx.update("signIns").set({ checkProblem: null }).execute();
        return presentImport(tx, await findImport(tx, importId), language);
      });
    }),
  ),
];
