import { health } from "../../common/site/api.ts";
import { type Feature, route } from "../http/route.ts";
import { version } from "../paths.ts";

export const site: Feature = {
  routes: [
    route(health, async ({ server: { database } }) => {
      await database.reader.selectFrom("companies").select("id").limit(1).execute();
      return { version, database: database.dialect };
    }),
  ],
};
