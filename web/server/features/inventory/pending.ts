import { OPEN_STATUSES } from "../../../common/inventory/model.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { countAssets } from "../assets/query/count.ts";

/** The user's assets that an open order still waits for, each once. */
export async function countPendingInventory(
  scope: Scope,
  { beginStorageDate, endStorageDate }: { beginStorageDate?: string; endStorageDate?: string },
): Promise<number> {
  const open = scope.select("inventoryOrders").select("id").where("status", "in", OPEN_STATUSES).limit(1);
  if (!(await open.executeTakeFirst())) return 0;
  return countAssets(scope, { pendingInventory: true, beginStorageDate, endStorageDate });
}
