import { sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import type { TransactionRow } from "./tables.ts";

/** Rows of `transactionAssets` whose asset is among these. Each is looked up by its id: the register is never read through. */
export function linesOf(scope: Scope, assets: Query<"assets">): Query<"transactionAssets"> {
  const own = assets.select("assets.id").where("assets.id", "=", sql<number>`"transactionAssets"."assetId"`);
  return scope.select("transactionAssets").where(({ exists }) => exists(own));
}

/** The user's assets that are still borrowed after their planned return time. */
export function overdueLines(scope: Scope): Query<"transactionAssets"> {
  return linesOf(scope, scope.assets().where("assets.status", "=", AssetStatus.borrowed))
    .where("transactionAssets.dueAt", "<", Date.now())
    .where("endedBy", "is", null);
}

/** The assets that a return would now bring back from this loan or repair. */
export async function stillOut(scope: Scope, { id, kind }: TransactionRow): Promise<number[]> {
  if (kind !== TransactionKind.borrow && kind !== TransactionKind.maintain) return [];
  const status = kind === TransactionKind.borrow ? AssetStatus.borrowed : AssetStatus.maintenance;
  const lines = linesOf(scope, scope.assets().where("assets.status", "=", status)).where("transactionId", "=", id);
  return (await lines.where("endedBy", "is", null).select("assetId").execute()).map(({ assetId }) => assetId);
}
