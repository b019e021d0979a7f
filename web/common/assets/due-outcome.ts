// What an asset's history says of a recurring task that was done.
import { z } from "zod";
import { price } from "../api/prices.ts";

export const PLAN_KINDS = ["maintenance", "calibration", "inspection"] as const;
export type PlanKind = (typeof PLAN_KINDS)[number];

export const isPlanKind = (kind: string): kind is PlanKind => PLAN_KINDS.includes(kind as PlanKind);

export const DUE_RESULTS = ["passed", "failed", "skipped"] as const;
export type DueResult = (typeof DUE_RESULTS)[number];

export const dueOutcome = z.object({
  id: z.number().describe("Of the record: see /api/Due/Record"),
  doneOn: z.string(),
  result: z.enum(DUE_RESULTS),
  cost: price,
  nextDueOn: z.string(),
  certificate: z.string().describe("The certificate's number"),
  isUndone: z.boolean(),
});
export type DueOutcome = z.output<typeof dueOutcome>;
