import type { TransactionEvent } from "../../../common/assets/events.ts";
import { assetErrors } from "../../../common/assets/rules.ts";
import { batchesOf } from "../../../common/batches.ts";
import { MINUTE } from "../../../common/calendar.ts";
import { idsOf } from "../../../common/collections.ts";
import { LIMITS } from "../../../common/limits.ts";
import { transactionErrors as errors } from "../../../common/transactions/api.ts";
import { KINDS, TransactionKind } from "../../../common/transactions/kinds.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { DepartmentTree } from "../../platform/scope/department-tree.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { checkHolder, goneAmong, requireAssets } from "../assets/checks.ts";
import { type Revisions, refuseChanged } from "../assets/revisions.ts";
import { changedFields } from "../assets/store/changes.ts";
import { followersOf } from "../assets/store/following.ts";
import { type AssetUpdate, UpdatePlan } from "../assets/store/index.ts";
import { commitPlanned, newIdForPlan } from "../assets/store/planned.ts";
import { nameAssets } from "../assets/store/refusals.ts";
import type { AssetRow, RowChange } from "../assets/tables.ts";
import { attachToOperation } from "./attachments.ts";
import { closeFaultsBy } from "./fault-closing.ts";
import { linesOf } from "./lines.ts";
import { askForSignature } from "./receipts.ts";
import { finalCosts } from "./repair-costs.ts";
import type { LineRow, TransactionRow } from "./tables.ts";
import { nextNumber } from "./version.ts";

/** Other requests are served between batches. */
export const BATCH = 500;
const GRACE = 10 * MINUTE;
/** The initials of the Chinese names, as paper forms have them. */
const NUMBER_PREFIXES: Record<TransactionKind, string> = { 2: "BG", 4: "BF", 8: "WX", 16: "LY", 32: "JY", 64: "GH" };

type Notes = Pick<TransactionRow, "reason" | "administrator" | "operator" | "condition" | "remark">;

/** Fields that the kind does not have are ignored. In an alter, undefined leaves a value and null clears it. */
export interface NewTransaction extends Partial<Notes> {
  readonly kind: TransactionKind;
  readonly assetIds: readonly number[];
  /** Now, unless given. */
  readonly at?: number;
  readonly departmentId?: number | null;
  readonly staffId?: number | null;
  readonly location?: string;
  readonly costFen?: number;
  readonly dueAt?: number;
  /** For a scrap: the assets are missing. */
  readonly isLoss?: boolean;
  readonly attachmentIds?: readonly number[];
  /** Parts that do not go with their wholes, since the caller deals with them itself. */
  readonly stayingIds?: readonly number[];
}

type Terms = Pick<NewTransaction, "departmentId" | "staffId" | "location" | "reason" | "costFen" | "dueAt">;

function termsOf({ kind, departmentId, staffId, location, reason, costFen, dueAt }: NewTransaction): Terms {
  const holder = { departmentId: departmentId ?? undefined, staffId: staffId ?? undefined };
  // An asset can be in use at a place, with no person.
  const needsPerson = kind === TransactionKind.borrow || (kind === TransactionKind.receive && (!location || !!staffId));
  if (needsPerson) {
    if (!departmentId) throw errors.departmentRequired();
    if (!staffId) throw errors.personRequired();
  }
  const terms: Record<TransactionKind, Terms> = {
    [TransactionKind.alter]: { departmentId, staffId, location },
    [TransactionKind.receive]: { ...holder, location: location || undefined },
    [TransactionKind.borrow]: { ...holder, reason, dueAt },
    [TransactionKind.maintain]: { ...holder, reason, costFen },
    [TransactionKind.scrap]: { reason },
    [TransactionKind.return]: { location: location || undefined, costFen },
  };
  return terms[kind];
}

async function eventOf(
  scope: Scope,
  row: TransactionRow,
  terms: Terms,
  assets: readonly AssetRow[],
): Promise<TransactionEvent> {
  const kind = KINDS[row.kind].key;
  const to = { departmentId: terms.departmentId, staffId: terms.staffId };
  switch (kind) {
    case "receive":
    case "alter":
      return { kind, to };
    case "borrow":
      return { kind, to, loanId: row.id, dueAt: row.dueAt };
    case "maintain":
      return { kind, to, repairId: row.id };
    case "scrap":
      return { kind, on: scope.dayOf(row.at) };
    case "return": {
      const holders = assets.flatMap((asset) => [asset.staffId, asset.resumeStaffId, asset.resumeDepartmentId]);
      return { kind, gone: await goneAmong(scope, holders) };
    }
  }
}

function checkedIds({ assetIds }: NewTransaction): number[] {
  const ids = [...new Set(assetIds)];
  if (ids.length === 0) throw assetErrors.nothingSelected();
  if (ids.length > LIMITS.transactionAssets) throw errors.tooManyAssets({ limit: LIMITS.transactionAssets });
  return ids;
}

async function fitAssets(scope: Scope, given: NewTransaction): Promise<AssetRow[]> {
  const { kind } = given;
  const ids = checkedIds(given);
  const assets: AssetRow[] = [];
  let characters = 0;
  for (const batch of batchesOf(ids, BATCH)) {
    for (const asset of await requireAssets(scope, batch)) {
      assets.push(asset);
      characters += asset.attributes.length + asset.remark.length;
    }
    if (characters > LIMITS.transactionCharacters) throw errors.tooMuchText({ limit: LIMITS.transactionCharacters });
  }
  const unfit = assets.filter(({ status }) => !KINDS[kind].from.includes(status));
  if (unfit.length === 0) return assets;
  const params = { count: unfit.length, kind: KINDS[kind].name, assets: nameAssets(unfit) };
  throw errors.wrongStatus(params, { ids: idsOf(unfit) });
}

interface TransactionPlan {
  /** It gets its number when it is saved. */
  readonly row: TransactionRow;
  readonly updates: UpdatePlan;
  readonly lines: readonly LineRow[];
  readonly attachmentIds?: readonly number[];
}

/** Checks its times and its holder. Its number and its people are filled in later. */
async function newRow(
  scope: Scope,
  tree: DepartmentTree,
  given: NewTransaction & { id: number; now: number },
  terms: Terms,
): Promise<TransactionRow> {
  const { id, now, kind, at = now, administrator = "", operator = "", condition = "", remark = "" } = given;
  if (at < now - GRACE && !scope.actor.settings.allowBackdating) throw errors.tooEarly();
  if (scope.dayOf(at) > scope.dayOf(now)) throw errors.tooLate();
  if (terms.dueAt !== undefined && terms.dueAt < at) throw errors.dueTooEarly();
  const names = await checkHolder(scope, terms);

  const { departmentId = null, staffId = null, location = "", reason = "", costFen = null, dueAt = null } = terms;
  return {
    id,
    companyId: scope.companyId,
    companyName: scope.actor.companyName,
    kind,
    at,
    createdAt: now,
    timeZone: scope.actor.settings.timeZone,
    currency: scope.currency,
    userName: scope.actor.userName,
    number: "",
    departmentId,
    departmentLabel: tree.label(departmentId),
    staffId,
    ...names,
    people: "",
    location,
    reason,
    costFen,
    dueAt,
    administrator,
    operator,
    condition,
    remark,
  };
}

/** Checks every rule, the permission and the scope included, and writes nothing. */
export async function planTransaction(
  scope: Scope,
  given: NewTransaction,
  id: number,
  now: number,
): Promise<TransactionPlan> {
  const { kind } = given;
  scope.require(KINDS[kind].access);
  const assets = await fitAssets(scope, given);
  const terms = termsOf(given);
  const tree = await scope.departmentTree();
  const row = await newRow(scope, tree, { ...given, id, now }, terms);
  const updates = new UpdatePlan({
    kind: KINDS[kind].key,
    sourceId: id,
    on: scope.dayOf(row.at),
    isLoss: given.isLoss,
  });
  const marks = { lastTransactionId: id, lastTransactionKind: kind };
  const lines: LineRow[] = [];
  const people = new Set([row.staffName]);
  const allMoves: RowChange[] = [];
  async function addLines(batch: readonly AssetUpdate[]): Promise<void> {
    const moved = await updates.add(scope, batch);
    const moves = batch.map(({ before }, index) => ({ before, after: moved[index] as AssetRow }));
    allMoves.push(...moves);
    for (const line of await linesOf(scope, row, moves, tree)) {
      lines.push(line);
      people.add(line.giver).add(line.taker);
    }
  }
  for (const batch of batchesOf(assets, BATCH)) {
    const event = await eventOf(scope, row, terms, batch);
    await addLines(batch.map((before) => ({ before, event, patch: { ...marks, location: terms.location } })));
  }
  if (allMoves.every(({ before, after }) => changedFields(before, after).length === 0)) throw errors.noChanges();

  // The parts that go along are lines too, so that the slip shows them and an undo brings them back.
  const parts = await followersOf(scope, allMoves, new Set([...given.assetIds, ...(given.stayingIds ?? [])]));
  if (assets.length + parts.length > LIMITS.transactionAssets)
    throw errors.tooManyAssets({ limit: LIMITS.transactionAssets });
  for (const batch of batchesOf(parts, BATCH)) {
    await addLines(batch.map((part) => ({ ...part, patch: { ...part.patch, ...marks } })));
  }
  const costs = finalCosts(row, allMoves);
  for (const line of lines) Object.assign(line, costs.get(line.assetId));
  return { row: { ...row, people: [...people].join("\n") }, updates, lines, attachmentIds: given.attachmentIds };
}

export async function saveTransaction(
  tx: WriteScope,
  { row, updates, lines, attachmentIds }: TransactionPlan,
): Promise<number> {
  const number = await nextNumber(tx, NUMBER_PREFIXES[row.kind]);
  await updates.save(tx, number);
  await tx.insert("transactionLines", lines);
  await tx.insert("transactions", [{ ...row, number }]);
  await attachToOperation(tx, row.id, attachmentIds);
  await askForSignature(tx, { ...row, number }, lines);
  await closeFaultsBy(tx, row, lines);
  return row.id;
}

/** Makes a transaction and answers with its id. A refusal is thrown, and must end the `tx` so that nothing stays. */
export async function applyTransaction(tx: WriteScope, given: NewTransaction): Promise<number> {
  return saveTransaction(tx, await planTransaction(tx, given, await tx.newId(), tx.now));
}

/** For the `plan` of `commitPlanned`. An undo relies on an asset's transactions having rising ids, so each takes a new one. */
export async function planNewTransaction(
  scope: RootScope,
  view: Scope,
  given: NewTransaction,
): Promise<TransactionPlan> {
  const id = await newIdForPlan(scope, view);
  return planTransaction(view, given, id, Date.now());
}

/** A transaction that is a whole request. `seen` has the revisions that its caller saw. */
export function commitTransaction(
  scope: RootScope,
  given: NewTransaction,
  seen: Revisions,
): Promise<Committed<number>> {
  scope.require(KINDS[given.kind].access);
  return commitPlanned(scope, checkedIds(given), {
    async plan(view) {
      await refuseChanged(view, seen);
      return planNewTransaction(scope, view, given);
    },
    save: saveTransaction,
  });
}
