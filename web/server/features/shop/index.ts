import { languageOf } from "../../../common/language.ts";
import { listShop } from "../../../common/shop/api.ts";
import { type Feature, route } from "../../platform/http/route.ts";

export const shop: Feature = {
  routes: [
    route(listShop, async ({ input, server, language }) => {
      const wanted = input.language ? languageOf(input.language) : language;
      const items = server.settings.shopFile?.[input.category === "Shop" ? "consult" : "banners"] ?? [];
      return {
        items: items.map(({ title, description, link = "", image = "" }) => ({
          title: title[wanted],
          description: description[wanted],
          link,
          image,
        })),
      };
    }),
  ],
};
