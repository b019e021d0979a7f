// An asset's dated entries. The asset's own fields say how it is now, and each entry says how it was until then.
// So an asset that has never changed needs none.
import { z } from "zod";
import { DEPRECIATION_METHODS } from "../assets/model.ts";
import { BOOK_EVENTS, DISPOSAL_WAYS } from "./events.ts";

const terms = z.object({
  priceFen: z.number(),
  residualFen: z.number(),
  lifeMonths: z.number().nullable(),
  totalUnits: z.number().nullable(),
  method: z.enum(DEPRECIATION_METHODS),
  enteredOn: z.string(),
  quantity: z.number(),
});
/** All that decides an asset's charges. */
export type Terms = z.output<typeof terms>;

const disposal = z.object({
  way: z.enum(DISPOSAL_WAYS),
  on: z.string(),
  /** Without VAT. */
  proceedsFen: z.number(),
  vatFen: z.number(),
  clearingCostsFen: z.number(),
  slipId: z.number().nullable(),
});
export type Disposal = z.output<typeof disposal>;

/** Where it tells one day of its month from another. Without it, the month's first day counts. */
const on = z.string().optional();
/** The part of `depreciationFen` that is its own month's charge, which the days before that month's end leave out. */
const chargeFen = z.number().optional();

const part = z.object({
  costFen: z.number(),
  depreciationFen: z.number(),
  chargeFen,
  impairmentFen: z.number(),
  /** Without one, the part has become an asset of its own. */
  disposal: disposal.optional(),
});
export type Part = z.output<typeof part>;

const entry = z.object({
  month: z.string(),
  on,
  /** Otherwise that month is already charged by the new terms. */
  isAfterCharge: z.boolean(),
  was: terms,
  /** The slip or the import. */
  sourceId: z.number().optional(),
  event: z.enum(BOOK_EVENTS).optional(),
  part: part.optional(),
  impairmentFen: z.number().optional(),
});
export type Entry = z.output<typeof entry>;

const interim = z.object({
  from: z.string(),
  /** The first day on which it no longer holds. Both days are in one month. */
  until: z.string(),
  terms: terms.partial(),
});
/** See interims.ts. */
export type Interim = z.output<typeof interim>;

const place = z.object({ departmentId: z.number().nullable(), classificationId: z.number().nullable() });
/** Where an asset's figures are counted. */
export type Place = z.output<typeof place>;

const move = z.object({
  month: z.string(),
  on,
  was: place,
  /** The transaction or the import. */
  sourceId: z.number().optional(),
});
export type Move = z.output<typeof move>;

/** What an asset that was split off began with, at the end of a month. */
const origin = z.object({
  month: z.string(),
  on,
  depreciationFen: z.number(),
  chargeFen,
  impairmentFen: z.number(),
  monthsUsed: z.number(),
  unitsUsed: z.number(),
});

const ledger = z.object({
  version: z.literal(1),
  /** The lists are oldest first. */
  entries: z.array(entry).optional(),
  interims: z.array(interim).optional(),
  moves: z.array(move).optional(),
  /** The units of work of each month. */
  units: z.record(z.string(), z.number()).optional(),
  origin: origin.optional(),
  /** How the whole asset left. One that was simply scrapped has none. */
  exit: disposal.optional(),
});
export type Ledger = Omit<z.output<typeof ledger>, "version">;

const NO_ENTRIES: Ledger = {};

export function readLedger(json: string | null): Readonly<Ledger> {
  return json === null ? NO_ENTRIES : ledger.parse(JSON.parse(json));
}

export function ledgerText({ entries, interims, moves, units, origin, exit }: Ledger): string | null {
  const content = {
    entries: entries?.length ? entries : undefined,
    interims: interims?.length ? interims : undefined,
    moves: moves?.length ? moves : undefined,
    units: units && Object.keys(units).length > 0 ? units : undefined,
    origin,
    exit,
  };
  return Object.values(content).some(Boolean) ? JSON.stringify({ version: 1, ...content }) : null;
}

export function isSamePlace(a: Place, b: Place): boolean {
  return a.departmentId === b.departmentId && a.classificationId === b.classificationId;
}
