// Writes the accepted differences of a finished order back to the register.
import type { z } from "zod";
import { AppError, apiErrors } from "../../../common/api/errors.ts";
import { type Access, Permission } from "../../../common/api/permissions.ts";
import { AssetStatus, TEXT_LIMITS } from "../../../common/assets/model.ts";
import { isValidCode } from "../../../common/assets/rules.ts";
import type { Holder } from "../../../common/assets/standing.ts";
import { isDifference, type Settlement, type SkipReason, type settleItems } from "../../../common/inventory/items.ts";
import { isOpen, type Resolution } from "../../../common/inventory/model.ts";
import { inventoryErrors } from "../../../common/inventory/orders.ts";
import { fill, type Language } from "../../../common/language.ts";
import { toFen } from "../../../common/money.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { checkHolder } from "../assets/checks.ts";
import { readAssets } from "../assets/query/select.ts";
import { holdersOfCodes, insertAssets } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { applyTransaction } from "../transactions/apply.ts";
import { changeOrder, readOrder, visibleItems, visibleLateScans } from "./access.ts";
import { isElsewhere } from "./count.ts";
import type { ItemRow, OrderRow } from "./tables.ts";

type Request = z.output<typeof settleItems.input>;

interface Settling {
  readonly tx: WriteScope;
  readonly order: OrderRow;
  readonly request: Request;
  readonly language: Language;
  /** Leaves a row alone, for this reason. Answers with false, to be used in a filter. */
  skip(item: ItemRow, reason: SkipReason): false;
}

const NOTES = {
  move: { zh: "盘点“{{name}}”：按实盘变更", en: "Stock-taking “{{name}}”: moved to where it was seen" },
  scrap: { zh: "盘点“{{name}}”：盘亏", en: "Stock-taking “{{name}}”: not found" },
  register: { zh: "盘点“{{name}}”：盘盈", en: "Stock-taking “{{name}}”: surplus" },
};

/** The rows whose assets are as they were when they were counted, or missed. */
async function unchanged({ tx, order, skip }: Settling, items: readonly ItemRow[]): Promise<[ItemRow, AssetRow][]> {
  const ids = items.map(({ id }) => id);
  const assets = new Map((await readAssets(tx, ids)).map((asset) => [asset.id, asset]));
  // A scan from a phone with no signal was made well before it arrived, so the revision alone does not tell.
  const changes = await tx
    .select("assetChanges")
    .select(({ fn }) => ["assetId", fn.max("at").as("at")])
    .where(tx.among("assetId", ids))
    .where("kind", "<>", "print")
    .groupBy("assetId")
    .execute();
  const changedAt = new Map(changes.map(({ assetId, at }) => [assetId, at]));
  return items.flatMap((item): [ItemRow, AssetRow][] => {
    const asset = assets.get(item.id);
    if (!asset || asset.status === AssetStatus.scrapped) return skip(item, "gone") || [];
    const revised = item.seenRevision !== null && item.seenRevision !== asset.revision;
    if (revised || (changedAt.get(item.id) ?? 0) > (item.seenAt ?? order.createdAt)) return skip(item, "changed") || [];
    return [[item, asset]];
  });
}

const holderSeen = ({ seenDepartmentId, seenStaffId }: ItemRow): Partial<Holder> => ({
  departmentId: seenDepartmentId ?? undefined,
  staffId: seenStaffId ?? undefined,
});

/** The rows by the place where they were seen, without those whose department or person can no longer hold them. */
async function byPlace({ tx, skip }: Settling, items: readonly ItemRow[]): Promise<[ItemRow, ...ItemRow[]][]> {
  const groups = new Map<string, [ItemRow, ...ItemRow[]]>();
  for (const item of items) {
    const key = JSON.stringify([item.seenLocation, item.seenDepartmentId, item.seenStaffId]);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  for (const [key, group] of groups) {
    await checkHolder(tx, holderSeen(group[0])).catch((error: unknown) => {
      if (!(error instanceof AppError)) throw error;
      for (const item of group) skip(item, "placeGone");
      groups.delete(key);
    });
  }
  return [...groups.values()];
}

async function move(settling: Settling, items: readonly ItemRow[]): Promise<ItemRow[]> {
  const { tx, order, language, skip } = settling;
  const seen = items.filter((item) => (item.isAsset && item.result !== "missing") || skip(item, "notApplicable"));
  const moved = (await unchanged(settling, seen)).filter(
    ([item, asset]) => isElsewhere(asset, item) || skip(item, "notApplicable"),
  );
  const groups = await byPlace(
    settling,
    moved.map(([item]) => item),
  );
  for (const group of groups) {
    await applyTransaction(tx, {
      kind: TransactionKind.alter,
      assetIds: group.map(({ id }) => id),
      location: group[0].seenLocation ?? undefined,
      remark: fill(NOTES.move, language, { name: order.name }),
      ...holderSeen(group[0]),
    });
  }
  return groups.flat();
}

async function scrap(settling: Settling, items: readonly ItemRow[]): Promise<ItemRow[]> {
  const { tx, order, language, skip } = settling;
  const missing = items.filter((item) => item.result === "missing" || skip(item, "notApplicable"));
  const late = await visibleLateScans(tx, order.id).select("assetId").execute();
  const seenLate = new Set(late.map(({ assetId }) => assetId));
  const unseen = missing.filter((item) => !seenLate.has(item.id) || skip(item, "seenLate"));
  const lost = (await unchanged(settling, unseen)).map(([item]) => item);
  const reason = fill(NOTES.scrap, language, { name: order.name });
  if (lost.length > 0)
    await applyTransaction(tx, { kind: TransactionKind.scrap, assetIds: lost.map(({ id }) => id), reason });
  return lost;
}

async function register(settling: Settling, items: readonly ItemRow[]): Promise<ItemRow[]> {
  const { tx, order, request, language, skip } = settling;
  const taken = await holdersOfCodes(
    tx,
    items.map(({ codeKey }) => codeKey),
  );
  const fit = items.filter((item) => {
    if (item.isAsset) return skip(item, "notApplicable");
    if (item.code.length > TEXT_LIMITS.code || !isValidCode(item.code)) return skip(item, "badCode");
    if (taken.has(item.codeKey)) return skip(item, "codeTaken");
    return taken.set(item.codeKey, item.id);
  });
  const found = (await byPlace(settling, fit)).flat();
  const tree = await tx.departmentTree();
  const priceFen = request.buyPrice === undefined ? null : toFen(request.buyPrice);
  const assets = found.map(({ code, departmentId, seenStaffId, seenLocation }) => ({
    code,
    name: request.assetName ?? code,
    priceFen,
    staffId: seenStaffId,
    location: seenLocation ?? "",
    departmentId: tree.byId.has(departmentId) ? departmentId : null,
  }));
  await insertAssets(tx, assets, { kind: "create", note: fill(NOTES.register, language, { name: order.name }) });
  // The report shows what the surplus is worth.
  const rows = tx
    .update("inventoryItems")
    .where("orderId", "=", order.id)
    .where(
      tx.among(
        "id",
        found.map(({ id }) => id),
      ),
    );
  await rows.set({ priceFen, name: request.assetName ?? "" }).execute();
  return found;
}

const ACTIONS: Record<Settlement, [Access, Resolution, (settling: Settling, items: ItemRow[]) => Promise<ItemRow[]>]> =
  {
    move: [[Permission.alter], "moved", move],
    scrap: [[Permission.scrap], "scrapped", scrap],
    register: [[Permission.addAsset], "registered", register],
    leave: ["user", "left", async (_, items) => items],
  };

export async function settle(
  tx: WriteScope,
  request: Request,
  language: Language,
): Promise<z.output<typeof settleItems.output>> {
  const [access, resolution, apply] = ACTIONS[request.action];
  tx.require(access);
  const order = await readOrder(tx, request.anlageninventurId);
  if (isOpen(order.status)) throw inventoryErrors.orderOpen();
  const items = await visibleItems(tx, order.id).selectAll().where(tx.among("id", request.ids)).orderBy("id").execute();
  if (items.length < new Set(request.ids).size) throw apiErrors.notFound();

  const skipped: { assetCoding: string; reason: SkipReason }[] = [];
  const skip: Settling["skip"] = ({ code }, reason) => {
    skipped.push({ assetCoding: code, reason });
    return false;
  };
  const unsettled = items.filter((item) => {
    if (!isDifference(item)) return skip(item, "notApplicable");
    return item.resolution === null || item.resolution === "left" || skip(item, "settled");
  });
  const done = (await apply({ tx, order, request, language, skip }, unsettled)).map(({ id }) => id);
  await tx
    .update("inventoryItems")
    .set({ resolution })
    .where("orderId", "=", order.id)
    .where(tx.among("id", done))
    .execute();
  await changeOrder(tx, order);
  return { done: done.length, skipped };
}
