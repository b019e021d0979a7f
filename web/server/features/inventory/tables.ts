import type { CountResult, InventoryStatus, Resolution, ScanOutcome } from "../../../common/inventory/model.ts";

export interface OrderRow {
  id: number;
  companyId: number;
  name: string;
  status: InventoryStatus;
  /** A JSON array of user ids. */
  counters: string;
  creatorId: number;
  creatorName: string;
  createdAt: number;
  finishedAt: number | null;
  /** Goes up with every change of the order or its items. */
  version: number;
}

export interface Sighting {
  seenLocation: string | null;
  seenDepartmentId: number | null;
  seenStaffId: number | null;
  seenById: number | null;
  seenByName: string | null;
  seenAt: number | null;
  /** The asset's revision when the scan arrived. */
  seenRevision: number | null;
}

/** A copy of the asset from the moment at which it came into the order. */
export interface ItemRow extends Sighting {
  orderId: number;
  /** The asset's id; for an unknown code, one of its own. */
  id: number;
  companyId: number;
  result: CountResult;
  /** The order's version when it was last counted or taken back. */
  version: number;
  isAsset: number;
  /** 0 for none. It decides who sees the row. */
  departmentId: number;
  staffId: number | null;
  code: string;
  codeKey: string;
  name: string;
  specifications: string;
  epc: string;
  location: string;
  priceFen: number | null;
  resolution: Resolution | null;
}

export interface ProgressRow {
  orderId: number;
  departmentId: number;
  result: CountResult;
  companyId: number;
  items: number;
}

/** Every scan with its answer, so that one sent twice counts once. */
export interface ScanRow {
  orderId: number;
  id: string;
  companyId: number;
  outcome: ScanOutcome;
  assetId: number | null;
  departmentId: number;
  code: string;
  name: string;
  location: string;
  userId: number;
  userName: string;
  at: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    inventoryOrders: OrderRow;
    inventoryItems: ItemRow;
    inventoryProgress: ProgressRow;
    inventoryScans: ScanRow;
  }
}
