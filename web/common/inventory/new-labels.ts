import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { id, numeric, text } from "../api/fields.ts";
import { QUEUE_REASONS } from "../printing/outdated.ts";

export const askForLabel = endpoint({
  method: "POST",
  path: "/api/InventoryAsset/NewLabel",
  summary: "Queue a new label for the asset of one of your scans, also after the order is finished",
  access: "user",
  input: z.object({
    anlageninventurId: id,
    scanId: text(64),
    reason: z.enum(QUEUE_REASONS),
    ageMs: numeric(z.number().min(0)).default(0).describe("How long ago it was asked for"),
  }),
  output: z.object({
    isQueued: z.boolean().describe("False if the scan names no asset, or its label has become right since"),
  }),
});
