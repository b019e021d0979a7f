import type { Scope } from "../../platform/scope/scope.ts";
import { openOrderIds } from "../assets/count-flags.ts";
import { countAssets } from "../assets/query/count.ts";

/** The user's assets that an open order still waits for, each once. */
export async function countPendingInventory(
  scope: Scope,
  { beginStorageDate, endStorageDate }: { beginStorageDate?: string; endStorageDate?: string },
): Promise<number> {
  const anyOpenOrder = await openOrderIds(scope).limit(1).executeTakeFirst();
  if (!anyOpenOrder) return 0;
  return countAssets(scope, { pendingInventory: true, beginStorageDate, endStorageDate });
}
