// What a restore does besides bringing the rows back: nothing that was given out after the backup is given again.
import { DAY } from "../../../common/calendar.ts";
import type { Message } from "../../../common/language.ts";
import type { Header } from "../../platform/backup/format.ts";
import type { CarryOver } from "../../platform/backup/restore.ts";
import { orAdd } from "../../platform/db/bulk.ts";
import type { Db, Dialect } from "../../platform/db/schema.ts";
import { companyInTransaction } from "../../platform/scope/open.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { nextCompanyId } from "../accounts/companies.ts";
import type { CompanyRow, UserRow } from "../accounts/tables.ts";
import { readSending, repeatNothing, type Sending } from "../messages/restore.ts";
import { possibleWrites, type Tag } from "../printing/epcs.ts";
import { closeWaitingJobs } from "../printing/sharing/queue.ts";
import { type CodeKeys, newCodeSuffix, readCodeKeys, retireLostCodes, setCodeSuffix } from "./lost-codes.ts";
import { logRestore } from "./restore-log.ts";
import { readInstallation } from "./state.ts";

/** How many of each may have been given out since the backup: so many at once, and so many more for each day. */
const ID_GAP = { atOnce: 10_000_000, daily: 1_000_000 };
const COMPANY_GAP = { atOnce: 100, daily: 10 };
const SLIP_GAP = 1000;
/** A wrong clock must not use up a company's ids. */
const MOST_DAYS = 365;

/** A company as it was just before the restore. */
interface Replaced {
  readonly company: CompanyRow;
  readonly users: UserRow[];
  readonly codeKeys: CodeKeys;
  readonly codeSuffix: string;
  readonly lastSlip: number;
  readonly tags: Tag[];
  readonly sending: Sending;
}

export interface RestoreOptions {
  readonly header: Header;
  readonly dialect: Dialect;
  /** The operator's word that nothing was entered after the backup, as in a move to another machine. */
  readonly nothingSince: boolean;
  readonly onLogged: (companyName: string, entry: Message) => void;
}

function gapSince({ createdAt }: Header, { atOnce, daily }: typeof ID_GAP): number {
  const days = (Date.now() - Date.parse(createdAt)) / DAY;
  return atOnce + Math.ceil(Math.min(Math.max(days, 0), MOST_DAYS) * daily);
}

async function lastSlipOf(tx: WriteScope): Promise<number> {
  return (await tx.select("transactionVersions").select("lastSerial").executeTakeFirst())?.lastSerial ?? 0;
}

async function readReplaced(db: Db, dialect: Dialect): Promise<Map<number, Replaced>> {
  const replaced = new Map<number, Replaced>();
  for (const company of await db.selectFrom("companies").selectAll().execute()) {
    const tx = await companyInTransaction(db, dialect, company.id);
    const users = await tx.select("users").selectAll().execute();
    replaced.set(company.id, {
      company,
      users,
      codeSuffix: tx.actor.settings.codeSuffix,
      codeKeys: await readCodeKeys(tx),
      lastSlip: await lastSlipOf(tx),
      tags: await possibleWrites(tx),
      sending: await readSending(tx),
    });
  }
  return replaced;
}

/** `later` is set only if it holds all that happened after the backup; `replaced` may be any other data. */
async function moveOn(
  tx: WriteScope,
  company: CompanyRow,
  { replaced, later }: { replaced?: Replaced; later?: Replaced },
  { header, nothingSince, onLogged }: RestoreOptions,
  newSuffix: string,
): Promise<void> {
  // Nobody sees ids, so they always leave a gap.
  const nextId = Math.max(company.nextId + gapSince(header, ID_GAP), replaced?.company.nextId ?? 0);
  await tx.newIds(nextId - company.nextId);

  const leaveGaps = !later && !nothingSince;
  const same = replaced?.company.createdAt === company.createdAt ? replaced : undefined;
  await retireLostCodes(tx, same?.codeKeys, leaveGaps);
  // Tags that were written after the backup are still stuck on things.
  const writes = (same?.tags ?? []).map((tag) => ({ ...tag, jobId: 0, label: 0 }));
  await tx.insert("tagWrites", writes, "on conflict do nothing");
  if (!nothingSince) await closeWaitingJobs(tx);
  if (later || !nothingSince) await repeatNothing(tx, later?.sending);
  const lostSlips = Math.max((same?.lastSlip ?? 0) - (await lastSlipOf(tx)), 0);
  const lastSerial = lostSlips + (leaveGaps ? SLIP_GAP : 0);
  if (lastSerial > 0) {
    const add = orAdd("transactionVersions", ["companyId"], ["lastSerial"]);
    await tx.insert("transactionVersions", [{ version: 0, lastSerial }], add);
  }
  // The replaced data may itself come from a restore that did not know the lost codes.
  const codeSuffix = leaveGaps ? newSuffix : same?.codeSuffix;
  if (codeSuffix) await setCodeSuffix(tx, codeSuffix);
  const restored = await companyInTransaction(tx.db, tx.dialect, company.id);
  onLogged(company.name, await logRestore(restored, Date.parse(header.createdAt), later?.users));
}

export function carryOver(options: RestoreOptions): CarryOver {
  const { header, dialect } = options;
  const newSuffix = newCodeSuffix();
  return async (before) => {
    const replacedById = await readReplaced(before, dialect);
    const companyIdBefore = await nextCompanyId(before);
    const { id: installation } = await readInstallation(before);
    // A backup of release 0.1.0 does not say where it was made.
    const wasMadeHere = (header.installation ?? installation) === installation;

    return async (db) => {
      for (const table of ["sessions", "loginTickets", "apiTokens", "personalLinks", "verificationCodes"] as const)
        await db.deleteFrom(table).execute();
      const value = Math.max((await nextCompanyId(db)) + gapSince(header, COMPANY_GAP), companyIdBefore);
      await db.updateTable("counters").set({ value }).where("name", "=", "nextCompanyId").execute();

      for (const company of await db.selectFrom("companies").selectAll().orderBy("id").execute()) {
        const replaced = replacedById.get(company.id);
        const isLater =
          wasMadeHere && replaced?.company.createdAt === company.createdAt && replaced.company.nextId >= company.nextId;
        const tx = await companyInTransaction(db, dialect, company.id);
        await moveOn(tx, company, { replaced, later: isLater ? replaced : undefined }, options, newSuffix);
      }
    };
  };
}
