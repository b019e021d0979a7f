// The employee's side of a self-count. Whatever she scans, she is told only of her own assets.
import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { codeOfScan } from "../../../common/inventory/model.ts";
import { selfCountErrors } from "../../../common/inventory/self-count.ts";
import type { Language } from "../../../common/language.ts";
import {
  EXCUSES,
  explainOwn,
  type MyCount,
  myCount,
  OWN_COUNT_STATES,
  type OwnCountState,
  type OwnScanAnswer,
  scanOwn,
} from "../../../common/my/count.ts";
import { faultErrors } from "../../../common/transactions/faults.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import { type Route, route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { heldByCaller } from "../assets/held.ts";
import type { AssetRow } from "../assets/tables.ts";
import { changeOrder, itemsOf } from "../inventory/access.ts";
import { addScans } from "../inventory/count.ts";
import { assetsNamedBy } from "../inventory/identify.ts";
import { excuseKey, openSelfCounts, WITH_ITS_USER } from "../inventory/self-count.ts";
import type { OrderRow } from "../inventory/tables.ts";
import { nameOfPerson, personOf, requireMyAssets } from "../organization/employee.ts";

type Asked = Pick<AssetRow, "id" | "code" | "name" | "location"> & { departmentId: number; state: OwnCountState };

interface Share {
  readonly order: OrderRow;
  readonly assets: ReadonlyMap<number, Asked>;
}

/** What each open self-count asks of the caller. Those that ask nothing are left out. */
async function readShares(scope: Scope): Promise<Share[]> {
  const { staffId, settings } = scope.actor;
  if (staffId === null || !settings.myAssets) return [];
  const orders = await openSelfCounts(scope).selectAll().orderBy("id").execute();
  if (orders.length === 0) return [];
  const held = await heldByCaller(scope).select(["id", "code", "name", "location", "status"]).execute();
  const atHand = new Map(held.filter(({ status }) => WITH_ITS_USER.includes(status)).map((row) => [row.id, row]));
  const ids = [...atHand.keys()];
  const keys = ids.map((id) => excuseKey(staffId, id));

  const shares: Share[] = [];
  for (const order of orders) {
    const items = itemsOf(scope, order.id).select(["id", "result", "departmentId"]).where(scope.among("id", ids));
    const notes = scope.select("inventoryNotes").select("assetId").where("orderId", "=", order.id);
    const explained = new Set((await notes.where(scope.among("key", keys)).execute()).map(({ assetId }) => assetId));
    const assets = new Map<number, Asked>();
    for (const { id, result, departmentId } of await items.execute()) {
      const asset = atHand.get(id);
      if (!asset || result === "surplus" || result === "removed") continue;
      const uncounted = explained.has(id) ? "explained" : "pending";
      assets.set(id, { ...asset, departmentId, state: result === "pending" ? uncounted : "counted" });
    }
    if (assets.size > 0) shares.push({ order, assets });
  }
  return shares;
}

const rankOf = ({ state }: Asked): number => OWN_COUNT_STATES.indexOf(state);

async function readCount(scope: Scope, { location, length }: z.output<typeof myCount.input>): Promise<MyCount> {
  const shares = await readShares(scope);
  const all = shares.flatMap(({ assets }) => [...assets.values()]).sort((a, b) => rankOf(a) - rankOf(b) || a.id - b.id);
  // An asset that is in several orders shows once, as pending if it is so in any of them.
  const distinct = new Map<number, Asked>();
  for (const asset of all) if (!distinct.has(asset.id)) distinct.set(asset.id, asset);
  const assets = [...distinct.values()];
  return {
    orders: shares.map(({ order }) => order.name),
    total: assets.length,
    pending: assets.filter(({ state }) => state === "pending").length,
    assets: assets
      .slice(location, location + length)
      .map(({ id, code, name, location, state }) => ({ id, code, name, location, state })),
  };
}

async function requireShares(tx: WriteScope): Promise<Share[]> {
  requireMyAssets(tx);
  personOf(tx);
  const shares = await readShares(tx);
  if (shares.length === 0) throw selfCountErrors.nothingToConfirm();
  return shares;
}

async function countOwn(tx: WriteScope, order: OrderRow, assetIds: readonly number[]): Promise<void> {
  if (assetIds.length === 0) return;
  const staffId = personOf(tx);
  // She counts as the person that she is, with a link or a login, and her assets may be in any department.
  const counter = tx.as({ userId: staffId, userName: await nameOfPerson(tx), departments: null });
  const scans = assetIds.map((assetId) => ({
    id: `${staffId}:${randomUUID()}`,
    assetId,
    text: "",
    ageMs: 0,
    takeBack: false,
    isOwnWord: true as const,
  }));
  await addScans(counter, order, scans);
  const keys = assetIds.map((id) => excuseKey(staffId, id));
  await tx.delete("inventoryNotes").where("orderId", "=", order.id).where(tx.among("key", keys)).execute();
}

async function scan(tx: WriteScope, texts: readonly string[]): Promise<OwnScanAnswer[]> {
  const answers = new Map<string, OwnScanAnswer>();
  for (const { order, assets } of await requireShares(tx)) {
    const foundIds = new Set<number>();
    for (const [text, ids] of await assetsNamedBy(tx, order.id, texts)) {
      // A serial number that several assets share proves none of them.
      const asset = ids.length === 1 ? assets.get(ids[0] ?? 0) : undefined;
      if (!asset) continue;
      const isNew = asset.state !== "counted";
      if (isNew) foundIds.add(asset.id);
      const outcome = isNew || answers.get(text)?.outcome === "found" ? "found" : "already";
      answers.set(text, { outcome, code: asset.code, name: asset.name });
    }
    await countOwn(tx, order, [...foundIds]);
  }
  return texts.map((text) => answers.get(text) ?? { outcome: "notAsked", code: codeOfScan(text), name: "" });
}

async function explain(
  tx: WriteScope,
  { assetId, excuse, text }: z.output<typeof explainOwn.input>,
  language: Language,
): Promise<null> {
  const shares = (await requireShares(tx)).filter(({ assets }) => assets.has(assetId));
  if (shares.length === 0) throw faultErrors.notYours();
  const userName = await nameOfPerson(tx);
  for (const { order, assets } of shares) {
    const { code, name, departmentId } = assets.get(assetId) as Asked;
    const note = {
      id: await tx.newId(),
      orderId: order.id,
      key: excuseKey(personOf(tx), assetId),
      assetId,
      departmentId,
      code,
      name,
      location: "",
      text: [EXCUSES[excuse][language], text].filter(Boolean).join(" · "),
      userName,
      at: tx.now,
      isLate: 0,
    };
    await tx.insert("inventoryNotes", [note], orUpdate(["orderId", "key"], ["text", "at"]));
    await changeOrder(tx, order);
  }
  return null;
}

export const countRoutes: Route[] = [
  route(myCount, ({ scope, input }) => scope.snapshot((view) => readCount(view, input))),
  route(scanOwn, ({ scope, input }) => scope.commit((tx) => scan(tx, input.texts))),
  route(explainOwn, ({ scope, input, language }) => scope.commit((tx) => explain(tx, input, language))),
];
