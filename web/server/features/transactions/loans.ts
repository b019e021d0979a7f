import { AssetStatus } from "../../../common/assets/model.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import type { AssetRow } from "../assets/tables.ts";
import { assetIsAmong } from "./lines.ts";
import type { TransactionRow } from "./tables.ts";

/** The user's assets that are still borrowed after their planned return time. */
export function overdueAssets(scope: Scope): Query<"assets"> {
  return scope.assets().where("assets.dueAt", "<", Date.now()).where("assets.status", "=", AssetStatus.borrowed);
}

export function isOverdueFrom(loanId: number, asset: AssetRow): boolean {
  const isOut = asset.loanId === loanId && asset.status === AssetStatus.borrowed && asset.deletedAt === null;
  return isOut && asset.dueAt !== null && asset.dueAt < Date.now();
}

/** The assets that a return would now bring back from this loan or repair. */
export async function stillOut(scope: Scope, { id, kind }: TransactionRow): Promise<number[]> {
  if (kind !== TransactionKind.borrow && kind !== TransactionKind.maintain) return [];
  const out =
    kind === TransactionKind.borrow
      ? scope.assets().where("loanId", "=", id).where("status", "=", AssetStatus.borrowed)
      : scope.assets().where("repairId", "=", id);
  const lines = scope.select("transactionLines").where("transactionId", "=", id).where(assetIsAmong(out));
  return (await lines.select("assetId").execute()).map(({ assetId }) => assetId);
}
