// What a printed label showed, and whether it would now read differently.
import { z } from "zod";
import { LANGUAGES } from "../language.ts";
import { type PrintBatch, type Rendering, rendering } from "./api.ts";
import { AMOUNT_SOURCES, fieldRead, isSource, rowMaker, type Source } from "./bindings.ts";
import type { LabelAsset, LabelContext, LabelFieldKey } from "./fields.ts";

export const source = z.string().refine(isSource) as z.ZodType<Source, Source>;

/** What all labels of a job show. Each label's values are stored in the order of `sources`. */
export const storedShows = z.object({
  version: z.literal(1),
  sources: z.array(source),
  language: z.enum(LANGUAGES),
  currency: z.string().optional(),
});
export type Shows = z.output<typeof storedShows>;

/** With the template and a label's values, enough to draw that label again. */
export const labelLook = rendering.pick({ dpi: true, now: true, bindings: true, fonts: true });
export const storedLook = labelLook.extend({ version: z.literal(1) });

export function showsOf(
  { bindings, language, unseenColumns = [] }: Pick<Rendering, "bindings" | "language" | "unseenColumns">,
  { currency, writesTags }: Pick<PrintBatch, "currency" | "writesTags">,
): Shows {
  const seen = Object.entries(bindings).filter(([column]) => !unseenColumns.includes(column));
  // A tag's TID is read after its label is drawn, so a new label could not show it either.
  const isBlank = (each: Source): boolean => each === "blank" || (writesTags === true && fieldRead(each) === "tid");
  const sources = [...new Set(seen.map(([, each]) => each))].filter((each) => !isBlank(each));
  return { version: 1, sources, language, currency };
}

export function showsField({ sources }: Shows, fields: readonly LabelFieldKey[]): boolean {
  return sources.some((each) => fields.some((field) => field === fieldRead(each)));
}

export type CompanyOnLabel = Omit<LabelContext, "language">;

/** Makes the function that gives the values of an asset's label. Amounts have no sign. */
export function valuesReader({ sources, language }: Shows, company: CompanyOnLabel): (asset: LabelAsset) => string[] {
  const toRow = rowMaker(Object.fromEntries(sources.map((each) => [each, each])), { ...company, language });
  return (asset) => Object.values(toRow(asset));
}

/** Says for each value whether it has changed. The same figure in another currency is another amount. */
export function changesIn(shows: Shows, then: readonly string[], now: readonly string[], currency: string): boolean[] {
  const isOtherCurrency = shows.currency !== undefined && shows.currency !== currency;
  return shows.sources.map(
    (each, at) => then[at] !== now[at] || (isOtherCurrency && now[at] !== "" && AMOUNT_SOURCES.includes(each)),
  );
}
