import { Permission } from "../api/permissions.ts";
import { AssetStatus, type ChangeKind } from "../assets/model.ts";
import type { Message } from "../language.ts";

/** The wire's `businessStatus`. */
export const TransactionKind = { alter: 2, scrap: 4, maintain: 8, receive: 16, borrow: 32, return: 64 } as const;
export type TransactionKind = (typeof TransactionKind)[keyof typeof TransactionKind];

interface KindRules {
  readonly key: ChangeKind & keyof typeof TransactionKind;
  readonly name: Message;
  /** Any one of these. */
  readonly access: readonly Permission[];
  /** The statuses that an asset may have beforehand. */
  readonly from: readonly AssetStatus[];
}

const { idle, inUse, borrowed, maintenance } = AssetStatus;

export const KINDS: Record<TransactionKind, KindRules> = {
  [TransactionKind.receive]: {
    key: "receive",
    name: { zh: "领用", en: "Receive" },
    access: [Permission.receive],
    from: [idle],
  },
  [TransactionKind.borrow]: {
    key: "borrow",
    name: { zh: "借用", en: "Borrow" },
    access: [Permission.borrow],
    from: [idle],
  },
  [TransactionKind.return]: {
    key: "return",
    name: { zh: "归还", en: "Return" },
    access: [Permission.receive, Permission.borrow],
    from: [inUse, borrowed, maintenance],
  },
  [TransactionKind.alter]: {
    key: "alter",
    name: { zh: "变更", en: "Modify" },
    access: [Permission.alter],
    from: [idle, inUse, borrowed, maintenance],
  },
  [TransactionKind.maintain]: {
    key: "maintain",
    name: { zh: "维修", en: "Maintenance" },
    access: [Permission.maintain],
    from: [idle, inUse, borrowed],
  },
  [TransactionKind.scrap]: {
    key: "scrap",
    name: { zh: "报废", en: "Scrap" },
    access: [Permission.scrap],
    from: [idle, inUse, borrowed, maintenance],
  },
};

/** In the order in which menus offer them. */
export const KIND_ORDER: readonly TransactionKind[] = [16, 32, 64, 2, 8, 4];

export const ANY_TRANSACTION: readonly Permission[] = [...new Set(KIND_ORDER.flatMap((kind) => KINDS[kind].access))];

/** A transaction is one commit, and other writers wait for it. */
export const MAX_TRANSACTION_ASSETS = 20_000;
