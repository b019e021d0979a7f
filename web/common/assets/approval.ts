// Which changes of an asset need approval. A change is judged by what it does, not by the call that makes it, so an
// import, a bulk edit, an undo and an operation all meet the same rule.
import type { LifeEvent, TransactionName } from "./events.ts";
import { AssetStatus } from "./model.ts";
import type { Holder, Standing } from "./standing.ts";

const { idle, inUse, borrowed, maintenance, scrapped } = AssetStatus;

/** For each operation that needs approval: the price in fen above which it does, or null for any price. */
export type ApprovalGates = Readonly<Partial<Record<TransactionName, number | null>>>;

/** A blank price counts as above every amount, so clearing it is no way around. */
export function isAbove(priceFen: number | null, amountFen: number | null): boolean {
  return amountFen === null || priceFen === null || priceFen > amountFen;
}

export function higherPrice(one: number | null, other: number | null): number | null {
  return one === null || other === null ? null : Math.max(one, other);
}

/** For someone who may not see prices: if her refusals followed the price, she could sound it out. */
export function atAnyPrice(gates: ApprovalGates): ApprovalGates {
  return Object.fromEntries(Object.keys(gates).map((kind) => [kind, null]));
}

/** Whether the new price would spare the asset an approval step that the former one, or a blank, has. */
export function fallsBelow(amountsFen: readonly number[], fromFen: number | null, toFen: number | null): boolean {
  if (fromFen === toFen) return false;
  // To clear a price counts as lowering it.
  return amountsFen.some((amountFen) => isAbove(fromFen, amountFen) && (toFen ?? 0) <= amountFen);
}

/** Who has the asset, or will have it again after its repair. */
export function homeOf(asset: Standing): Holder & { status: AssetStatus } {
  const { status, departmentId, staffId, resumeStatus } = asset;
  if (status !== maintenance) return { status, departmentId, staffId };
  if (resumeStatus === null) return { status: staffId === null ? idle : inUse, departmentId, staffId };
  return { status: resumeStatus, departmentId: asset.resumeDepartmentId, staffId: asset.resumeStaffId };
}

function changeOfHands(before: Standing, after: Standing, event: LifeEvent): TransactionName | undefined {
  const from = homeOf(before);
  const to = homeOf(after);
  if (from.status !== to.status) {
    if (to.status === idle) return "return";
    return to.status === borrowed ? "borrow" : "receive";
  }
  // A new asset has no department to leave, and a return only falls back to one where the former is gone.
  const changesDepartment = from.departmentId !== to.departmentId && event.kind !== "enter" && event.kind !== "return";
  return changesDepartment || from.staffId !== to.staffId ? "alter" : undefined;
}

/** The operations that a change amounts to. A new storage location is none. */
export function operationsIn(before: Standing, after: Standing, event: LifeEvent): TransactionName[] {
  // What is scrapped or in the bin can come back, so only its following a department or person that has gone is free.
  const isAside = before.status === scrapped || before.deletedAt !== null;
  if (isAside && event.kind !== "edit" && event.kind !== "undo") return [];
  if (before.status === scrapped) return event.kind === "edit" && changeOfHands(before, after, event) ? ["alter"] : [];
  if (after.status === scrapped || event.kind === "dispose") return ["scrap"];
  const hands = changeOfHands(before, after, event);
  const operations = hands ? [hands] : [];
  if (before.status !== maintenance && after.status === maintenance) operations.push("maintain");
  if (before.status === maintenance && after.status !== maintenance) operations.push("return");
  return operations;
}

export function needsApproval(gates: ApprovalGates, kind: TransactionName, priceFen: number | null): boolean {
  const amountFen = gates[kind];
  return amountFen !== undefined && isAbove(priceFen, amountFen);
}
