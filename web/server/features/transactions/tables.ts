import type { TransactionKind } from "../../../common/transactions/kinds.ts";
import type { ReceiptState, Way } from "../../../common/transactions/receipts.ts";

export interface TransactionRow {
  id: number;
  companyId: number;
  kind: TransactionKind;
  number: string;
  /** The operation time. */
  at: number;
  createdAt: number;
  /** The company's then. One from before companies had a zone is shown in today's. */
  timeZone: string | null;
  currency: string;
  userName: string;
  departmentId: number | null;
  /** All names are those of that day. */
  companyName: string;
  departmentName: string;
  /** With enough of its path to tell it from its namesakes. */
  departmentLabel: string;
  staffId: number | null;
  staffName: string;
  /** All who gave or took an asset, one a line, for the search. */
  people: string;
  location: string;
  reason: string;
  costFen: number | null;
  dueAt: number | null;
  administrator: string;
  operator: string;
  condition: string;
  remark: string;
}

/** One asset of a transaction, as its slip showed it. It outlives the asset. */
export interface LineRow {
  companyId: number;
  transactionId: number;
  assetId: number;
  code: string;
  name: string;
  specifications: string;
  serial: string;
  unit: string;
  quantity: number;
  priceFen: number | null;
  /** After the transaction. It decides who sees the line once the asset has been purged. */
  departmentId: number | null;
  fromDepartment: string;
  toDepartment: string;
  giver: string;
  taker: string;
  /** For links. Null stands for the clerk, or for no department. */
  giverId: number | null;
  takerId: number | null;
  fromDepartmentId: number | null;
  /** On a return with a final cost: the repair that the asset comes back from, and its share of that cost. */
  repairId: number | null;
  costFen: number | null;
  /** 1 once the transaction has been undone for this asset alone. */
  isUndone: number;
}

/** The answer of the person to whom a transaction gave assets. Once it is signed, it never changes. */
export interface ReceiptRow {
  /** The transaction's. */
  id: number;
  companyId: number;
  staffId: number;
  state: Exclude<ReceiptState, "lapsed">;
  answeredAt: number | null;
  way: Way | null;
  /** JSON: see read-receipts.ts. */
  signature: string | null;
  objection: string;
  reply: string;
  repliedBy: string;
}

/** A holder's report that an asset is faulty, with the names of that day. Its photos are attachments. */
export interface FaultRow {
  id: number;
  companyId: number;
  assetId: number;
  code: string;
  name: string;
  staffId: number;
  staffName: string;
  text: string;
  createdAt: number;
  closedAt: number | null;
  /** The repair or the scrapping that closed it. */
  transactionId: number | null;
  reply: string;
  repliedBy: string;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    transactions: TransactionRow;
    transactionLines: LineRow;
    receipts: ReceiptRow;
    faults: FaultRow;
    transactionVersions: { companyId: number; version: number; lastSerial: number };
  }
}
