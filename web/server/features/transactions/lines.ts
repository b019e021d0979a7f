// A slip's lines: a copy of what was signed, with who gave each asset and who took it.
import { type RawBuilder, type SqlBool, sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import type { DepartmentTree } from "../../platform/scope/department-tree.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { namesAssetOf } from "../assets/query/select.ts";
import type { RowChange } from "../assets/tables.ts";
import type { LineRow, TransactionRow } from "./tables.ts";

/** Null stands for the clerk: she gives what comes from the store or a repair, and takes what goes there. */
function partiesTo(
  kind: TransactionKind,
  { before, after }: RowChange,
): { giverId: number | null; takerId: number | null } {
  const keepsUser = before.staffId === after.staffId;
  const leavesUser = keepsUser && (kind === TransactionKind.maintain || kind === TransactionKind.scrap);
  const comesBack = keepsUser && kind === TransactionKind.return;
  return {
    giverId: comesBack || before.status === AssetStatus.idle ? null : before.staffId,
    takerId: leavesUser ? null : after.staffId,
  };
}

export async function linesOf(
  scope: Scope,
  transaction: TransactionRow,
  moves: readonly RowChange[],
  tree: DepartmentTree,
): Promise<LineRow[]> {
  const staffIds = new Set(moves.flatMap(({ before, after }) => [before.staffId ?? 0, after.staffId ?? 0]));
  const staff = await scope
    .select("staff")
    .select(["id", "name"])
    .where(scope.among("id", [...staffIds]))
    .execute();
  const names = new Map<number | null, string>(staff.map(({ id, name }) => [id, name]));
  const clerk = transaction.operator || transaction.administrator || transaction.userName;
  return moves.map(({ before, after }): LineRow => {
    const { giverId, takerId } = partiesTo(transaction.kind, { before, after });
    return {
      companyId: scope.companyId,
      transactionId: transaction.id,
      assetId: after.id,
      code: after.code,
      name: after.name,
      specifications: after.specifications,
      serial: after.serial,
      unit: after.unit,
      quantity: after.quantity,
      priceFen: after.priceFen,
      departmentId: after.departmentId,
      fromDepartment: tree.label(before.departmentId),
      toDepartment: tree.label(after.departmentId),
      giver: names.get(giverId) ?? clerk,
      taker: names.get(takerId) ?? clerk,
      giverId,
      takerId,
      fromDepartmentId: before.departmentId,
      repairId: null,
      costFen: null,
      isUndone: 0,
    };
  });
}

/** Whether a line's asset is among these. */
export function assetIsAmong(assets: Query<"assets">): RawBuilder<SqlBool> {
  return namesAssetOf("transactionLines.assetId", assets);
}

/** The lines whose assets the user may see, those in the bin included, and those of her purged assets. */
export function visibleLines(scope: Scope): Query<"transactionLines"> {
  const lines = scope.select("transactionLines");
  if (!scope.actor.departments) return lines;
  const wasHers = scope.inScope("transactionLines.departmentId");
  const exists = assetIsAmong(scope.companyAssets("both"));
  return lines.where(sql<SqlBool>`(${assetIsAmong(scope.assets("both"))} or (${wasHers} and not ${exists}))`);
}

/** The lines of assets that have not been purged, as far as the user may see them. */
export function linesWithAssets(scope: Scope): Query<"transactionLines"> {
  return scope.select("transactionLines").where(assetIsAmong(scope.assets("both")));
}
