import { listContradictions } from "../../../common/assets/api.ts";
import { COUNT } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";

export const contradictionsRoute = route(listContradictions, async ({ scope }) => {
  const marked = scope.assets().where("contradiction", "is not", null);
  const rows = await marked
    .select(["contradiction", COUNT])
    .groupBy("contradiction")
    .orderBy("contradiction")
    .execute();
  return rows.flatMap(({ contradiction, count }) => (contradiction ? [{ contradiction, count }] : []));
});
