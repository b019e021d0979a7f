// A classification's new method changes the ledger of every asset that follows it. For many assets the ledgers are
// worked out beforehand, into a table that no reader knows, and the commit copies them over in one statement.

import { type SqlBool, sql } from "kysely";
import type { Treatment } from "../../../../common/assets/book-fields.ts";
import type { DepreciationMethod } from "../../../../common/assets/model.ts";
import { batchesOf } from "../../../../common/batches.ts";
import { withMethod } from "../../../../common/books/book.ts";
import { nextLedger } from "../../../../common/books/record.ts";
import { HOUR } from "../../../../common/calendar.ts";
import { idsOf } from "../../../../common/collections.ts";
import { updateMany } from "../../../platform/db/bulk.ts";
import type { Services } from "../../../platform/http/route.ts";
import { scopeOfCompany } from "../../../platform/scope/open.ts";
import type { Query, RootScope, Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { mapInSlices } from "../../../platform/work/slices.ts";
import { type BookState, firstOpenMonth, readBookState } from "../book-state.ts";
import type { AssetRow } from "../tables.ts";
import { datingOf, notesUnclosed } from "./dating.ts";
import { PLANNED_FROM } from "./planned.ts";
import { raiseVersions } from "./versions.ts";

const BATCH = 2000;
const DROPPED_AT_ONCE = 20_000;

interface StagedLedgerRow {
  stageId: number;
  /** The asset's. */
  id: number;
  companyId: number;
  stagedAt: number;
  /** The row holds for as long as the asset has this revision, and `was` as its ledger. */
  revision: number;
  was: string | null;
  ledger: string | null;
}

declare module "../../../platform/db/schema.ts" {
  interface Tables {
    stagedLedgers: StagedLedgerRow;
  }
}

export interface MethodChange {
  readonly classificationId: number;
  readonly from: DepreciationMethod | null;
  readonly to: DepreciationMethod | null;
  readonly treatment?: Treatment;
}

export interface Stage {
  readonly id: number;
  /** All that its ledgers rest on, besides their assets. */
  readonly premises: string;
}

function premisesOf(scope: Scope, state: BookState, { from }: MethodChange): string {
  return [from, scope.today(), firstOpenMonth(state)].join();
}

function followers(
  scope: Scope,
  { classificationId }: MethodChange,
  which: "live" | "binned" | "both",
): Query<"assets"> {
  const members = scope.companyAssets(which).where("classificationId", "=", classificationId);
  return members.where("depreciationMethod", "is", null);
}

/** The index of a classification's assets leaves the bin out, so each is asked by itself. */
async function followerIds(scope: Scope, change: MethodChange, condition = sql<SqlBool>`1 = 1`): Promise<number[]> {
  const idsIn = (which: "live" | "binned") => followers(scope, change, which).select("id").where(condition);
  return (await idsIn("live").unionAll(idsIn("binned")).execute()).map(({ id }) => id);
}

function readRows(scope: Scope, change: MethodChange, ids: readonly number[]): Promise<AssetRow[]> {
  return followers(scope, change, "both").selectAll().where(scope.among("id", ids)).execute();
}

function ledgerMaker(scope: Scope, state: BookState, change: MethodChange): (asset: AssetRow) => string | null {
  const dating = datingOf(scope, state, { kind: "edit", treatment: change.treatment });
  return (asset) =>
    nextLedger(withMethod(asset, change.from), withMethod(asset, change.to), dating({ before: asset, after: asset }));
}

async function dropStage(scope: RootScope, stageId: number): Promise<void> {
  const rows = await scope.select("stagedLedgers").select("id").where("stageId", "=", stageId).execute();
  for (const some of batchesOf(idsOf(rows), DROPPED_AT_ONCE)) {
    await scope.write((tx) =>
      tx.delete("stagedLedgers").where("stageId", "=", stageId).where(tx.among("id", some)).execute(),
    );
  }
}

/** `commit` passes the stage on to `dateMethodChange`. Few assets need none. */
export async function withStagedLedgers<T>(
  scope: RootScope,
  change: MethodChange,
  commit: (stage?: Stage) => Promise<T>,
): Promise<T> {
  const ids = await followerIds(scope, change);
  if (ids.length < PLANNED_FROM) return commit();
  const state = await readBookState(scope);
  const premises = premisesOf(scope, state, change);
  const ledgerOf = ledgerMaker(scope, state, change);
  const stageId = await scope.write((tx) => tx.newId());
  const stagedAt = Date.now();
  try {
    for (const some of batchesOf(ids, BATCH)) {
      const rows = await mapInSlices(await readRows(scope, change, some), (asset) => {
        const { id, revision, ledger: was } = asset;
        return { stageId, id, stagedAt, revision, was, ledger: ledgerOf(asset) };
      });
      await scope.write((tx) => tx.insert("stagedLedgers", rows));
    }
    // Taking the table for empty, PostgreSQL would compare every staged row with every asset.
    if (scope.dialect === "postgres") await scope.write((tx) => sql`analyze "stagedLedgers"`.execute(tx.db));
    return await commit({ id: stageId, premises });
  } finally {
    // What is left goes in the upkeep, so a failure here must not pass for the commit's.
    await dropStage(scope, stageId).catch(() => {});
  }
}

/** For a classification whose method changes in this transaction: the assets that follow it change with it. */
export async function dateMethodChange(tx: WriteScope, change: MethodChange, stage?: Stage): Promise<void> {
  const state = await readBookState(tx);
  const stageId = stage?.premises === premisesOf(tx, state, change) ? stage.id : 0;
  // An asset that has left the classification, or got a method of its own, has another revision too.
  const holds = sql`staged."stageId" = ${stageId} and staged.id = assets.id and staged.revision = assets.revision
    and staged.was is not distinct from assets.ledger`;
  const overtaken = await followerIds(
    tx,
    change,
    sql`not exists (select 1 from "stagedLedgers" as staged where ${holds})`,
  );
  await sql`
    update assets set ledger = staged.ledger from "stagedLedgers" as staged
    where ${holds} and staged.ledger is distinct from staged.was`.execute(tx.db);

  const ledgerOf = ledgerMaker(tx, state, change);
  for (const some of batchesOf(overtaken, BATCH)) {
    const dated = (await readRows(tx, change, some)).flatMap((asset) => {
      const ledger = ledgerOf(asset);
      return ledger === asset.ledger ? [] : [{ ...asset, ledger }];
    });
    await updateMany(tx, "assets", dated, ["ledger"]);
  }
  await raiseVersions(tx, "all");
  if (notesUnclosed(state)) await noteFollowersUnclosed(tx, change);
}

/** As `noteUnclosed`, without reading their ids. */
async function noteFollowersUnclosed(tx: WriteScope, change: MethodChange): Promise<void> {
  const since = await tx.newId();
  for (const which of ["live", "binned"] as const) {
    await tx.db
      .insertInto("unclosedAssets")
      .columns(["companyId", "id", "since"])
      .expression(followers(tx, change, which).select(["companyId", "id", sql.lit(since).as("since")]))
      .onConflict((conflict) => conflict.columns(["companyId", "id"]).doUpdateSet({ since }))
      .execute();
  }
}

/** Those of a server that died. A stage that is still in use loses nothing but time. */
export async function dropOldStages({ database }: Services): Promise<void> {
  const old = database.reader.selectFrom("stagedLedgers").where("stagedAt", "<", Date.now() - HOUR);
  for (const { companyId, stageId } of await old.select(["companyId", "stageId"]).distinct().execute()) {
    await dropStage(await scopeOfCompany(database, companyId), stageId);
  }
}
