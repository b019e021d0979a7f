import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { id, optional, revision } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { treatment } from "../assets/schemas.ts";

export const countLackingDefaults = endpoint({
  method: "GET",
  path: "/api/Books/Defaults",
  summary: "How many of the user's assets in a category lack the cycle or the residual value that it would give them",
  access: [Permission.seePrices],
  input: z.object({ assetClassify: id }),
  output: z.object({ count: z.number() }),
});

export const applyDefaults = endpoint({
  method: "POST",
  path: "/api/Books/Defaults",
  summary: "Give a category's default cycle and residual rate to those of its assets that have none",
  access: [Permission.editAsset],
  alsoNeeds: [Permission.seePrices],
  input: z.object({ assetClassify: id, revision, treatment: optional(treatment) }),
  output: z.object({ count: z.number() }),
});
