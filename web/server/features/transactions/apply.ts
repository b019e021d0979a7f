import { AssetStatus, STATUS_NAMES, statusWithUser } from "../../../common/assets/model.ts";
import { assetErrors } from "../../../common/assets/rules.ts";
import { batchesOf } from "../../../common/batches.ts";
import { dayOf, MINUTE } from "../../../common/calendar.ts";
import type { Language, Message } from "../../../common/language.ts";
import { transactionErrors as errors } from "../../../common/transactions/api.ts";
import { KINDS, MAX_TRANSACTION_ASSETS, TransactionKind } from "../../../common/transactions/kinds.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { checkHolder, requireAssets, survivors } from "../assets/checks.ts";
import { type AssetPatch, updateAssets } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { type Before, MOVED_FIELDS, type TransactionRow } from "./tables.ts";
import { bumpVersion } from "./version.ts";

export const BATCH = 1000;
const GRACE = 10 * MINUTE;
const NAMED_IN_REFUSAL = 10;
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
}

type Terms = Pick<NewTransaction, "departmentId" | "staffId" | "location" | "reason" | "costFen" | "dueAt">;

/** The first few, each with its status. */
export function nameAssets(rows: readonly AssetRow[]): Message {
  const named = rows.slice(0, NAMED_IN_REFUSAL);
  const more = rows.length > named.length ? "…" : "";
  const list = (language: Language): string[] =>
    named.map(({ code, status }) => `${code} (${STATUS_NAMES[status][language]})`);
  return { zh: list("zh").join("、") + more, en: list("en").join(", ") + more };
}

function termsOf({ kind, departmentId, staffId, location, reason, costFen, dueAt }: NewTransaction): Terms {
  const holder = { departmentId: departmentId ?? undefined, staffId: staffId ?? undefined };
  if (kind === TransactionKind.receive || kind === TransactionKind.borrow) {
    if (!departmentId) throw errors.departmentRequired();
    if (!staffId) throw errors.personRequired();
  }
  const terms: Record<TransactionKind, Terms> = {
    [TransactionKind.alter]: { departmentId, staffId, location },
    [TransactionKind.receive]: { ...holder, location: location || undefined },
    [TransactionKind.borrow]: { ...holder, reason, dueAt },
    [TransactionKind.maintain]: { ...holder, reason, costFen },
    [TransactionKind.scrap]: { reason },
    [TransactionKind.return]: {},
  };
  return terms[kind];
}

/** For each of these assets that is under a repair: the state and holder that it had before. */
async function statesBeforeRepair(tx: WriteScope, ids: readonly number[]): Promise<Map<number, AssetPatch>> {
  const repairs = await tx
    .select("transactionAssets")
    .select(["assetId", "before"])
    .where(tx.among("assetId", ids))
    .where("kind", "=", TransactionKind.maintain)
    .where("endedBy", "is", null)
    .execute();
  const states = repairs.map(({ assetId, before }) => ({ assetId, ...(JSON.parse(before) as Before) }));
  const existing = await survivors(
    tx,
    states.flatMap(({ departmentId, staffId }) => [departmentId, staffId]),
  );
  return new Map(
    states.map((state) => {
      const staffId = existing(state.staffId);
      return [
        state.assetId,
        { status: statusWithUser(state, staffId), departmentId: existing(state.departmentId), staffId },
      ];
    }),
  );
}

function effectOn(asset: AssetRow, { kind, at }: TransactionRow, terms: Terms, beforeRepair?: AssetPatch): AssetPatch {
  const { departmentId, staffId = asset.staffId, location } = terms;
  const given = { departmentId, staffId, location };
  switch (kind) {
    case TransactionKind.alter:
      return { ...given, status: statusWithUser(asset, staffId) };
    case TransactionKind.receive:
      return { ...given, status: AssetStatus.inUse };
    case TransactionKind.borrow:
      return { ...given, status: AssetStatus.borrowed };
    case TransactionKind.maintain:
      return { ...given, status: AssetStatus.maintenance };
    case TransactionKind.scrap:
      return { status: AssetStatus.scrapped, scrappedOn: dayOf(at) };
    case TransactionKind.return:
      if (asset.status !== AssetStatus.maintenance) return { status: AssetStatus.idle, staffId: null };
      // One that was imported as under maintenance has no earlier state.
      return beforeRepair ?? { status: asset.staffId === null ? AssetStatus.idle : AssetStatus.inUse };
  }
}

/** An alter ends nothing. A loan lasts through a repair; any other transaction ends both. */
async function endLoansAndRepairs(
  tx: WriteScope,
  { id, kind }: TransactionRow,
  moved: readonly AssetRow[],
): Promise<void> {
  if (kind === TransactionKind.alter) return;
  const isOut = ({ status }: AssetRow): boolean =>
    status === AssetStatus.borrowed || status === AssetStatus.maintenance;
  const ended = [
    [TransactionKind.maintain, moved],
    [TransactionKind.borrow, moved.filter((asset) => kind === TransactionKind.borrow || !isOut(asset))],
  ] as const;
  for (const [endedKind, assets] of ended) {
    const ids = assets.map((asset) => asset.id);
    const open = tx.update("transactionAssets").where("kind", "=", endedKind).where("endedBy", "is", null);
    await open.set({ endedBy: id }).where(tx.among("assetId", ids)).execute();
  }
}

/** Answers with whether any field changed. */
async function move(tx: WriteScope, row: TransactionRow, terms: Terms, assets: readonly AssetRow[]): Promise<boolean> {
  const { id, kind, dueAt } = row;
  const repaired = kind === TransactionKind.return ? assets.map((asset) => asset.id) : [];
  const earlier = repaired.length > 0 ? await statesBeforeRepair(tx, repaired) : undefined;
  const marks = { lastTransactionId: id, lastTransactionKind: kind };
  const updates = assets.map((before) => ({
    before,
    patch: { ...effectOn(before, row, terms, earlier?.get(before.id)), ...marks },
  }));
  const moved = await updateAssets(tx, updates, { kind: KINDS[kind].key, sourceId: id, note: row.number });
  await endLoansAndRepairs(tx, row, moved);
  const lines = assets.map((asset, index) => ({
    transactionId: id,
    assetId: asset.id,
    kind,
    dueAt,
    endedBy: null,
    before: JSON.stringify(asset, [...MOVED_FIELDS, ...Object.keys(marks)]),
    changed: MOVED_FIELDS.filter((field) => asset[field] !== moved[index]?.[field]).join(" "),
  }));
  await tx.insert("transactionAssets", lines);
  return lines.some(({ changed }) => changed !== "");
}

async function fitAssets(tx: WriteScope, { kind, assetIds }: NewTransaction): Promise<AssetRow[]> {
  const ids = [...new Set(assetIds)];
  if (ids.length === 0) throw assetErrors.nothingSelected();
  if (ids.length > MAX_TRANSACTION_ASSETS) throw errors.tooManyAssets({ limit: MAX_TRANSACTION_ASSETS });
  const assets: AssetRow[] = [];
  for (const batch of batchesOf(ids, BATCH)) assets.push(...(await requireAssets(tx, batch)));
  const unfit = assets.filter(({ status }) => !KINDS[kind].from.includes(status));
  if (unfit.length === 0) return assets;
  const params = { count: unfit.length, kind: KINDS[kind].name, assets: nameAssets(unfit) };
  throw errors.wrongStatus(params, { ids: unfit.map(({ id }) => id) });
}

/**
 * Makes a transaction and answers with its id. It checks every rule, the permission and the scope included; a
 * refusal is thrown, and must end the `tx` so that nothing stays.
 */
export async function applyTransaction(tx: WriteScope, given: NewTransaction): Promise<number> {
  const { kind, at = tx.now, administrator = "", operator = "", condition = "", remark = "" } = given;
  tx.require(KINDS[kind].access);
  const assets = await fitAssets(tx, given);
  const terms = termsOf(given);
  if (at < tx.now - GRACE && !tx.actor.settings.allowBackdating) throw errors.tooEarly();
  if (terms.dueAt !== undefined && terms.dueAt < at) throw errors.dueTooEarly();
  const names = await checkHolder(tx, terms);

  const serial = String(await bumpVersion(tx)).padStart(4, "0");
  const { departmentId = null, staffId = null, location = "", reason = "", costFen = null, dueAt = null } = terms;
  const row: TransactionRow = {
    id: await tx.newId(),
    companyId: tx.companyId,
    kind,
    at,
    createdAt: tx.now,
    userName: tx.actor.userName,
    number: `${NUMBER_PREFIXES[kind]}${dayOf(tx.now).replaceAll("-", "")}-${serial}`,
    departmentId,
    staffId,
    ...names,
    location,
    reason,
    costFen,
    dueAt,
    administrator,
    operator,
    condition,
    remark,
  };
  await tx.insert("transactions", [row]);
  let changed = false;
  for (const batch of batchesOf(assets, BATCH)) changed = (await move(tx, row, terms, batch)) || changed;
  if (!changed) throw errors.noChanges();
  return row.id;
}
