import { fold } from "../fold.ts";
import type { Message } from "../language.ts";

/** Of an order, and on the wire also of an asset in one. A finished order with missing assets is `incomplete`. */
export const InventoryStatus = { pending: 2, inProgress: 4, completed: 8, incomplete: 128 } as const;
export type InventoryStatus = (typeof InventoryStatus)[keyof typeof InventoryStatus];

export const INVENTORY_STATUS_NAMES: Record<InventoryStatus, Message> = {
  2: { zh: "待盘点", en: "Pending" },
  4: { zh: "盘点中", en: "In progress" },
  8: { zh: "已完成", en: "Completed" },
  128: { zh: "未盘全", en: "Incomplete" },
};

export const OPEN_STATUSES: readonly InventoryStatus[] = [InventoryStatus.pending, InventoryStatus.inProgress];
export const isOpen = (status: InventoryStatus): boolean => OPEN_STATUSES.includes(status);

export const COUNT_RESULTS = ["pending", "found", "elsewhere", "missing", "surplus"] as const;
export type CountResult = (typeof COUNT_RESULTS)[number];
export type Counts = Record<CountResult, number>;

export const DIFFERENCES = ["elsewhere", "missing", "surplus"] as const satisfies CountResult[];

export const RESULT_NAMES: Record<CountResult, Message> = {
  pending: { zh: "待盘点", en: "Pending" },
  found: { zh: "已盘到", en: "Found" },
  elsewhere: { zh: "账实不符", en: "Found elsewhere" },
  missing: { zh: "盘亏", en: "Missing" },
  surplus: { zh: "盘盈", en: "Surplus" },
};

export const STATUS_OF_RESULT: Record<CountResult, InventoryStatus> = {
  pending: InventoryStatus.pending,
  found: InventoryStatus.completed,
  elsewhere: InventoryStatus.completed,
  surplus: InventoryStatus.completed,
  missing: InventoryStatus.incomplete,
};

export const countedOf = (counts: Counts): number => counts.found + counts.elsewhere;
export const expectedOf = (counts: Counts): number => countedOf(counts) + counts.pending + counts.missing;

/** What was done about a difference. `foundLater` is set by a scan in another order. */
export const RESOLUTIONS = ["moved", "scrapped", "registered", "left", "foundLater"] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export const RESOLUTION_NAMES: Record<Resolution, Message> = {
  moved: { zh: "已变更", en: "Moved" },
  scrapped: { zh: "已报废", en: "Scrapped" },
  registered: { zh: "已入库", en: "Registered" },
  left: { zh: "保持不变", en: "Left as it is" },
  foundLater: { zh: "后已盘到", en: "Found later" },
};

export const SCAN_OUTCOMES = ["found", "elsewhere", "already", "notInOrder", "unknown", "late"] as const;
export type ScanOutcome = (typeof SCAN_OUTCOMES)[number];

export const OUTCOME_NAMES: Record<ScanOutcome, Message> = {
  found: RESULT_NAMES.found,
  elsewhere: { zh: "已盘到，位置或使用人有变", en: "Found elsewhere" },
  already: { zh: "已盘过", en: "Already counted" },
  notInOrder: { zh: "不在本盘点单", en: "Not in this order" },
  unknown: { zh: "未知编码", en: "Unknown code" },
  late: { zh: "盘点已结束，未计入", en: "Came after the order was closed" },
};

export const MAX_SCAN_LENGTH = 500;

/** The code in a label's link, whatever its host; any other text is the code itself. */
export function codeOfScan(text: string): string {
  const encoded = /^https?:\/\/[^?#]*\/a\/([^/?#]+)\/?(?:[?#].*)?$/i.exec(text.trim().normalize("NFKC"))?.[1];
  try {
    // A NUL could not be stored, and no code has one.
    return encoded === undefined ? text.trim() : decodeURIComponent(encoded).replaceAll("\0", "");
  } catch {
    return encoded ?? "";
  }
}

/** RFID readers print an EPC in either case, often in groups. */
export function epcKey(text: string): string {
  return fold(text).replace(/[\s-]/g, "");
}
