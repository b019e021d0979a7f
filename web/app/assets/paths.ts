import { queryOf } from "../../common/api/query.ts";
import type { AssetFilter, SeenSelection } from "../../common/assets/query.ts";
import type { BookEventKind } from "../../common/books/events.ts";
import type { TransactionKind } from "../../common/transactions/kinds.ts";
import { selectionQuery } from "./selection-address.ts";

export const assetPath = (id: number): string => `/asset/details?id=${id}`;
export const historyPath = (id: number): string => `${assetPath(id)}#history`;
export const editPath = (id: number): string => `/asset/info?id=${id}`;
/** The asset's page, with one of the books' dialogs open. */
export const bookEventPath = (id: number, event: BookEventKind | "opening" | "units"): string =>
  `${assetPath(id)}&event=${event}`;
export const transactionPath = (id: number): string => `/asset/businessDetails?id=${id}`;
export const BULK_EDITS_PATH = "/asset/bulkEdits";
export const bulkEditPath = (id: number): string => `${BULK_EDITS_PATH}?id=${id}`;
export const PURCHASE_PATH = "/asset/purchase";

export function listPath(filter: AssetFilter): string {
  return `/asset/list?${queryOf(filter)}`;
}

/** Call it on a click, not in a render: see `selectionQuery`. */
export function newTransactionPath(kind: TransactionKind, selection: SeenSelection): string {
  return `/asset/businessInfo?type=${kind}&${selectionQuery(selection)}`;
}

/** Call it on a click, likewise. */
export function newBulkEditPath(selection: SeenSelection): string {
  return `/asset/bulkEdit?${selectionQuery({ ...selection, revisions: undefined })}`;
}
