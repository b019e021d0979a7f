import type { Treatment } from "../../../../common/assets/book-fields.ts";
import type { ChangeKind } from "../../../../common/assets/model.ts";
import { assetsChanged, RECORDS_AN_EVENT } from "../../../../common/assets/webhook.ts";
import { batchesOf } from "../../../../common/batches.ts";
import { insertMany } from "../../../platform/db/bulk.ts";
import { emitReferences } from "../../../platform/messages/events.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { codesOf } from "../query/codes-of.ts";
import type { RecordedChange } from "./changes.ts";

/** Why assets change. */
export interface Cause {
  readonly kind: ChangeKind;
  /** The transaction, import, bulk edit, print job or inventory order. */
  readonly sourceId?: number;
  readonly note?: string;
  /** Now, unless given. */
  readonly at?: number;
  /** The acting user, unless given. */
  readonly by?: { readonly userId: number; readonly userName: string };
  /** How an edit or an import counts in the books. Unless given, `defaultTreatment` decides for each asset. */
  readonly treatment?: Treatment;
  /** A transaction's date, from which it counts in the books. */
  readonly on?: string;
  /** The transaction that an undo takes back. */
  readonly undoes?: number;
  /** For scrapping: the books show the assets as lost. */
  readonly isLoss?: boolean;
  /** For the undo of an import. Webhooks are told of that, as of the import, once and not asset by asset. */
  readonly undoesImport?: boolean;
}

/** Webhooks are told of an import as a whole, and not at all of prints and files. */
const KINDS_WITHOUT_EVENT: readonly ChangeKind[] = ["import", "print", "attach", "detach"];

export const isUndo = (kind: ChangeKind): boolean => kind === "undo" || kind === "bulkUndo";

export interface Entry {
  readonly assetId: number;
  readonly changes: readonly RecordedChange[];
}

const NAMED_TABLES = { departmentId: "departments", staffId: "staff", classificationId: "classifications" } as const;

type NamedTable = (typeof NAMED_TABLES)[keyof typeof NAMED_TABLES];

async function namesOf(scope: Scope, table: NamedTable, ids: (string | number)[]): Promise<Map<unknown, string>> {
  const rows = await scope.select(table).select(["id", "name"]).where(scope.among("id", ids)).execute();
  const tree = table === "departments" ? await scope.departmentTree() : undefined;
  return new Map(rows.map(({ id, name }) => [id, tree?.label(id) ?? name]));
}

/** A record keeps the names of its day: departments are renamed and people leave. */
export async function addNames(scope: Scope, changes: readonly RecordedChange[]): Promise<void> {
  for (const [field, table] of Object.entries(NAMED_TABLES)) {
    const named = changes.filter((change) => change.field === field);
    if (named.length === 0) continue;
    const ids = new Set(named.flatMap(({ from, to }) => [from ?? 0, to ?? 0]));
    const names = await namesOf(scope, table, [...ids]);
    for (const change of named) {
      change.fromName = names.get(change.from);
      change.toName = names.get(change.to);
    }
  }
  const links = changes.filter(({ field }) => field === "parentId");
  const codes = await codesOf(
    scope,
    links.flatMap(({ from, to }) => [from, to] as (number | null)[]),
  );
  for (const link of links) {
    link.fromName = codes.get(link.from as number | null);
    link.toName = codes.get(link.to as number | null);
  }
}

/** An entry as it is stored. */
export interface ChangeRecordText {
  readonly assetId: number;
  changes: string;
  fromPlaceId?: number | null;
  toPlaceId?: number | null;
  fromStaffId?: number | null;
  toStaffId?: number | null;
  fromDepartmentId?: number | null;
  toDepartmentId?: number | null;
}

function recordOf({ assetId, changes }: Entry): ChangeRecordText {
  const user = changes.find(({ field }) => field === "staffId");
  const department = changes.find(({ field }) => field === "departmentId");
  return {
    assetId,
    changes: JSON.stringify(changes),
    fromStaffId: Number(user?.from) || null,
    toStaffId: Number(user?.to) || null,
    fromDepartmentId: Number(department?.from) || null,
    toDepartmentId: Number(department?.to) || null,
  };
}

export async function recordsOfEntries(scope: Scope, entries: readonly Entry[]): Promise<ChangeRecordText[]> {
  await addNames(
    scope,
    entries.flatMap(({ changes }) => changes),
  );
  return entries.map(recordOf);
}

export async function recordChanges(tx: WriteScope, records: readonly ChangeRecordText[], cause: Cause): Promise<void> {
  if (records.length === 0) return;
  const firstId = await tx.newIds(records.length);
  const { kind, sourceId = null, note = "", at = tx.now } = cause;
  const { companyId } = tx;
  const { userId, userName } = cause.by ?? tx.actor;
  const rows = records.map((record, index) => ({
    id: firstId + index,
    assetId: record.assetId,
    changes: record.changes,
    fromPlaceId: record.fromPlaceId ?? null,
    toPlaceId: record.toPlaceId ?? null,
    fromStaffId: record.fromStaffId ?? null,
    toStaffId: record.toStaffId ?? null,
    fromDepartmentId: record.fromDepartmentId ?? null,
    toDepartmentId: record.toDepartmentId ?? null,
  }));
  await insertMany(tx, "assetChanges", rows, "", { companyId, kind, sourceId, note, at, userId, userName });
  if (cause.undoesImport || KINDS_WITHOUT_EVENT.includes(kind)) return;
  const ranges = [...batchesOf(rows, RECORDS_AN_EVENT)].map((some) => ({ from: some[0]?.id, to: some.at(-1)?.id }));
  await emitReferences(tx, assetsChanged, ranges);
}
