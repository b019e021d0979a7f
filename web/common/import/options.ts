import { z } from "zod";
import { AssetStatus } from "../assets/model.ts";
import { month, treatment } from "../assets/schemas.ts";
import { encodings } from "../decode-text.ts";
import { MAX_COLUMNS, MAX_ROWS } from "../spreadsheet/sheet.ts";
import { TARGETS } from "./fields.ts";
import { type Answers, answersSchema } from "./questions.ts";
import { MAX_SHEETS } from "./row-ids.ts";

export const IMPORT_KINDS = ["assets", "staff"] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

/** How to read a file and what to do with it. Whatever is left out is found, or has a safe default. */
export const importOptions = z.object({
  /** Assets unless given. A staff import always updates the people whom it finds. */
  kind: z.enum(IMPORT_KINDS).optional(),
  sheet: z.string().max(200).optional(),
  /** Several sheets as one import. Without `sheet` or this, all that look like the same register are read. */
  sheets: z.array(z.string().max(200)).max(MAX_SHEETS).optional(),
  /** Of the first sheet. */
  headerRow: z.int().min(1).max(MAX_ROWS).optional(),
  encoding: z.enum(encodings).optional(),
  /** A target for each column, from the left. */
  mapping: z.array(z.enum(TARGETS)).max(MAX_COLUMNS).optional(),
  /** The mapping was only offered, so where two columns claim a field as surely, that is still asked. */
  askAboutColumns: z.boolean().optional(),
  skipHiddenRows: z.boolean().optional(),
  /** By header. "*" answers for each column whose values leave it open. */
  dateOrders: z.record(z.string(), z.enum(["dmy", "mdy", "ymd"])).optional(),
  decimalMarks: z.record(z.string(), z.enum([".", ","])).optional(),
  /** By status word. 0 leaves the status to whether the asset has a user. */
  statuses: z.record(z.string(), z.union([z.literal(0), z.enum(AssetStatus)])).optional(),
  /** Also update the assets whose codes are in the register already. */
  update: z.boolean().optional(),
  /** In an update, a blank cell clears the value instead of keeping it. */
  blankClears: z.boolean().optional(),
  /** How an update of a price, a date, a cycle, a method or a department counts in the books. */
  treatment: treatment.optional(),
  /** The file's accumulated depreciation and months used are as of this month's end. */
  openingMonth: month.optional(),
  generateCodes: z.boolean().optional(),
  /** A row with a quantity becomes that many assets. */
  splitQuantities: z.boolean().optional(),
  /** Leaves out the mapping and the answers of the last import with the same headers. */
  ignoreRemembered: z.boolean().optional(),
  /** Answers to the dry run's questions, by key. */
  answers: answersSchema.optional(),
  /** Answers about departments and people as numbers: an id, or 0 for a new one. */
  choices: z.record(z.string(), z.int().min(0)).optional(),
});

export type ImportOptions = z.output<typeof importOptions>;

/** Every answer that the options hold, under its question's key. */
export function answersOf(options: ImportOptions): Answers {
  const { choices = {}, dateOrders, decimalMarks, openingMonth, answers } = options;
  const ids = Object.entries(choices).map(([key, id]) => [key, String(id)]);
  const named = Object.entries({ dateOrder: dateOrders?.["*"], decimalMark: decimalMarks?.["*"], openingMonth });
  return { ...Object.fromEntries([...ids, ...named.filter(([, answer]) => answer)]), ...answers };
}
