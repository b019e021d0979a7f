// From a request to the ordinary operation, checked against the assets as they are now.
import { AppError } from "../../../common/api/errors.ts";
import { ALL_PERMISSIONS } from "../../../common/api/permissions.ts";
import { atAnyPrice, higherPrice, homeOf } from "../../../common/assets/approval.ts";
import { lifeErrors } from "../../../common/assets/life-cycle.ts";
import { AssetStatus, STATUS_NAMES, TEXT_LIMITS } from "../../../common/assets/model.ts";
import { type BookEventInput, bookEventInput } from "../../../common/books/events.ts";
import { REQUEST_NAMES, ruleKindOf } from "../../../common/requests/api.ts";
import { requestErrors as errors } from "../../../common/requests/errors.ts";
import type { RuleKind } from "../../../common/requests/rules.ts";
import { transactionErrors } from "../../../common/transactions/api.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import type { Actor } from "../../platform/scope/actor.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { checkHolder, requireAssets } from "../assets/checks.ts";
import type { AssetRow } from "../assets/tables.ts";
import { planBookEvent, saveBookEvent } from "../books/events.ts";
import { visibleOrders } from "../inventory/access.ts";
import { requireLost } from "../inventory/settle.ts";
import { readSuccessors } from "../organization/successors.ts";
import { applyTransaction, type NewTransaction, planTransaction } from "../transactions/apply.ts";
import { givesOut, partsOf, refuseTakenDays } from "./availability.ts";
import type { Request } from "./stored.ts";

/** An approval stands in for the permission and the scope. */
export const EVERY_RIGHT: Partial<Actor> = { byLink: undefined, permissions: ALL_PERMISSIONS, departments: null };

/** It lifts the rule of its own kind alone: an approved hand-over must not pass as a receive. */
export function approvedFor({ actor }: Scope, { kind }: Request): Partial<Actor> {
  const { [ruleKindOf(kind)]: _, ...others } = actor.approvalGates ?? {};
  return { approvalGates: atAnyPrice(others) };
}

export function beginsLater(scope: Scope, { fromDay }: Request): boolean {
  return fromDay !== null && fromDay > scope.today();
}

/** Parts count unless the assets are scrapped, which leaves their parts as they are. */
export async function dearestPrice(scope: Scope, kind: RuleKind, assets: readonly AssetRow[]): Promise<number | null> {
  const parts = kind === "scrap" ? [] : await partsOf(scope, assets);
  return [...assets, ...parts].map(({ priceFen }) => priceFen).reduce(higherPrice, 0);
}

/** Refuses the request if an asset is gone, or is no longer what the request was about. */
export async function presentAssetsOf(scope: Scope, request: Request): Promise<AssetRow[]> {
  const lines = await scope.select("requestAssets").selectAll().where("requestId", "=", request.id).execute();
  const asked = new Map(lines.map((line) => [line.assetId, line]));
  const assets = await requireAssets(scope.wholeCompany(), [...asked.keys()]);
  if (givesOut(request)) return assets;
  for (const asset of assets) {
    const then = asked.get(asset.id);
    // To return what is under repair ends the repair, and to return what is back takes it from its user.
    const meansOther = request.kind === "return" && asset.status !== then?.status;
    if (meansOther || homeOf(asset).staffId !== then?.holderId) throw errors.holderChanged({ code: asset.code });
  }
  return assets;
}

/** Unless the request names one, the assets go to the department in which their new user is by then. */
async function departmentFor(scope: Scope, request: Request, first: AssetRow): Promise<number | null | undefined> {
  const { departmentId, forSelf } = request.terms;
  if (departmentId) return (await readSuccessors(scope))(departmentId);
  if (request.recipientId === null || !(forSelf || givesOut(request))) return departmentId;
  const person = scope.select("staff").select("departmentId").where("id", "=", request.recipientId);
  return (await person.executeTakeFirst())?.departmentId ?? first.departmentId ?? undefined;
}

/** The slip names its operator as whoever gives or takes for the store. A manager who has only approved did neither. */
function operatorOf({ actor }: Scope, { terms, steps, step, askerName }: Request): string | undefined {
  if (terms.operator || terms.administrator) return terms.operator;
  if (!terms.forSelf) return askerName;
  return steps[step]?.by === "clerk" ? undefined : actor.companyName;
}

async function operationOf(scope: Scope, request: Request, assets: readonly AssetRow[]): Promise<NewTransaction> {
  const { kind, number, terms } = request;
  // These kinds of operation have no field for a reason.
  const reason = kind === "receive" || kind === "return" || kind === "alter" ? terms.reason : "";
  return {
    ...terms,
    kind: TransactionKind[ruleKindOf(kind)],
    assetIds: assets.map(({ id }) => id),
    departmentId: await departmentFor(scope, request, assets[0] as AssetRow),
    operator: operatorOf(scope, request),
    remark: [number, reason, terms.remark].filter(Boolean).join(" ").slice(0, TEXT_LIMITS.remark),
  };
}

function disposalOf({ number, terms }: Request, [asset]: readonly AssetRow[]): BookEventInput {
  const input = bookEventInput.parse({ ...terms.disposal, kind: "dispose", assetId: asset?.id });
  return { ...input, reason: `${number} ${terms.reason}`.trim() };
}

/** Throws what would keep it from being carried out now, or booked for its days. It writes nothing. */
export async function checkPossible(scope: Scope, request: Request, assets: readonly AssetRow[]): Promise<void> {
  if (request.toDay !== null && request.toDay < scope.today()) throw errors.loanIsOver();
  if (request.kind === "dispose") return void (await planBookEvent(scope, disposalOf(request, assets), 0));
  const operation = await operationOf(scope, request, assets);
  if (beginsLater(scope, request)) {
    const scrapped = assets.find(({ status }) => status === AssetStatus.scrapped);
    if (scrapped) throw lifeErrors.statusForbids({ kind: REQUEST_NAMES.borrow, status: STATUS_NAMES[scrapped.status] });
    await checkHolder(scope, operation);
    if (!operation.staffId) throw transactionErrors.personRequired();
    if (!operation.departmentId) throw transactionErrors.departmentRequired();
  } else {
    await planTransaction(scope, operation, 0, Date.now());
  }
  if (givesOut(request)) await refuseTakenDays(scope, request, assets);
}

/** Why an open request could not be carried out now, if so. */
export async function obstacleTo(scope: Scope, request: Request): Promise<AppError | undefined> {
  try {
    const approved = scope.as({ ...EVERY_RIGHT, ...approvedFor(scope, request) });
    await checkPossible(approved, request, await presentAssetsOf(scope, request));
    return undefined;
  } catch (error) {
    if (error instanceof AppError) return error;
    throw error;
  }
}

async function copyAttachments(tx: WriteScope, requestId: number, ownerId: number): Promise<void> {
  const files = await tx.select("attachments").select("fileId").where("ownerId", "=", requestId).execute();
  await tx.insert(
    "attachments",
    files.map(({ fileId }) => ({ ownerId, fileId })),
  );
}

/** A write-off also settles its order's rows. It is refused if an asset has turned up while the request waited. */
async function makeOperation(tx: WriteScope, { terms }: Request, operation: NewTransaction): Promise<number> {
  // The order may have been deleted meanwhile.
  const orders = visibleOrders(tx).select("id");
  const order = terms.orderId && (await orders.where("id", "=", terms.orderId).executeTakeFirst());
  if (!order) return applyTransaction(tx, operation);
  const settleRows = await requireLost(tx, order.id, [...operation.assetIds]);
  const writeOffId = await applyTransaction(tx, operation);
  await settleRows(writeOffId);
  return writeOffId;
}

/** Makes the operation in the name of the last approver, or books its days. A refusal is thrown, and ends the `tx`. */
export async function carryOut(tx: WriteScope, request: Request): Promise<Request> {
  const userName = request.steps[request.step]?.decision?.name ?? request.askerName;
  const approved = tx.as({ ...EVERY_RIGHT, ...approvedFor(tx, request), userName });
  const assets = await presentAssetsOf(tx, request);
  const { id: requestId, fromDay, toDay } = request;
  if (fromDay !== null && toDay !== null && beginsLater(tx, request)) {
    await checkPossible(approved, request, assets);
    await tx.insert(
      "bookings",
      assets.map(({ id }) => ({ assetId: id, requestId, fromDay, toDay })),
    );
    return { ...request, status: "booked" };
  }

  const done = { ...request, status: "done", note: null } as const;
  if (request.kind === "dispose") {
    const slip = await saveBookEvent(approved, disposalOf(request, assets));
    return { ...done, resultId: slip.id, resultNumber: slip.number };
  }
  if (toDay !== null && toDay < tx.today()) throw errors.loanIsOver();
  await releaseDays(tx, request);
  const resultId = await makeOperation(approved, request, await operationOf(tx, request, assets));
  await copyAttachments(tx, requestId, resultId);
  const made = await tx.select("transactions").select("number").where("id", "=", resultId).executeTakeFirstOrThrow();
  return { ...done, resultId, resultNumber: made.number };
}

export async function releaseDays(tx: WriteScope, { id, status }: Request): Promise<void> {
  if (status === "booked") await tx.delete("bookings").where("requestId", "=", id).execute();
}
