// Writes the accepted differences of a finished order back to the register.
import type { z } from "zod";
import { AppError, apiErrors } from "../../../common/api/errors.ts";
import { type Access, Permission } from "../../../common/api/permissions.ts";
import { AssetStatus, TEXT_LIMITS, UNREVISED_KINDS } from "../../../common/assets/model.ts";
import { isValidCode } from "../../../common/assets/rules.ts";
import { idsOf } from "../../../common/collections.ts";
import { isDifference, type Settlement, type SkipReason, type settleItems } from "../../../common/inventory/items.ts";
import { isOpen, type Resolution } from "../../../common/inventory/model.ts";
import { inventoryErrors, MAY_MANAGE } from "../../../common/inventory/orders.ts";
import { fill, type Language } from "../../../common/language.ts";
import { toFen } from "../../../common/money.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { checkHolder } from "../assets/checks.ts";
import { readAssets } from "../assets/query/select.ts";
import { holdersOfCodes, insertAssets } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { applyTransaction } from "../transactions/apply.ts";
import { undoForAssets } from "../transactions/undo.ts";
import { changeOrder, itemsOf, readOrder, visibleItems } from "./access.ts";
import { assetsNamedBy } from "./identify.ts";
import { type Move, moveTo, readLocations } from "./places.ts";
import { lostAmong } from "./sightings.ts";
import type { ItemRow, OrderRow } from "./tables.ts";

type Request = z.output<typeof settleItems.input>;
type Answer = z.output<typeof settleItems.output>;

interface Settling {
  readonly tx: WriteScope;
  readonly order: OrderRow;
  readonly request: Request;
  readonly language: Language;
  /** The rows that are left alone, each with its reason. */
  readonly skipped: Answer["skipped"];
}

const NOTES = {
  move: { zh: "盘点“{{name}}”：按实盘变更", en: "Stock-taking “{{name}}”: moved to where it was seen" },
  scrap: { zh: "盘点“{{name}}”：盘亏", en: "Stock-taking “{{name}}”: not found" },
  register: { zh: "盘点“{{name}}”：盘盈", en: "Stock-taking “{{name}}”: surplus" },
};

/** Leaves the rows that `isUnfit` picks alone, for this reason, and answers with the others. */
function skip(
  { skipped }: Settling,
  items: readonly ItemRow[],
  reason: SkipReason,
  isUnfit: (item: ItemRow) => boolean,
): ItemRow[] {
  const fit: ItemRow[] = [];
  for (const item of items) {
    if (isUnfit(item)) skipped.push({ assetCoding: item.code, reason });
    else fit.push(item);
  }
  return fit;
}

async function changeItems(
  { tx, order }: Settling,
  items: readonly ItemRow[],
  change: Partial<ItemRow>,
): Promise<void> {
  const rows = tx.update("inventoryItems").where("orderId", "=", order.id);
  await rows
    .set(change)
    .where(tx.among("id", idsOf(items)))
    .execute();
}

async function assetsOf({ tx }: Settling, items: readonly ItemRow[]): Promise<Map<number, AssetRow>> {
  const assets = await readAssets(tx, idsOf(items));
  return new Map(assets.map((asset) => [asset.id, asset]));
}

function unsettled(settling: Settling, items: readonly ItemRow[]): ItemRow[] {
  const differences = skip(settling, items, "notApplicable", (item) => !isDifference(item));
  return skip(settling, differences, "settled", ({ resolution }) => resolution !== null && resolution !== "left");
}

/** A new name of an asset's place, or a merge of its department, raises its revision but moves nothing. */
const RENAMINGS = ["place", "merge"] as const;

/** How often that has happened to each counted asset since. */
async function renamingsSince(tx: WriteScope, items: readonly ItemRow[]): Promise<Map<number, number>> {
  const seenAt = new Map(items.map((item) => [item.id, item.seenAt ?? 0]));
  const records = tx.select("assetChanges").select(["assetId", "at"]).where("kind", "in", RENAMINGS);
  const counts = new Map<number, number>();
  for (const { assetId, at } of await records.where(tx.among("assetId", idsOf(items))).execute()) {
    if (at >= (seenAt.get(assetId) ?? 0)) counts.set(assetId, (counts.get(assetId) ?? 0) + 1);
  }
  return counts;
}

/** The rows whose assets are as they were when they were counted, or missed. */
async function unchanged(
  settling: Settling,
  items: readonly ItemRow[],
  assets: ReadonlyMap<number, AssetRow>,
): Promise<ItemRow[]> {
  const { tx, order } = settling;
  // A scan from a phone with no signal was made well before it arrived, so the revision alone does not tell.
  const changes = await tx
    .select("assetChanges")
    .select(({ fn }) => ["assetId", fn.max("at").as("at")])
    .where(tx.among("assetId", idsOf(items)))
    .where("kind", "not in", [...UNREVISED_KINDS, ...RENAMINGS])
    .groupBy("assetId")
    .execute();
  const changedAt = new Map(changes.map(({ assetId, at }) => [assetId, at]));
  const renamings = await renamingsSince(tx, items);
  const isGone = ({ id }: ItemRow): boolean => !assets.has(id) || assets.get(id)?.status === AssetStatus.scrapped;
  const hasChanged = ({ id, seenRevision, seenAt }: ItemRow): boolean => {
    const isRevised =
      seenRevision !== null && seenRevision + (renamings.get(id) ?? 0) < (assets.get(id)?.revision ?? 0);
    return isRevised || (changedAt.get(id) ?? 0) > (seenAt ?? order.createdAt);
  };
  const present = skip(settling, items, "gone", isGone);
  return skip(settling, present, "changed", hasChanged);
}

async function canHold(tx: WriteScope, holder: Move): Promise<boolean> {
  try {
    await checkHolder(tx, holder);
    return true;
  } catch (error) {
    if (error instanceof AppError) return false;
    throw error;
  }
}

/** The rows by where they go, without those whose department or person can no longer hold them. */
async function groupByMove(
  settling: Settling,
  items: readonly ItemRow[],
  moveOf: (item: ItemRow) => Move,
): Promise<{ move: Move; items: ItemRow[] }[]> {
  const groups = new Map<string, { move: Move; items: ItemRow[] }>();
  for (const item of items) {
    const move = moveOf(item);
    const key = JSON.stringify(move);
    const group = groups.get(key) ?? { move, items: [] };
    group.items.push(item);
    groups.set(key, group);
  }
  for (const [key, group] of groups) {
    if (await canHold(settling.tx, group.move)) continue;
    skip(settling, group.items, "placeGone", () => true);
    groups.delete(key);
  }
  return [...groups.values()];
}

/** The count has seen for itself where these are, so they do not follow their wholes. */
async function countedParts({ tx, order }: Settling): Promise<number[]> {
  const parts = tx.companyAssets().select("assets.id").where("parentId", "is not", null);
  const seen = itemsOf(tx, order.id).select("id").where("seenAt", "is not", null).where("id", "in", parts);
  return (await seen.execute()).map(({ id }) => id);
}

async function acceptMoves(settling: Settling, given: readonly ItemRow[]): Promise<ItemRow[]> {
  const { tx, order, language } = settling;
  let items = unsettled(settling, given);
  items = skip(settling, items, "notApplicable", (item) => !item.isAsset || item.result === "missing");
  const assets = await assetsOf(settling, items);
  items = await unchanged(settling, items, assets);
  const tree = await tx.departmentTree();
  const today = await readLocations(tx, items);
  const moveOf = (item: ItemRow): Move | undefined =>
    moveTo({ ...item, ...today(item) }, assets.get(item.id) ?? item, tree);
  items = skip(settling, items, "notApplicable", (item) => !moveOf(item));

  const groups = await groupByMove(settling, items, (item) => moveOf(item) ?? {});
  const stayingIds = await countedParts(settling);
  const remark = fill(NOTES.move, language, { name: order.name });
  for (const group of groups) {
    await applyTransaction(tx, {
      kind: TransactionKind.alter,
      assetIds: idsOf(group.items),
      stayingIds,
      remark,
      ...group.move,
    });
  }
  return groups.flatMap((group) => group.items);
}

/** The rows that may be written off. */
async function lostRows(settling: Settling, given: readonly ItemRow[]): Promise<ItemRow[]> {
  const { tx, order } = settling;
  let items = unsettled(settling, given);
  items = skip(settling, items, "notApplicable", ({ result }) => result !== "missing");
  const lost = await lostAmong(tx, order, idsOf(items));
  items = skip(settling, items, "seenLate", ({ id }) => !lost.has(id));
  return unchanged(settling, items, await assetsOf(settling, items));
}

async function writeOff(settling: Settling, given: readonly ItemRow[]): Promise<ItemRow[]> {
  const { tx, order, language } = settling;
  const items = await lostRows(settling, given);
  if (items.length === 0) return [];

  const reason = fill(NOTES.scrap, language, { name: order.name });
  const writeOffId = await applyTransaction(tx, {
    kind: TransactionKind.scrap,
    assetIds: idsOf(items),
    reason,
    isLoss: true,
  });
  await changeItems(settling, items, { writeOffId });
  return items;
}

/** Puts written-off assets back as they were. The scrap transaction stays, because its slip may have been signed. */
async function reinstate(settling: Settling, given: readonly ItemRow[]): Promise<ItemRow[]> {
  let items = skip(settling, given, "notApplicable", ({ resolution }) => resolution !== "scrapped");
  const assets = await assetsOf(settling, items);
  items = skip(settling, items, "gone", ({ id }) => !assets.has(id));
  items = skip(settling, items, "changed", ({ id, writeOffId }) => {
    const asset = assets.get(id);
    return asset?.status === AssetStatus.scrapped && (!writeOffId || asset.lastTransactionId !== writeOffId);
  });
  // The others are back already, as someone has deleted the transaction.
  const scrapped = items.filter(({ id }) => assets.get(id)?.status === AssetStatus.scrapped);
  for (const writeOffId of new Set(scrapped.flatMap((item) => item.writeOffId ?? []))) {
    const ofThisWriteOff = scrapped.filter((item) => item.writeOffId === writeOffId);
    await undoForAssets(settling.tx, writeOffId, idsOf(ofThisWriteOff));
  }
  return items;
}

/** The unknown codes that can be given to new assets. */
async function withFreeCodes(settling: Settling, given: readonly ItemRow[]): Promise<ItemRow[]> {
  const { tx, order } = settling;
  let items = skip(settling, given, "notApplicable", ({ isAsset }) => isAsset === 1);
  items = skip(settling, items, "badCode", ({ code }) => code.length > TEXT_LIMITS.code || !isValidCode(code));
  const keys = items.map(({ codeKey }) => codeKey);
  const taken = await holdersOfCodes(tx, keys);
  items = skip(settling, items, "codeTaken", ({ codeKey }) => taken.has(codeKey));
  const codes = items.map(({ code }) => code);
  const named = await assetsNamedBy(tx, order.id, codes);
  return skip(settling, items, "knownAsset", ({ code }) => Boolean(named.get(code)?.length));
}

async function register(settling: Settling, given: readonly ItemRow[]): Promise<ItemRow[]> {
  const { tx, order, request, language } = settling;
  const free = await withFreeCodes(settling, unsettled(settling, given));
  // Of two rows with one code, only the first can have it.
  const firstWithCode = new Map(free.toReversed().map((item) => [item.codeKey, item]));
  const distinct = skip(settling, free, "codeTaken", (item) => firstWithCode.get(item.codeKey) !== item);
  const groups = await groupByMove(settling, distinct, (item) => ({
    departmentId: item.seenDepartmentId ?? undefined,
    staffId: item.seenStaffId ?? undefined,
  }));
  const items = groups.flatMap((group) => group.items);

  const tree = await tx.departmentTree();
  const today = await readLocations(tx, items);
  const priceFen = request.buyPrice === undefined ? null : toFen(request.buyPrice);
  const assets = items.map((item) => {
    const departmentId = item.seenDepartmentId ?? item.departmentId;
    return {
      code: item.code,
      name: request.assetName ?? item.code,
      priceFen,
      staffId: item.seenStaffId,
      location: today(item).seenLocation ?? "",
      departmentId: tree.byId.has(departmentId) ? departmentId : null,
    };
  });
  await insertAssets(tx, assets, { kind: "create", note: fill(NOTES.register, language, { name: order.name }) });
  // The report shows what the surplus is worth.
  await changeItems(settling, items, { priceFen, quantity: 1, name: request.assetName ?? "" });
  return items;
}

interface Action {
  readonly access: Access;
  readonly resolution: Resolution;
  /** Answers with the rows that it has settled. */
  readonly apply: (settling: Settling, items: readonly ItemRow[]) => ItemRow[] | Promise<ItemRow[]>;
}

const ACTIONS: Record<Settlement, Action> = {
  move: { access: [Permission.alter], resolution: "moved", apply: acceptMoves },
  scrap: { access: [Permission.scrap], resolution: "scrapped", apply: writeOff },
  reinstate: { access: [Permission.scrap], resolution: "reinstated", apply: reinstate },
  register: { access: [Permission.addAsset], resolution: "registered", apply: register },
  leave: { access: "user", resolution: "left", apply: unsettled },
};

async function beginSettling(
  tx: WriteScope,
  request: Request,
  language: Language,
): Promise<{ settling: Settling; items: ItemRow[] }> {
  const order = await readOrder(tx, request.anlageninventurId);
  if (isOpen(order.status)) throw inventoryErrors.orderOpen();
  const items = await visibleItems(tx, order.id).selectAll().where(tx.among("id", request.ids)).orderBy("id").execute();
  if (items.length < new Set(request.ids).size) throw apiErrors.notFound();
  return { settling: { tx, order, request, language, skipped: [] }, items };
}

export async function settle(tx: WriteScope, request: Request, language: Language): Promise<Answer> {
  const { access, resolution, apply } = ACTIONS[request.action];
  tx.require(access);
  const { settling, items } = await beginSettling(tx, request, language);
  const done = await apply(settling, items);
  await changeItems(settling, done, { resolution });
  await changeOrder(tx, settling.order);
  return { done: done.length, skipped: settling.skipped };
}

/**
 * For a write-off that goes by a request, and so is of all its assets or none. Answers with the function that
 * settles their rows, once the given operation has scrapped them.
 */
export async function requireLost(
  tx: WriteScope,
  orderId: number,
  ids: number[],
): Promise<(writeOffId: number) => Promise<void>> {
  tx.require(MAY_MANAGE);
  const { settling, items } = await beginSettling(tx, { anlageninventurId: orderId, ids, action: "scrap" }, "zh");
  await lostRows(settling, items);
  const [skipped] = settling.skipped;
  if (skipped) throw inventoryErrors.noLongerLost({ code: skipped.assetCoding });
  return async (writeOffId) => {
    await changeItems(settling, items, { writeOffId, resolution: "scrapped" });
    await changeOrder(tx, settling.order);
  };
}
