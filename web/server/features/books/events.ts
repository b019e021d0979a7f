// Entering the five events. common/books/effect.ts works out their figures.

import { fallsBelow } from "../../../common/assets/approval.ts";
import type { LifeEvent } from "../../../common/assets/events.ts";
import { decide, lifeErrors, Refusal } from "../../../common/assets/life-cycle.ts";
import { NO_ORIGINAL } from "../../../common/assets/original.ts";
import { checkCode } from "../../../common/assets/rules.ts";
import { Book, type BookSource, withMethod } from "../../../common/books/book.ts";
import { disposesOfAll, type EventPlan, planEvent } from "../../../common/books/effect.ts";
import {
  BOOK_EVENT_NEEDS,
  type BookEventInput,
  type BookEventKind,
  enterBookEvent,
  previewBookEvent,
} from "../../../common/books/events.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { firstOpenMonth, readBookState } from "../assets/book-state.ts";
import { requireAsset } from "../assets/checks.ts";
import { nextCodeLike } from "../assets/codes.ts";
import { refuseChanged } from "../assets/revisions.ts";
import { likenessOf } from "../assets/save.ts";
import { type AssetPatch, type Cause, insertAssets, updateAssets } from "../assets/store/index.ts";
import { circumstancesOf } from "../assets/store/rows.ts";
import type { AssetRow } from "../assets/tables.ts";
import { nextNumber } from "../transactions/version.ts";
import { slipText } from "./slips.ts";

/** The initials of the Chinese names, as an operation's number has them. */
const NUMBER_PREFIXES: Record<BookEventKind, string> = {
  improve: "GL",
  estimate: "GJ",
  impair: "JZ",
  split: "CF",
  dispose: "CZ",
};

export function requireRightsFor(scope: Scope, kind: BookEventKind): void {
  for (const permission of BOOK_EVENT_NEEDS[kind]) scope.require([permission]);
}

export function classificationOf(scope: Scope, { classificationId }: AssetRow) {
  const own = scope.select("classifications").where("id", "=", classificationId ?? 0);
  return own.select(["name", "depreciationMethod"]).executeTakeFirst();
}

/** The fields that an event can change, but for the life, which goes through the life cycle. */
export function patchOf(
  before: AssetRow,
  { priceFen, residualFen, totalUnits, quantity, ledger }: BookSource,
): AssetPatch {
  // What was paid in another currency no longer gives the cost. The history keeps it.
  const original = priceFen === before.priceFen ? {} : NO_ORIGINAL;
  return { ...original, priceFen, residualFen, totalUnits, quantity, ledger };
}

interface Planned extends EventPlan {
  readonly asset: AssetRow;
  readonly classificationName: string;
  readonly event: LifeEvent;
}

export async function planBookEvent(scope: Scope, input: BookEventInput, slipId: number): Promise<Planned> {
  requireRightsFor(scope, input.kind);
  if (input.revision !== undefined) await refuseChanged(scope, new Map([[input.assetId, input.revision]]));
  const asset = await requireAsset(scope, input.assetId);
  const today = scope.today();
  const isExit = disposesOfAll(input, asset);
  const exit: LifeEvent = { kind: "scrap", on: input.date ?? today };
  // The figures can be seen before anyone has approved them. The store asks for that when they are saved.
  const now = { ...circumstancesOf(scope), gates: undefined };
  const allowed = decide(asset, { kind: input.kind }, now);
  if (allowed instanceof Refusal) throw allowed.error;

  const state = await readBookState(scope);
  const classification = await classificationOf(scope, asset);
  const book = new Book(withMethod(asset, classification?.depreciationMethod), state.timing);
  const planned = planEvent(book, input, { code: asset.code, today, firstOpen: firstOpenMonth(state), slipId });
  const escapesStep = ({ priceFen }: BookSource): boolean =>
    fallsBelow(now.priceFloors ?? [], asset.priceFen, priceFen);
  if (planned.offshoot && [planned.after, planned.offshoot].some(escapesStep)) throw lifeErrors.splitNeedsAdmin();
  // An improvement lowers the price if the part that it replaces cost more than it does.
  if (input.kind === "improve" && escapesStep(planned.after)) throw lifeErrors.priceNeedsAdmin();
  const event = isExit ? exit : { kind: input.kind, lifeMonths: planned.after.lifeMonths };
  const outcome = decide(asset, event, now);
  if (outcome instanceof Refusal) throw outcome.error;
  return { ...planned, asset, classificationName: classification?.name ?? "", event };
}

/** It is where the whole is, with the same user, but has no serial number or tag of its own yet. */
async function addOffshoot(
  tx: WriteScope,
  input: BookEventInput,
  whole: AssetRow,
  part: BookSource,
  cause: Cause,
): Promise<AssetRow> {
  const code = input.code ?? (await nextCodeLike(tx, `${whole.code}-0`));
  checkCode(code);
  const { status, staffId, storedOn } = whole;
  const name = input.name ?? whole.name;
  const { priceFen, residualFen, totalUnits, quantity, ledger, inUseOn } = part;
  const amounts = { priceFen, residualFen, totalUnits, quantity, ledger, inUseOn };
  const asset = { ...likenessOf(whole), ...NO_ORIGINAL, ...amounts, code, name, status, staffId, storedOn };
  // Its user has had it all along, so nobody need approve that.
  return (await insertAssets(tx.as({ approvalGates: undefined }), [asset], cause))[0] as AssetRow;
}

export async function saveBookEvent(tx: WriteScope, input: BookEventInput) {
  const { kind } = input;
  const id = await tx.newId();
  const { asset, classificationName, event, after, effect, offshoot } = await planBookEvent(tx, input, id);
  const number = await nextNumber(tx, NUMBER_PREFIXES[kind]);
  const cause = { kind, sourceId: id, note: number };
  const hasNewMethod = effect.after.method !== effect.before.method;
  const patch = { ...patchOf(asset, after), ...(hasNewMethod && { depreciationMethod: effect.after.method }) };
  await updateAssets(tx, [{ before: asset, event, patch }], cause);
  const added = offshoot && (await addOffshoot(tx, input, asset, offshoot, cause));

  const { code, name, specifications, unit, departmentId } = asset;
  const content = slipText({
    ...effect,
    number,
    companyName: tx.actor.companyName,
    currency: tx.currency,
    userName: tx.actor.userName,
    createTime: new Date(tx.now).toISOString(),
    reason: input.reason,
    assetId: asset.id,
    code,
    name,
    specifications,
    serial: asset.serial,
    unit,
    departmentLabel: (await tx.departmentTree()).label(departmentId),
    classificationName,
    newAsset: added ? { id: added.id, code: added.code, name: added.name } : null,
  });
  await tx.insert("bookSlips", [
    {
      id,
      assetId: asset.id,
      departmentId,
      kind,
      month: effect.month,
      content,
      takenBackBy: null,
      takenBackAt: null,
      reason: "",
    },
  ]);
  return { id, number, newAssetId: added?.id ?? null };
}

export const eventRoutes = [
  route(previewBookEvent, ({ scope, input }) =>
    scope.snapshot(async (view) => (await planBookEvent(view, input, 0)).effect),
  ),
  route(enterBookEvent, ({ scope, input }) => scope.commit((tx) => saveBookEvent(tx, input))),
];
