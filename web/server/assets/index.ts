import type { Feature } from "../http/route.ts";
import { binRoutes, emptyOldEntries } from "./bin.ts";
import { codeRoutes } from "./codes.ts";
import { detailRoutes } from "./details.ts";
import { dropUnusedPictures, pictureRoutes } from "./pictures.ts";
import { listRoute } from "./query/list.ts";
import { saveRoutes } from "./save.ts";

export const assets: Feature = {
  routes: [listRoute, ...detailRoutes, ...saveRoutes, ...codeRoutes, ...pictureRoutes, ...binRoutes],
  async upkeep(server) {
    await emptyOldEntries(server);
    await dropUnusedPictures(server);
  },
};
