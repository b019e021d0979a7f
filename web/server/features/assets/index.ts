import type { Feature } from "../../platform/http/route.ts";
import { binRoutes, emptyOldEntries, type ForgetAssets } from "./bin.ts";
import { codeRoutes } from "./codes.ts";
import { detailRoutes } from "./details.ts";
import { dropUnusedPictures, pictureRoutes } from "./pictures.ts";
import { listRoute } from "./query/list.ts";
import { saveRoutes } from "./save.ts";

export const assets = (forgetAssets: ForgetAssets): Feature => ({
  routes: [listRoute, ...detailRoutes, ...saveRoutes, ...codeRoutes, ...pictureRoutes, ...binRoutes(forgetAssets)],
  async upkeep(server) {
    await emptyOldEntries(server, forgetAssets);
    await dropUnusedPictures(server);
  },
});
