import { randomUUID } from "node:crypto";
import { AssetStatus } from "../../../common/assets/model.ts";
import { idsOf } from "../../../common/collections.ts";
import type { Scan, ScanAnswer } from "../../../common/inventory/items.ts";
import {
  codeOfScan,
  InventoryStatus,
  isOpen,
  type ScanNote,
  type ScanOutcome,
} from "../../../common/inventory/model.ts";
import { DepartmentTree } from "../../platform/scope/department-tree.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { IS_MISSING } from "../assets/count-flags.ts";
import { removalOf, replaceItems } from "../assets/count-rows.ts";
import { changeOrder, readOrderToCount } from "./access.ts";
import { type Whereabouts, whereaboutsOf } from "./holders.ts";
import { identify, type Subject } from "./identify.ts";
import { moveTo, namesPlace, readPlaces, type SeenPlace } from "./places.ts";
import { keyOfScan, type RowKey, surplusRow, withScan } from "./rows.ts";
import { afterScansOf, IS_WRITTEN_OFF } from "./sightings.ts";
import type { ItemRow, OrderRow, ScanRow } from "./tables.ts";
import { takeBackScans } from "./take-back.ts";

/** A scan under the id with which it is stored. */
type NamedScan = Scan & { readonly id: string; readonly isOwnWord?: true };

/** What is read once for all the scans of a request. */
interface Counting {
  readonly tx: WriteScope;
  readonly order: OrderRow;
  readonly tree: DepartmentTree;
  readonly placeOf: (scan: Scan) => SeenPlace;
  /** The ids of the scanned assets that are written off as lost. */
  readonly writtenOff: ReadonlySet<number>;
}

async function writtenOffAmong(tx: WriteScope, subjects: readonly Subject[]): Promise<Set<number>> {
  const scrapped = subjects.flatMap(({ asset }) => (asset?.status === AssetStatus.scrapped ? asset.id : []));
  if (scrapped.length === 0) return new Set();
  const rows = tx.select("inventoryItems").select("id").where(IS_MISSING).where(tx.among("id", scrapped));
  return new Set((await rows.where(IS_WRITTEN_OFF).execute()).map(({ id }) => id));
}

/** Where the order lists the asset and where the register has it now. Empty for an unknown code. */
function registeredPlaces({ item, asset }: Subject): (ItemRow | NonNullable<Subject["asset"]>)[] {
  return [...(item?.isAsset ? [item] : []), ...(asset ? [asset] : [])];
}

function noteOn({ tx, writtenOff }: Counting, subject: Subject): ScanNote | null {
  const places = registeredPlaces(subject);
  if (places.length === 0) return subject.candidates.length > 1 ? "ambiguous" : null;
  if (!places.some(({ departmentId }) => tx.coversDepartment(departmentId))) return "otherDepartment";
  return writtenOff.has(subject.asset?.id ?? 0) ? "writtenOff" : removalOf(subject.asset);
}

/** An unknown code goes where its counter can see it and, if possible, also whoever made the order. */
function departmentOfUnknownCode({ tx, order }: Counting, place: SeenPlace): number {
  if (place.seenDepartmentId !== null) return place.seenDepartmentId;
  return tx.coversDepartment(order.homeDepartmentId) ? order.homeDepartmentId : (tx.actor.departments?.[0] ?? 0);
}

/** The scan as it is stored, but for the outcome that it has in an open order. */
function recordOf(counting: Counting, scan: NamedScan, subject: Subject): ScanRow {
  const { tx, order, tree } = counting;
  const place = counting.placeOf(scan);
  const note = noteOn(counting, subject);
  const places = registeredPlaces(subject);
  const [known] = places;
  // An asset that was moved during the count is right in either place. One that another department's counter came
  // across is elsewhere, unless she says where she is.
  const isElsewhere = namesPlace(place)
    ? places.every((registered) => moveTo(place, registered, tree))
    : note === "otherDepartment";
  const at = Math.max(Math.round(tx.now - scan.ageMs), order.createdAt);
  return {
    orderId: order.id,
    id: scan.id,
    companyId: tx.companyId,
    outcome: isOpen(order.status) ? "unknown" : "late",
    note,
    assetId: known?.id ?? null,
    departmentId: known ? (known.departmentId ?? 0) : departmentOfUnknownCode(counting, place),
    code: subject.code,
    name: known?.name ?? "",
    location: place.seenLocation ?? "",
    seenPlaceId: place.seenPlaceId,
    seenDepartmentId: place.seenDepartmentId,
    seenStaffId: place.seenStaffId,
    isElsewhere: Number(isElsewhere),
    assetRevision: subject.asset?.revision ?? null,
    userId: tx.actor.userId,
    userName: tx.actor.userName,
    at,
    takenBack: 0,
    isOwnWord: scan.isOwnWord ? 1 : 0,
    validUntil: order.finishedAt === null ? null : Math.max(order.finishedAt, at),
  };
}

function outcomeOf(before: ItemRow | undefined, after: ItemRow): ScanOutcome {
  if (before?.result === after.result && before.isOwnWord === after.isOwnWord) return "already";
  if (after.result === "found" || after.result === "elsewhere") return after.result;
  return after.isAsset ? "notInOrder" : "unknown";
}

/** Counts the scans into an open order's rows, and gives each its outcome. */
async function countIntoRows(
  { tx, order }: Counting,
  scans: readonly { record: ScanRow; subject: Subject }[],
): Promise<void> {
  const before = new Map<RowKey, ItemRow>();
  const after = new Map<RowKey, ItemRow>();
  const newCodes = scans.filter(({ subject }) => !subject.item && !subject.asset).length;
  let nextId = newCodes > 0 ? await tx.newIds(newCodes) : 0;
  for (const { record, subject } of scans) {
    const key = keyOfScan(record);
    // A tick for an asset that does not exist has no code to list.
    if (key === "") continue;
    const current = after.get(key) ?? subject.item;
    const counted = withScan(current ?? surplusRow(subject.asset?.id ?? nextId++, record, subject.asset), record);
    record.outcome = outcomeOf(current, counted);
    if (counted === current) continue;
    if (subject.item) before.set(key, subject.item);
    after.set(key, counted);
  }
  await replaceItems(tx, order.id, [...before.values()], [...after.values()]);
}

export async function addScans(tx: WriteScope, order: OrderRow, scans: readonly NamedScan[]): Promise<ScanRow[]> {
  if (scans.length === 0) return [];
  const subjects = await identify(tx, order.id, scans);
  const tree = scans.some((scan) => scan.affiliatedDept) ? await tx.departmentTree() : new DepartmentTree([]);
  const counting: Counting = {
    tx,
    order,
    tree,
    placeOf: await readPlaces(tx, scans, tree),
    writtenOff: await writtenOffAmong(tx, subjects),
  };
  const judged = subjects.map((subject, index) => {
    const record = recordOf(counting, scans[index] as NamedScan, subject);
    return { record, subject };
  });

  if (isOpen(order.status)) await countIntoRows(counting, judged);
  if (order.status === InventoryStatus.pending) await changeOrder(tx, order, { status: InventoryStatus.inProgress });
  if (!isOpen(order.status)) await changeOrder(tx, order);
  const records = judged.map(({ record }) => record);
  await tx.insert("inventoryScans", records);
  const assetIds = subjects.flatMap(({ candidates }) => candidates);
  await afterScansOf(tx, assetIds);
  return records;
}

/** Of another department's asset the counter learns only that her scan was noted. */
function answerTo(scan: NamedScan, record: ScanRow, whereabouts: Map<number | null, Whereabouts>): ScanAnswer {
  const { outcome, note, assetId, code, name, takenBack } = record;
  const { holder = "", location: depositSite = "" } = whereabouts.get(assetId) ?? {};
  const answer = { id: scan.id.slice(scan.id.indexOf(":") + 1), note, holder, depositSite, takenBack: takenBack === 1 };
  if (note !== "otherDepartment") return { ...answer, outcome, assetId, assetCoding: code, assetName: name };
  return {
    ...answer,
    outcome: outcome === "late" ? "late" : "unknown",
    assetId: null,
    assetCoding: codeOfScan(scan.text),
    assetName: "",
  };
}

export async function countScans(tx: WriteScope, orderId: number, given: readonly Scan[]): Promise<ScanAnswer[]> {
  const order = await readOrderToCount(tx, orderId);
  // Senders choose their ids, so each has a space of their own.
  const scans = given.map((scan) => ({ ...scan, id: `${tx.actor.userId}:${scan.id ?? randomUUID()}` }));
  const ids = idsOf(scans);
  const stored = tx.select("inventoryScans").selectAll().where("orderId", "=", orderId).where(tx.among("id", ids));
  const records = new Map((await stored.execute()).map((record) => [record.id, record]));

  const fresh = new Map(scans.filter(({ id }) => !records.has(id)).map((scan) => [scan.id, scan]));
  for (const record of await addScans(tx, order, [...fresh.values()])) records.set(record.id, record);

  const regretted = scans.filter(({ takeBack }) => takeBack).flatMap(({ id }) => records.get(id) ?? []);
  for (const record of await takeBackScans(tx, order, regretted)) records.set(record.id, record);
  const assetIds = [...records.values()].flatMap(({ assetId }) => assetId ?? []);
  const whereabouts = await whereaboutsOf(tx, assetIds);
  return scans.map((scan) => answerTo(scan, records.get(scan.id) as ScanRow, whereabouts));
}
