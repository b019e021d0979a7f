import { AssetStatus } from "../../../common/assets/model.ts";
import type { AssetFilter } from "../../../common/assets/query.ts";
import { dayOf } from "../../../common/calendar.ts";
import { fold } from "../../../common/fold.ts";
import { contains } from "../../db/bulk.ts";
import { missingIds, pendingIds } from "../../inventory/flags.ts";
import type { Query, Scope } from "../../scope/scope.ts";
import { searchCandidates, searchForm } from "../store/search.ts";

/** A query builder cannot be the value of a promise, so it comes in a box. */
export interface Matching {
  readonly query: Query<"assets">;
  /** The filter's department and those below it. */
  readonly departments?: readonly number[];
}

/** The user's assets that match the filter. */
export async function matchAssets(scope: Scope, filter: AssetFilter): Promise<Matching> {
  let query = scope.assets();
  if (filter.keyword) {
    const text = searchForm(filter.keyword);
    const candidates = await searchCandidates(scope, text);
    if (candidates) query = query.where(scope.among("assets.id", candidates));
    query = query.where(contains(scope.dialect, "assets.searchText", text));
  }
  let departments: number[] | undefined;
  if (filter.affiliatedDept && filter.affiliatedDept !== scope.companyId) {
    departments = (await scope.departmentTree()).withDescendants([filter.affiliatedDept]);
    query = query.where(scope.among("assets.departmentId", departments));
  }
  if (filter.status) query = query.where("assets.status", "=", filter.status);
  if (filter.affiliatedStaff) query = query.where("assets.staffId", "=", filter.affiliatedStaff);
  if (filter.assetClassify) query = query.where("assets.classificationId", "=", filter.assetClassify);
  if (filter.depositSite) query = query.where(contains(scope.dialect, "assets.locationKey", fold(filter.depositSite)));
  if (filter.beginExpireDate) query = query.where("assets.expiresOn", ">=", filter.beginExpireDate);
  if (filter.endExpireDate) query = query.where("assets.expiresOn", "<=", filter.endExpireDate);
  if (filter.expired) {
    query = query.where("assets.expiresOn", "<", dayOf(Date.now())).where("assets.status", "<>", AssetStatus.scrapped);
  }
  if (filter.beginStorageDate) query = query.where("assets.storedOn", ">=", filter.beginStorageDate);
  if (filter.endStorageDate) query = query.where("assets.storedOn", "<=", filter.endStorageDate);
  if (filter.neverPrinted) query = query.where("assets.printedAt", "is", null);
  if (filter.pendingInventory) query = query.where("assets.id", "in", pendingIds(scope));
  if (filter.missing) query = query.where("assets.id", "in", missingIds(scope));
  if (filter.importId) query = query.where("assets.importId", "=", filter.importId);
  return { query, departments };
}
