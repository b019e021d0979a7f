// The schemas of what book-fields.ts and due-outcome.ts name. Apart from them, they keep zod out of the print worker.
import { z } from "zod";
import { price } from "../api/prices.ts";
import { TREATMENTS } from "./book-fields.ts";
import { DUE_RESULTS } from "./due-outcome.ts";

export const month = z.string().regex(/^[12]\d{3}-(0[1-9]|1[0-2])$/, "Give a month as yyyy-MM");

export const treatment = z
  .enum(TREATMENTS)
  .describe(
    "Whether it corrects a mistake or changes from this month on. By default a change, unless entered this month",
  );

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
