import { z } from "zod";

/** What a company's admin can set. Stored as JSON; a missing key has its default, so a new one needs no migration. */
export const companySettings = z.object({
  importLimitMb: z.int().min(1).max(50).default(2),
  allowBackdating: z.boolean().default(false),
  /** Where the links on labels point, with no final slash. Blank: labels carry the bare code. */
  publicAddress: z.string().max(200).default(""),
  /** New codes are this prefix and a number of so many digits. */
  codePrefix: z.string().max(32).default("ZC"),
  codeDigits: z.int().min(1).max(12).default(6),
});
export type CompanySettings = z.output<typeof companySettings>;
