import { listActivity } from "../../../common/activity/api.ts";
import { fold } from "../../../common/fold.ts";
import { contains } from "../../platform/db/bulk.ts";
import { countOf } from "../../platform/db/count.ts";
import { type Feature, route } from "../../platform/http/route.ts";

export const activity: Feature = {
  routes: [
    route(listActivity, async ({ scope, input, language }) => {
      const all = scope.select("activity");
      const query = input.keyword ? all.where(contains(scope.dialect, "searchText", fold(input.keyword))) : all;
      const total = await countOf(query);
      const rows = await query.selectAll().orderBy("id", "desc").limit(input.length).offset(input.location).execute();
      const entries = rows.map(({ id, at, userId, userName, action, [language]: description }) => ({
        id,
        time: new Date(at).toISOString(),
        userId,
        userName,
        action,
        description,
      }));
      return { entries, total };
    }),
  ],
};
