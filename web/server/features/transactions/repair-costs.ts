// A repair is entered with an estimate, and its return may give the final cost. Each is shared evenly among its assets,
// and an asset's final cost takes the place of its estimate.
import { sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import { shareOf } from "../../../common/books/methods.ts";
import { yuanOrNull } from "../../../common/money.ts";
import { type Transaction, transactionErrors } from "../../../common/transactions/api.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import { COUNT } from "../../platform/db/count.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { RowChange } from "../assets/tables.ts";
import type { LineRow, TransactionRow } from "./tables.ts";

const endsRepair = ({ before, after }: RowChange): boolean =>
  before.status === AssetStatus.maintenance && after.status !== AssetStatus.maintenance;

/** By asset, for all that a return with a cost brings back from repair, parts too. The shares add up to the cost exactly. */
export function finalCosts(
  { kind, costFen }: TransactionRow,
  moves: readonly RowChange[],
): Map<number, Pick<LineRow, "repairId" | "costFen">> {
  if (kind !== TransactionKind.return || costFen === null) return new Map();
  const repaired = moves.filter(endsRepair).map(({ before }) => before);
  if (repaired.length === 0 && costFen > 0) throw transactionErrors.nothingRepaired();
  const upTo = (count: number): number => shareOf(costFen, count, repaired.length);
  return new Map(repaired.map(({ id, repairId }, index) => [id, { repairId, costFen: upTo(index + 1) - upTo(index) }]));
}

type Costs = Pick<Transaction, "finalRepairCost" | "countedRepairCost">;

/** Reads what these transactions' costs depend on, and gives the costs of each. */
export async function readCosts(
  scope: Scope,
  rows: readonly TransactionRow[],
): Promise<(row: TransactionRow) => Costs> {
  const repairIds = rows.filter(({ kind }) => kind === TransactionKind.maintain).map(({ id }) => id);
  const lines = scope.select("transactionLines");
  const settled = await lines
    .select(["repairId", COUNT, sql<number>`cast(sum("costFen") as bigint)`.as("costFen")])
    .where("repairId", "is not", null)
    .where(scope.among("repairId", repairIds))
    .groupBy("repairId")
    .execute();
  const settledOf = new Map(settled.map((each) => [each.repairId ?? 0, each]));
  const sizes = await lines
    .select(["transactionId", COUNT])
    .where(scope.among("transactionId", [...settledOf.keys()]))
    .groupBy("transactionId")
    .execute();
  const sizeOf = new Map(sizes.map(({ transactionId, count }) => [transactionId, count]));

  return ({ id, costFen }) => {
    const final = settledOf.get(id);
    if (!final) return { finalRepairCost: null, countedRepairCost: yuanOrNull(costFen) };
    const size = sizeOf.get(id) ?? final.count;
    // A part that was added during the repair comes back with it, but had no share of the estimate.
    const standing = costFen && shareOf(costFen, Math.max(size - final.count, 0), size);
    return { finalRepairCost: yuanOrNull(final.costFen), countedRepairCost: yuanOrNull(standing) };
  };
}
