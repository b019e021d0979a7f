import type { TransactionKind } from "../../../common/transactions/kinds.ts";
import type { AssetRow } from "../assets/tables.ts";

export interface TransactionRow {
  id: number;
  companyId: number;
  kind: TransactionKind;
  number: string;
  /** The operation time. */
  at: number;
  createdAt: number;
  userName: string;
  departmentId: number | null;
  /** This and the person's name are those of that day. */
  departmentName: string;
  staffId: number | null;
  staffName: string;
  location: string;
  reason: string;
  costFen: number | null;
  dueAt: number | null;
  administrator: string;
  operator: string;
  condition: string;
  remark: string;
}

/** All of an asset that a transaction can change. */
export const MOVED_FIELDS = ["status", "departmentId", "staffId", "location", "scrappedOn"] as const;
type MovedField = (typeof MOVED_FIELDS)[number];
export type Before = Pick<AssetRow, MovedField | "lastTransactionId" | "lastTransactionKind">;

export interface TransactionAssetRow {
  companyId: number;
  transactionId: number;
  assetId: number;
  kind: TransactionKind;
  dueAt: number | null;
  /** For a loan or a repair: the transaction that ended it. */
  endedBy: number | null;
  /** JSON of `Before`. */
  before: string;
  /** The fields that it changed, joined by spaces. */
  changed: string;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    transactions: TransactionRow;
    transactionAssets: TransactionAssetRow;
    transactionVersions: { companyId: number; version: number };
  }
}
