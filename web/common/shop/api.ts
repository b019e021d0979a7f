import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { optional, text } from "../api/fields.ts";

const shopItem = z.object({
  title: z.string(),
  description: z.string(),
  link: z.string().describe("Blank for none"),
  image: z.string().describe("A data: URL; blank for none"),
});

export const listShop = endpoint({
  method: "GET",
  path: "/api/shop",
  summary: "The operator's banners (Introduction) or consult list (Shop)",
  access: "user",
  input: z.object({ category: z.enum(["Introduction", "Shop"]), language: optional(text(20)) }),
  output: z.object({ items: z.array(shopItem) }),
});
