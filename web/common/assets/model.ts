import { fold } from "../fold.ts";
import type { Message } from "../language.ts";
import { type BookFields, OPENING_AMOUNTS } from "./book-fields.ts";
import { PLAN_KINDS, type PlanKind } from "./due-outcome.ts";

export const AssetStatus = { idle: 2, inUse: 4, borrowed: 8, maintenance: 16, scrapped: 32 } as const;
export type AssetStatus = (typeof AssetStatus)[keyof typeof AssetStatus];

export const STATUS_NAMES: Record<AssetStatus, Message> = {
  2: { zh: "闲置", en: "Idle" },
  4: { zh: "在用", en: "In use" },
  8: { zh: "借用", en: "Borrowed" },
  16: { zh: "维修中", en: "Under maintenance" },
  32: { zh: "已报废", en: "Scrapped" },
};

export const DEPRECIATION_METHODS = [
  "straightLine",
  "doubleDeclining",
  "sumOfYears",
  "unitsOfWork",
  "none",
  "immediate",
] as const;
export type DepreciationMethod = (typeof DEPRECIATION_METHODS)[number];

/** What people say about an asset. Blank text is "", any other blank is null. */
export interface AssetFields extends BookFields {
  code: string;
  name: string;
  classificationId: number | null;
  specifications: string;
  unit: string;
  supplier: string;
  manufacturer: string;
  /** The maker's. Two assets may have the same: that is pointed out, not refused. */
  serial: string;
  /** Of the order or the invoice. */
  orderNumber: string;
  /** The last day of the warranty. */
  warrantyEnd: string | null;
  /** The asset that this one is a part of, and moves with. */
  parentId: number | null;
  boughtOn: string | null;
  /** For the whole quantity. */
  priceFen: number | null;
  /** What was paid in another currency, in its hundredths. These three are all set or all null: see `settlePrice`. */
  originalFen: number | null;
  originalCurrency: string | null;
  /** A decimal: how much of the company's currency one of the original is worth. */
  exchangeRate: string | null;
  residualFen: number | null;
  lifeMonths: number | null;
  /** Null follows the classification. */
  depreciationMethod: DepreciationMethod | null;
  expiresOn: string | null;
  departmentId: number | null;
  staffId: number | null;
  location: string;
  epc: string;
  tid: string;
  remark: string;
  quantity: number;
  status: AssetStatus;
  /** Classification and custom parameters: a JSON object of name to text. */
  attributes: string;
  pictureId: number | null;
  /** The day of entry. */
  storedOn: string;
  /** A scrapped asset without one left on an unknown day, and is in no month's figures. */
  scrappedOn: string | null;
}

/** The fields that only a user who may see prices is told. */
export const PRICE_FIELDS: readonly (keyof AssetFields)[] = [
  "priceFen",
  "originalFen",
  "originalCurrency",
  "exchangeRate",
  "residualFen",
  ...OPENING_AMOUNTS,
];

/** In characters. The searched fields together must fit one entry of a PostgreSQL index. */
export const TEXT_LIMITS = {
  code: 64,
  name: 200,
  specifications: 300,
  unit: 20,
  supplier: 150,
  manufacturer: 150,
  serial: 128,
  orderNumber: 128,
  location: 200,
  epc: 128,
  tid: 128,
  remark: 4000,
} as const;

export function readAttributes(json: string): Record<string, string> {
  return JSON.parse(json) as Record<string, string>;
}

/** Unlike an object, it finds nothing under a name such as "constructor". */
export function parameterMap(json: string): Map<string, string> {
  return new Map(Object.entries(readAttributes(json)));
}

export function parametersJson(parameters: Iterable<readonly [name: string, value: string]>): string {
  return JSON.stringify(Object.fromEntries(parameters));
}

const SERIAL_NAME =
  /^(设备|产品|机身|主机|出厂|厂家)?(序列号|序列码|序列編號|序列號|串号|sn[号码]?)$|^(出厂|机身)(编号|编码|号)$|^(serial(number|no|num)?|servicetag|imei)$/;

/** Whether a parameter of this name holds the maker's serial number, as 序列号, 出厂编号, S/N and Serial no. do. */
export function isSerialName(name: string): boolean {
  // 序列号（SN） gives the name twice.
  const spellings = fold(name).split(/[()]/);
  return spellings.some((spelling) => SERIAL_NAME.test(spelling.replace(/[\s./_#:*-]/g, "")));
}

export function assetLink(publicAddress: string, code: string): string {
  return publicAddress === "" ? code : `${publicAddress}/a/${encodeURIComponent(code)}`;
}

export type ChangeKind =
  | "create"
  | "import"
  | "edit"
  | "bulkEdit"
  | "bulkUndo"
  | "delete"
  | "restore"
  | "alter"
  | "receive"
  | "borrow"
  | "return"
  | "maintain"
  | "scrap"
  | "undo"
  | "print"
  | "tag"
  | "count"
  | "place"
  | "merge"
  | "improve"
  | "estimate"
  | "impair"
  | "split"
  | "dispose"
  | "takeBack"
  | "units"
  | "follow"
  | "attach"
  | "detach"
  | PlanKind
  | "dueUndo";

/** Records of these kinds change no field, and do not raise the asset's revision. */
export const UNREVISED_KINDS: readonly ChangeKind[] = ["print", "attach", "detach", ...PLAN_KINDS, "dueUndo"];

/** One field of a change record. For an id, the names are those of that moment. */
export interface FieldChange {
  field: keyof AssetFields;
  from: string | number | null;
  to: string | number | null;
  fromName?: string;
  toName?: string;
}

export const DEPRECIATION_METHOD_NAMES: Record<DepreciationMethod, Message> = {
  straightLine: { zh: "年限平均法", en: "Straight line" },
  doubleDeclining: { zh: "双倍余额递减法", en: "Double declining balance" },
  sumOfYears: { zh: "年数总和法", en: "Sum of the years' digits" },
  unitsOfWork: { zh: "工作量法", en: "Units of work" },
  none: { zh: "不计提折旧", en: "Never depreciates" },
  immediate: { zh: "一次性摊销", en: "Written off at once" },
};
