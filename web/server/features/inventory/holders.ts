// Who has an asset and where it is, as a counter is told at a scan.

import { distinctIds } from "../../../common/collections.ts";
import type { Scope } from "../../platform/scope/scope.ts";

export interface Whereabouts {
  /** The user and the department, in words. */
  readonly holder: string;
  readonly location: string;
  readonly placeId: number | null;
}

/** As the register has them now, for those of the assets that the user may see. */
export async function whereaboutsOf(scope: Scope, ids: readonly number[]): Promise<Map<number | null, Whereabouts>> {
  if (ids.length === 0) return new Map();
  const assets = await scope
    .assets("both")
    .select(["id", "staffId", "departmentId", "location", "placeId"])
    .where(scope.among("assets.id", ids))
    .execute();
  const staffIds = distinctIds(assets.map(({ staffId }) => staffId));
  const staff = await scope.select("staff").select(["id", "name"]).where(scope.among("id", staffIds)).execute();
  const names = new Map<number | null, string>(staff.map(({ id, name }) => [id, name]));
  const tree = await scope.departmentTree();
  return new Map(
    assets.map(({ id, staffId, departmentId, location, placeId }) => {
      const holder = [names.get(staffId), tree.label(departmentId)].filter(Boolean).join(" · ");
      return [id, { holder, location, placeId }];
    }),
  );
}
