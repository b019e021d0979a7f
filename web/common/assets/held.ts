import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { id } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { asset } from "./query.ts";

export const MAX_HELD_LISTED = 2000;

export const heldAssets = endpoint({
  method: "GET",
  path: "/api/Staff/Assets",
  summary: "What a person uses, has borrowed, or will get back from repair. Hand it over with /api/Business",
  access: [Permission.organization],
  input: z.object({ id }),
  output: z.object({
    affiliatedDept: z.number().nullable().describe("The person's own department"),
    deptLabel: z.string(),
    assets: z.array(asset).describe("The first 2,000, starting with those outside that department"),
    assetCount: z.number(),
    hiddenCount: z.number().describe("Further assets, outside the user's scope"),
  }),
});
export type HeldAssets = z.output<typeof heldAssets.output>;
