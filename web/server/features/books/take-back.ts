// Taking a mistaken event back. Its entry goes, and its slip and its place in the history stay.
import { AssetStatus } from "../../../common/assets/model.ts";
import { methodOf } from "../../../common/books/book.ts";
import { withTerms } from "../../../common/books/effect.ts";
import { bookErrors as errors } from "../../../common/books/errors.ts";
import { type SlipContent, takeBackBookEvent } from "../../../common/books/events.ts";
import { ledgerText, readLedger } from "../../../common/books/ledger.ts";
import { monthNumber } from "../../../common/books/months.ts";
import { route } from "../../platform/http/route.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { firstOpenMonth, readBookState } from "../assets/book-state.ts";
import { deletedAmong, requireAsset } from "../assets/checks.ts";
import { formerIds, readChanges, reversalOf } from "../assets/store/changes.ts";
import { type AssetUpdate, type Cause, purgeAssets, updateAssets } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { classificationOf, patchOf, requireRightsFor } from "./events.ts";
import { contentOf, requireSlip } from "./slips.ts";
import type { SlipRow } from "./tables.ts";

async function recordedReversal(tx: WriteScope, slip: SlipRow, asset: AssetRow): Promise<AssetUpdate> {
  const own = tx
    .select("assetChanges")
    .select("changes")
    .where("sourceId", "=", slip.id)
    .where("assetId", "=", asset.id);
  const changes = readChanges((await own.executeTakeFirstOrThrow()).changes);
  return reversalOf(asset, changes, { of: "scrap", gone: await deletedAmong(tx, formerIds(changes)) });
}

async function exitReversal(tx: WriteScope, slip: SlipRow, asset: AssetRow): Promise<AssetUpdate> {
  const { exit, ...rest } = readLedger(asset.ledger);
  if (exit?.slipId !== slip.id) throw errors.takeBackLatest({ code: asset.code });
  const reversal = await recordedReversal(tx, slip, asset);
  return { ...reversal, patch: { ...reversal.patch, ledger: ledgerText(rest) } };
}

/** The entry tells what to go back to, since corrections that were made after the event have reached it too. */
async function entryReversal(tx: WriteScope, slip: SlipRow, asset: AssetRow): Promise<AssetUpdate> {
  const ledger = readLedger(asset.ledger);
  const { entries = [] } = ledger;
  const entry = entries.at(-1);
  if (entry?.sourceId !== slip.id || asset.status === AssetStatus.scrapped)
    throw errors.takeBackLatest({ code: asset.code });
  const { was } = entry;
  const restored = { ...withTerms(asset, was), ledger: ledgerText({ ...ledger, entries: entries.slice(0, -1) }) };
  const patch = patchOf(asset, restored);
  // Only the change record knows what was blank, and what was paid in another currency.
  const { patch: recorded = {} } = await recordedReversal(tx, slip, asset);
  const { originalFen, originalCurrency, exchangeRate, depreciationMethod: own = asset.depreciationMethod } = recorded;
  if (recorded.priceFen === was.priceFen) Object.assign(patch, { originalFen, originalCurrency, exchangeRate });
  if (recorded.residualFen === null && was.residualFen === 0) patch.residualFen = null;
  const inherited = (await classificationOf(tx, asset))?.depreciationMethod;
  patch.depreciationMethod = methodOf(own, inherited) === was.method ? own : was.method;
  const kind = slip.kind === "split" ? "estimate" : slip.kind;
  return { before: asset, event: { kind, lifeMonths: was.lifeMonths }, patch };
}

type Offshoot = NonNullable<SlipContent["newAsset"]>;

/** It must not wait in the bin: restored, it would count its share a second time. */
async function removeOffshoot(tx: WriteScope, { id, code }: Offshoot, cause: Cause): Promise<void> {
  // Deleting it has not brought back what was split off from it in turn.
  const ownSplits = tx.select("bookSlips").select("id").where("assetId", "=", id).where("kind", "=", "split");
  if (await ownSplits.where("takenBackAt", "is", null).executeTakeFirst()) throw errors.takeBackLatest({ code });
  const part = await tx.companyAssets("both").selectAll().where("id", "=", id).executeTakeFirst();
  if (!part) return;
  if (part.deletedAt === null) {
    if (part.revision > 1) throw errors.takeBackLatest({ code: part.code });
    await updateAssets(tx, [{ before: part, event: { kind: "withdraw", at: tx.now } }], cause);
  }
  await purgeAssets(tx, [id]);
}

async function takeBack(tx: WriteScope, id: number, reason: string): Promise<null> {
  const slip = await requireSlip(tx, id);
  requireRightsFor(tx, slip.kind);
  const { number, disposal, newAsset } = contentOf(slip);
  if (slip.takenBackAt !== null) throw errors.takenBackAlready({ number });
  if (monthNumber(slip.month) < firstOpenMonth(await readBookState(tx)))
    throw errors.takeBackClosed({ month: slip.month });
  const asset = await requireAsset(tx, slip.assetId);
  const reversal = await (disposal?.isWhole ? exitReversal : entryReversal)(tx, slip, asset);
  const cause: Cause = { kind: "takeBack", sourceId: id, note: number };
  // To take a disposal or a split back is not to dispose of anything.
  const ungated = tx.as({ approvalGates: undefined });
  if (newAsset) await removeOffshoot(ungated, newAsset, cause);
  await updateAssets(ungated, [reversal], cause);
  const mark = { takenBackBy: tx.actor.userName, takenBackAt: tx.now, reason };
  await tx.update("bookSlips").set(mark).where("id", "=", id).execute();
  await logActivity(tx, "books.takeBack", { zh: `撤销单据 ${number}`, en: `Took back the slip ${number}` });
  return null;
}

export const takeBackRoute = route(takeBackBookEvent, ({ scope, input }) =>
  scope.commit((tx) => takeBack(tx, input.id, input.reason)),
);
