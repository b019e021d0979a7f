import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { optional, paging, text } from "../api/fields.ts";

export const activity = z.object({
  id: z.number(),
  time: z.string(),
  userId: z.number(),
  userName: z.string(),
  action: z.string().describe("For programs, such as role.delete"),
  description: z.string().describe("In the language of Accept-Language"),
});
export type Activity = z.output<typeof activity>;

export const listActivity = endpoint({
  method: "GET",
  path: "/api/Activity/List",
  summary: "The log of administrative acts, newest first",
  access: "admin",
  input: z.object({ keyword: optional(text(200)), ...paging }),
  output: z.object({ entries: z.array(activity), total: z.number() }),
});
