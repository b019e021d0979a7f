import type {
  CountResult,
  InventoryStatus,
  Removal,
  Resolution,
  ScanNote,
  ScanOutcome,
} from "../../../common/inventory/model.ts";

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
  /** The company's when the order was finished. The report keeps its times in it. */
  timeZone: string | null;
  /** The company's when it was finished. An open order follows the company. */
  currency: string;
  /** Goes up with every change of the order or its items. */
  version: number;
  /** For an order made by someone with a department scope: the department to which its unknown codes go. Else 0. */
  homeDepartmentId: number;
  /** 1 while the missing assets of an order from an earlier release are yet to be compared with the scans. */
  needsReview: number;
  /** Set while its rows are being written in steps. One that is being made or deleted is shown to nobody. */
  stage: "making" | "finishing" | "deleting" | null;
}

/** Where, when and by whom a row was counted. */
export interface Count {
  seenLocation: string | null;
  /** The place that `seenLocation` named then, if there was one. It may have another name by now. */
  seenPlaceId: number | null;
  seenDepartmentId: number | null;
  seenStaffId: number | null;
  seenById: number | null;
  seenByName: string | null;
  seenAt: number | null;
  /** The asset's revision when the scan arrived. */
  seenRevision: number | null;
  /** 1 if nobody but the asset's own user has counted it. `seenById` is then her id as a staff member. */
  isOwnWord: number;
}

/** A copy of the asset from the moment at which it came into the order. */
export interface ItemRow extends Count {
  orderId: number;
  /** The asset's id; for an unknown code, one of its own. */
  id: number;
  companyId: number;
  result: CountResult;
  /** The order's version when the row last changed. */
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
  quantity: number | null;
  priceFen: number | null;
  removedAs: Removal | null;
  resolution: Resolution | null;
  /** The scrap transaction that wrote it off as lost. */
  writeOffId: number | null;
  /** For a missing asset: when, by whom and where it was scanned all the same. Only sightings.ts sets them. */
  foundAt: number | null;
  foundByName: string | null;
  foundLocation: string | null;
  /** 1 if such a scan was known when the order was finished. */
  foundBeforeFinish: number;
}

export interface ProgressRow {
  orderId: number;
  departmentId: number;
  result: CountResult;
  companyId: number;
  items: number;
}

/** Every scan with its answer. One that is sent twice counts once, and each is proof that an asset exists. */
export interface ScanRow {
  orderId: number;
  id: string;
  companyId: number;
  outcome: ScanOutcome;
  note: ScanNote | null;
  /** Null where the text stood for no asset, or for several. */
  assetId: number | null;
  /** 0 for none. It decides who sees the scan. */
  departmentId: number;
  /** The asset's code, or else what was scanned. */
  code: string;
  name: string;
  location: string;
  seenPlaceId: number | null;
  seenDepartmentId: number | null;
  seenStaffId: number | null;
  isElsewhere: number;
  /** The asset's revision when the scan arrived. */
  assetRevision: number | null;
  userId: number;
  userName: string;
  at: number;
  takenBack: number;
  isOwnWord: number;
  /** It speaks for the orders made up to this moment, which is when its own order ended. Null while that is open. */
  validUntil: number | null;
}

/** A name as the order shows it, whatever is renamed or deleted later. A department's name is its whole path. */
export interface NameRow {
  orderId: number;
  kind: "department" | "person" | "counter" | "company";
  id: number;
  companyId: number;
  name: string;
}

/** A note or a photo, with a copy of what its scan says. The photo is an attachment whose owner is this id. */
export interface NoteRow extends Pick<ScanRow, "assetId" | "departmentId" | "code" | "name" | "location"> {
  id: number;
  companyId: number;
  orderId: number;
  /** Its sender's id for it. */
  key: string;
  text: string;
  userName: string;
  at: number;
  isLate: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    inventoryOrders: OrderRow;
    inventoryItems: ItemRow;
    inventoryProgress: ProgressRow;
    inventoryScans: ScanRow;
    inventoryNames: NameRow;
    inventoryNotes: NoteRow;
    /** The orders in which staff have been asked to confirm their own assets. */
    selfCounts: { orderId: number; companyId: number; askedAt: number; remindedAt: number | null };
  }
}
