// The store's part in the books: whatever changes an asset's figures or its place passes through here, and is dated.
import { defaultTreatment } from "../../../../common/assets/book-fields.ts";
import { TRANSACTION_NAMES } from "../../../../common/assets/events.ts";
import { Book, isSameSource, withMethod } from "../../../../common/books/book.ts";
import { bookErrors } from "../../../../common/books/errors.ts";
import { ledgerText, readLedger } from "../../../../common/books/ledger.ts";
import { monthNumber, monthOf, monthText } from "../../../../common/books/months.ts";
import { type Dating, nextLedger } from "../../../../common/books/record.ts";
import { orUpdate } from "../../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { type BookState, firstOpenMonth, readBookState, readMethods } from "../book-state.ts";
import type { AssetRow, RowChange } from "../tables.ts";
import { type Cause, isUndo } from "./history.ts";

const LOST = { way: "loss", proceedsFen: 0, vatFen: 0, clearingCostsFen: 0, slipId: null } as const;

export const notesUnclosed = (state: BookState): boolean => state.closedThrough !== null || state.runner !== null;

/** Tells the first open month which assets to compare with their closed versions. */
export async function noteUnclosed(tx: WriteScope, ids: readonly number[]): Promise<void> {
  if (ids.length === 0) return;
  if (!notesUnclosed(await readBookState(tx))) return;
  const since = await tx.newId();
  const rows = ids.map((id) => ({ id, since }));
  await tx.insert("unclosedAssets", rows, orUpdate(["companyId", "id"], ["since"]));
}

/** Gives the dating of this cause for an asset's change. */
export function datingOf(scope: Scope, state: BookState, cause: Cause): (change: RowChange) => Dating {
  const { kind, sourceId, treatment } = cause;
  const today = scope.today();
  const month = monthText(Math.max(monthNumber(today), firstOpenMonth(state)));
  const isUndoing = isUndo(kind) || cause.undoes !== undefined;
  if (isUndoing) return () => ({ treatment: "correct", month, on: today, undoes: cause.undoes ?? sourceId });
  // One that is dated in a closed month cannot change it: its effect is booked in the first open one.
  const { on = today } = cause;
  if (kind in TRANSACTION_NAMES) return () => ({ treatment: "change", month: monthOf(on), on, sourceId });
  if (treatment) return () => ({ treatment, month, on: today, sourceId });
  return ({ before, after }) => {
    // Leaving a department is a move, even for an asset whose earlier months were imported only today.
    const leaves = before.departmentId !== null && before.departmentId !== after.departmentId;
    const placeTreatment = leaves ? "change" : undefined;
    return { treatment: defaultTreatment(before.storedOn, today), placeTreatment, month, on: today, sourceId };
  };
}

/** An asset cannot be scrapped in a month before something that was booked on it. */
export function refuseEarlyScrap(scope: Scope, state: BookState, asset: AssetRow): void {
  if (asset.ledger === null && asset.openingMonth === null) return;
  const { earliestExit } = new Book(asset, state.timing);
  if (monthNumber(asset.scrappedOn ?? "") >= Math.min(earliestExit, monthNumber(scope.today()))) return;
  throw bookErrors.eventTooEarly({ code: asset.code, month: monthText(earliestExit) });
}

/** Sets the ledgers of the rows that are about to be saved. Answers with the ids of those that bear on the books. */
export async function dateChanges(scope: Scope, changes: readonly RowChange[], cause: Cause): Promise<number[]> {
  const relevant = changes.filter(
    ({ before, after }) => before.deletedAt !== after.deletedAt || !isSameSource(before, after),
  );
  if (relevant.length === 0) return [];
  const state = await readBookState(scope);
  const methods = await readMethods(scope);
  const sourceOf = (asset: AssetRow) => withMethod(asset, methods.get(asset.classificationId));
  const dating = datingOf(scope, state, cause);
  for (const { before, after } of relevant) {
    // An event of the books brings its own entry.
    if (before.ledger !== after.ledger) continue;
    after.ledger = nextLedger(sourceOf(before), sourceOf(after), dating({ before, after }));
    if (cause.kind === "scrap") refuseEarlyScrap(scope, state, after);
    if (cause.isLoss)
      after.ledger = ledgerText({ ...readLedger(after.ledger), exit: { ...LOST, on: after.scrappedOn ?? "" } });
  }
  return relevant.map(({ after }) => after.id);
}
