import type { DetailField } from "../../../common/assets/field-parameters.ts";
import type { AssetFields, AssetStatus, ChangeKind } from "../../../common/assets/model.ts";
import type { OrderKeys } from "../../../common/assets/search/fields.ts";
import type { Contradiction, Standing } from "../../../common/assets/standing.ts";

/** What the product notes about an asset, beside what people say of it. It does not show in change records. */
export interface AssetMarks {
  printedAt: number | null;
  importId: number | null;
  lastTransactionId: number | null;
  /** The transaction's bit flag; 0 for none. */
  lastTransactionKind: number;
  /** JSON of its dated entries: see common/books/ledger.ts. Null for an asset that has never changed. */
  ledger: string | null;
}

export interface AssetRow extends AssetFields, Standing, AssetMarks, OrderKeys {
  id: number;
  companyId: number;
  codeKey: string;
  locationKey: string;
  /** The place that `location` names. The store sets it as it saves. */
  placeId: number | null;
  /** What an older release left wrong, until someone mends it. */
  contradiction: Contradiction | null;
  /** Goes up with every change but a print. */
  revision: number;
  createdAt: number;
}

/** What a write does to one asset. */
export interface RowChange {
  readonly before: AssetRow;
  readonly after: AssetRow;
}

export interface AssetChangeRow {
  id: number;
  companyId: number;
  assetId: number;
  kind: ChangeKind;
  /** The transaction, import, print job or inventory order that caused it. */
  sourceId: number | null;
  userId: number | null;
  userName: string;
  at: number;
  /** JSON of `RecordedChange[]`. */
  changes: string;
  note: string;
  /** Set where the asset changed its place, for the history of places. */
  fromPlaceId: number | null;
  toPlaceId: number | null;
  /** Likewise for its user and its department. */
  fromStaffId: number | null;
  toStaffId: number | null;
  fromDepartmentId: number | null;
  toDepartmentId: number | null;
}

/** Sums over the assets that are not in the bin. A missing department or classification is 0. */
export interface AssetTotalRow {
  companyId: number;
  departmentId: number;
  classificationId: number;
  status: AssetStatus;
  storedOn: string;
  assets: number;
  quantity: number;
  valueFen: number;
  unprinted: number;
}

/** How many assets, scrapped ones apart, expire in a month (`yyyy-MM`). */
export interface AssetExpiryRow {
  companyId: number;
  month: string;
  departmentId: number;
  storedOn: string;
  assets: number;
}

export interface PictureRow {
  id: number;
  companyId: number;
  /** Who uploaded it. */
  userId: number;
  /** When to see whether any asset still has it. */
  checkAt: number | null;
  /** Both are WebP. */
  thumbnail: Uint8Array;
  content: Uint8Array;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    assets: AssetRow;
    pictures: PictureRow;
    assetChanges: AssetChangeRow;
    /** See common/assets/field-parameters.ts. */
    fieldParameters: { companyId: number; name: string; field: DetailField };
    formerCodes: { companyId: number; codeKey: string; assetId: number };
    /** Every code that a print job has had. Its label may outlive its asset. */
    printedCodes: { companyId: number; codeKey: string };
    /** See `aliasesOf`. Assets in the bin keep theirs. */
    assetAliases: { companyId: number; assetId: number; alias: string };
    /** See common/assets/search: posting.ts for `sets`, and terms.ts for `term`. */
    assetIndex: { companyId: number; term: number; block: number; field: string; sets: Uint8Array };
    /** See common/assets/search/column.ts. */
    assetColumns: { companyId: number; field: string; block: number; cells: Uint8Array; keys: string };
    assetTotals: AssetTotalRow;
    assetExpiries: AssetExpiryRow;
  }
}
