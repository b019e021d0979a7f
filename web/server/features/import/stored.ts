// The JSON columns of an import's record.
import { z } from "zod";
import { additions, shownProblem } from "../../../common/import/api.ts";
import { importOptions } from "../../../common/import/options.ts";
import type { Message } from "../../../common/language.ts";
import type { ImportRow } from "./tables.ts";

const message = z.object({ zh: z.string(), en: z.string() });

const importDetails = z.object({
  version: z.literal(1),
  /** With all that was found filled in, so that the file reads the same again. */
  options: importOptions.extend({
    // What was found in the file is not held to the limits of what a caller may send.
    sheet: z.string().optional(),
  }),
  columns: z.array(z.string()),
  warnings: z.array(shownProblem.extend({ message })),
  additions,
  /** The departments, staff and classifications that it created have the ids of this range. */
  addedIds: z.object({ from: z.number(), to: z.number() }),
});
export type ImportDetails = z.output<typeof importDetails>;

export function detailsOf({ details }: ImportRow): ImportDetails {
  return importDetails.parse(JSON.parse(details));
}

export function readMessage(json: string): Message {
  return message.parse(JSON.parse(json));
}
