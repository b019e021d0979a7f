import { randomUUID } from "node:crypto";
import { apiErrors } from "../../../common/api/errors.ts";
import { fold } from "../../../common/fold.ts";
import type { Scan, ScanAnswer } from "../../../common/inventory/items.ts";
import { InventoryStatus, isOpen, type ScanOutcome } from "../../../common/inventory/model.ts";
import { inventoryErrors } from "../../../common/inventory/orders.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { FLAGGED } from "../assets/count-flags.ts";
import { codeKeyOf } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { changeOrder, mayCount, readOrder, visibleItems } from "./access.ts";
import { identify, type Subject } from "./identify.ts";
import { moveProgress } from "./progress.ts";
import type { ItemRow, OrderRow, ScanRow, Sighting } from "./tables.ts";

const UNSEEN: Sighting = {
  seenLocation: null,
  seenDepartmentId: null,
  seenStaffId: null,
  seenById: null,
  seenByName: null,
  seenAt: null,
  seenRevision: null,
};
const OR_RECOUNT = orUpdate(["orderId", "id"], ["result", "version", ...Object.keys(UNSEEN)]);

export function isElsewhere(place: Pick<AssetRow, "location" | "departmentId" | "staffId">, seen: Sighting): boolean {
  return (
    (seen.seenLocation !== null && fold(seen.seenLocation) !== fold(place.location)) ||
    (seen.seenDepartmentId !== null && seen.seenDepartmentId !== place.departmentId) ||
    (seen.seenStaffId !== null && seen.seenStaffId !== place.staffId)
  );
}

/** A department or person that is gone, or not the user's, is dropped: a queued scan must never be refused for it. */
async function sightings(tx: WriteScope, order: OrderRow, scans: readonly Scan[]): Promise<Sighting[]> {
  const known = async (table: "departments" | "staff", column: string, ids: number[]): Promise<Set<number>> => {
    const rows = ids.length > 0 && tx.select(table).select("id").where(tx.among("id", ids)).where(tx.inScope(column));
    return new Set(rows ? (await rows.execute()).map(({ id }) => id) : []);
  };
  const departments = await known(
    "departments",
    "id",
    scans.flatMap((scan) => scan.affiliatedDept ?? []),
  );
  const staff = await known(
    "staff",
    "departmentId",
    scans.flatMap((scan) => scan.affiliatedStaff ?? []),
  );
  return scans.map(({ depositSite, affiliatedDept = 0, affiliatedStaff = 0, ageMs }) => ({
    seenLocation: depositSite || null,
    seenDepartmentId: departments.has(affiliatedDept) ? affiliatedDept : null,
    seenStaffId: staff.has(affiliatedStaff) ? affiliatedStaff : null,
    seenById: tx.actor.userId,
    seenByName: tx.actor.userName,
    seenAt: Math.max(Math.round(tx.now - ageMs), order.createdAt),
    seenRevision: null,
  }));
}

/** A row for an asset that the order did not expect, or for a code that no asset has. */
function surplusRow(tx: WriteScope, orderId: number, id: number, { code, asset }: Subject, seen: Sighting): ItemRow {
  const { name = "", specifications = "", epc = "", location = "", staffId = null, priceFen = null } = asset ?? {};
  // An unknown code goes to one of the counter's departments, or they could not see it.
  const departmentId = (asset ? asset.departmentId : (seen.seenDepartmentId ?? tx.actor.departments?.[0])) ?? 0;
  return {
    orderId,
    id,
    companyId: tx.companyId,
    result: "surplus",
    version: 0,
    isAsset: asset ? 1 : 0,
    resolution: null,
    code,
    codeKey: codeKeyOf(code),
    name,
    specifications,
    epc,
    location,
    departmentId,
    staffId,
    priceFen,
    ...seen,
  };
}

/** An asset that has been seen again is no longer missing. */
async function clearMissing(tx: WriteScope, seen: readonly ItemRow[]): Promise<void> {
  if (seen.length === 0) return;
  const flagged = tx
    .update("inventoryItems")
    .where(FLAGGED)
    .where(
      tx.among(
        "id",
        seen.map(({ id }) => id),
      ),
    );
  await flagged.set({ resolution: "foundLater" }).execute();
}

async function applyScans(
  tx: WriteScope,
  order: OrderRow,
  scans: readonly (Scan & { id: string })[],
): Promise<ScanRow[]> {
  const subjects = await identify(tx, order.id, scans);
  const seenAll = await sightings(tx, order, scans);
  const version = await changeOrder(tx, order, isOpen(order.status) ? { status: InventoryStatus.inProgress } : {});
  const unknownKeys = subjects.flatMap(({ item, asset, code }) => (item || asset ? [] : codeKeyOf(code)));
  // An unknown code is one surplus, whichever department's counter saw it first.
  const listed = tx
    .select("inventoryItems")
    .select("codeKey")
    .where("orderId", "=", order.id)
    .where(tx.among("codeKey", unknownKeys))
    .where((row) => row.or([row("isAsset", "=", 0), tx.inScope("departmentId")]));
  const counted = new Set<number | string>(
    unknownKeys.length > 0 ? (await listed.execute()).map(({ codeKey }) => codeKey) : [],
  );
  let nextId = unknownKeys.length > 0 ? await tx.newIds(unknownKeys.length) : 0;
  const before: ItemRow[] = [];
  const after: ItemRow[] = [];

  function count(subject: Subject, seen: Sighting): ScanOutcome {
    const { item, asset, code } = subject;
    const key = (item ?? asset)?.id ?? codeKeyOf(code);
    if (!isOpen(order.status)) return "late";
    if (key === "") return "unknown";
    if (counted.has(key) || (item && item.result !== "pending")) return "already";
    counted.add(key);
    if (!item) {
      after.push(surplusRow(tx, order.id, asset?.id ?? nextId++, subject, seen));
      return asset ? "notInOrder" : "unknown";
    }
    // An asset that was properly moved after the order was made is where it should be.
    const result = isElsewhere(asset ?? item, seen) ? "elsewhere" : "found";
    before.push(item);
    after.push({ ...item, ...seen, result, version });
    return result;
  }

  const rows = scans.map(({ id }, index): ScanRow => {
    const subject = subjects[index] as Subject;
    const seen = { ...(seenAll[index] as Sighting), seenRevision: subject.asset?.revision ?? null };
    const known = subject.item ?? subject.asset;
    return {
      orderId: order.id,
      id,
      companyId: tx.companyId,
      outcome: count(subject, seen),
      code: subject.code,
      assetId: subject.item?.isAsset === 0 ? null : (known?.id ?? null),
      departmentId: known?.departmentId ?? tx.actor.departments?.[0] ?? 0,
      name: known?.name ?? "",
      location: seen.seenLocation ?? "",
      userId: tx.actor.userId,
      userName: tx.actor.userName,
      at: seen.seenAt ?? tx.now,
    };
  });
  await tx.insert("inventoryItems", after, OR_RECOUNT);
  await moveProgress(tx, before, after);
  await clearMissing(tx, after);
  await tx.insert("inventoryScans", rows);
  return rows;
}

export async function countScans(tx: WriteScope, orderId: number, given: readonly Scan[]): Promise<ScanAnswer[]> {
  const order = await readOrder(tx, orderId);
  if (!mayCount(tx, order)) throw apiErrors.forbidden();
  // Senders choose their ids, so each has a space of their own.
  const scans = given.map((scan) => ({ ...scan, id: `${tx.actor.userId}:${scan.id ?? randomUUID()}` }));
  const sent = tx.select("inventoryScans").selectAll().where("orderId", "=", orderId);
  const earlier = await sent
    .where(
      tx.among(
        "id",
        scans.map(({ id }) => id),
      ),
    )
    .execute();
  const fresh = new Map(scans.map((scan) => [scan.id, scan]));
  for (const { id } of earlier) fresh.delete(id);
  const added = fresh.size > 0 ? await applyScans(tx, order, [...fresh.values()]) : [];
  const rows = new Map([...earlier, ...added].map((row) => [row.id, row]));
  return scans.map(({ id }) => {
    const { outcome, assetId, code, name } = rows.get(id) as ScanRow;
    return { id: id.slice(id.indexOf(":") + 1), outcome, assetId, assetCoding: code, assetName: name };
  });
}

export async function takeBack(tx: WriteScope, orderId: number, ids: readonly number[]): Promise<void> {
  const order = await readOrder(tx, orderId);
  if (!isOpen(order.status)) throw inventoryErrors.orderClosed();
  const before = await visibleItems(tx, orderId).selectAll().where(tx.among("id", ids)).execute();
  if (before.length < new Set(ids).size) throw apiErrors.notFound();
  const version = await changeOrder(tx, order);
  const surplus = before.filter(({ result }) => result === "surplus").map(({ id }) => id);
  const after = before
    .filter(({ result }) => result !== "surplus")
    .map((item): ItemRow => ({ ...item, ...UNSEEN, result: "pending", version }));
  await tx.delete("inventoryItems").where("orderId", "=", orderId).where(tx.among("id", surplus)).execute();
  await tx.insert("inventoryItems", after, OR_RECOUNT);
  await moveProgress(tx, before, after);
}
