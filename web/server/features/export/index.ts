import { exportAssetIds, exportAssets, exportNames } from "../../../common/export/api.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import { presentAssets } from "../assets/query/present.ts";
import { readAssets, selectedIds } from "../assets/query/select.ts";

export const exporting: Feature = {
  routes: [
    route(exportAssetIds, ({ scope, input }) => selectedIds(scope, input)),
    route(exportAssets, ({ scope, input }) =>
      scope.snapshot(async (now) => presentAssets(now, await readAssets(now, input.ids))),
    ),
    route(exportNames, async ({ scope, input: { ids } }) => {
      const tree = await scope.departmentTree();
      const assets = scope.assets("both").select(["id", "code as name"]).where(scope.among("id", ids));
      const staff = scope.select("staff").select(["id", "jobNumber as name"]).where(scope.among("id", ids));
      const departments = ids.filter((id) => tree.byId.has(id) && scope.coversDepartment(id));
      return [
        ...(await assets.execute()),
        ...(await staff.where(scope.inScope("departmentId")).execute()),
        ...departments.map((id) => ({ id, name: tree.pathText(id) })),
      ].map(({ id, name }): [number, string] => [id, name]);
    }),
  ],
};
