// Field schemas that read both JSON and the text of a query string.
import { z } from "zod";
import { LIMITS } from "../limits.ts";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const numberFromText = (value: unknown): unknown =>
  typeof value === "string" && DECIMAL.test(value.trim()) ? Number(value) : value;
const isBlank = (value: unknown): boolean => value === "" || value === null;

/** A number schema that also takes the number as text. */
export function numeric<S extends z.ZodType<number>>(schema: S): z.ZodType<z.output<S>, number | string> {
  return z.preprocess(numberFromText, schema) as z.ZodType<z.output<S>, number | string>;
}

/** Absent, null and "" all mean "not given". */
export function optional<S extends z.ZodType>(
  schema: S,
): z.ZodOptional<z.ZodType<z.output<S> | undefined, z.input<S> | "" | null | undefined>> {
  const lenient = z.preprocess((value) => (isBlank(value) ? undefined : value), schema.optional());
  return (lenient as z.ZodType<z.output<S> | undefined, z.input<S> | "" | null | undefined>).optional();
}

/** Absent means "leave it"; null and "" mean "clear it". */
export function clearable<S extends z.ZodType>(
  schema: S,
): z.ZodOptional<z.ZodType<z.output<S> | null, z.input<S> | "" | null>> {
  const lenient = z.preprocess((value) => (value === "" ? null : value), schema.nullable());
  return (lenient as z.ZodType<z.output<S> | null, z.input<S> | "" | null>).optional();
}

export const id = numeric(z.int().min(0));

export const LIST_SEPARATOR = "*****";

/** What `id` takes, at a fraction of its cost. */
export function isId(value: unknown): boolean {
  const number = numberFromText(value);
  return Number.isSafeInteger(number) && (number as number) >= 0;
}

/** The list ends after its first fault, since the schema would describe every one. */
function idsIn(value: unknown): unknown {
  if (typeof value === "number") return [value];
  // Only the first and the last piece can be empty, so a list that is cut short here is still too long.
  const pieces = (text: string): string[] => text.replaceAll(LIST_SEPARATOR, ",").split(/,+/, LIMITS.ids + 3);
  const list: unknown = typeof value === "string" ? pieces(value).filter(Boolean) : value;
  if (!Array.isArray(list)) return list;
  const firstWrong = list.findIndex((item) => !isId(item));
  return list.slice(0, (firstWrong < 0 ? LIMITS.ids : firstWrong) + 1).map(numberFromText);
}

/** An array of ids, or ids joined by commas or by five stars. */
export const idList = z.preprocess(idsIn, z.array(z.int().min(0)).max(LIMITS.ids)) as z.ZodType<
  number[],
  readonly number[] | string
>;

const FLAG_WORDS = new Map<unknown, boolean>([
  ["true", true],
  ["1", true],
  [1, true],
  ["false", false],
  ["0", false],
  [0, false],
]);
export const flag = z.preprocess(
  (value: unknown) => FLAG_WORDS.get(typeof value === "string" ? value.toLowerCase() : value) ?? value,
  z.boolean(),
) as z.ZodType<boolean, boolean>;

/** `yyyy-MM-dd`; slashes are taken too. */
export const date = z.preprocess(
  (value) => (typeof value === "string" ? value.replaceAll("/", "-") : value),
  z.iso.date(),
) as z.ZodType<string, string>;

/** A moment on the wire: ISO 8601. */
export const moment = z.iso.datetime({ offset: true });

export const text = (maxLength: number): z.ZodString => z.string().trim().max(maxLength);

export const MAX_PAGE_LENGTH = LIMITS.listLength;

type Defaulted = z.ZodDefault<z.ZodType<number, number | string>>;

function orElse(schema: z.ZodType<number>, fallback: number): Defaulted {
  const lenient = z.preprocess((value) => (isBlank(value) ? fallback : numberFromText(value)), schema);
  return lenient.default(fallback) as Defaulted;
}

export const pageLength = (fallback: number): Defaulted => orElse(z.int().min(0).max(MAX_PAGE_LENGTH), fallback);

/** `location` is the offset, from 0. */
export const paging = { location: orElse(z.int().min(0), 0), length: pageLength(50) };

export interface Paging {
  readonly location: number;
  readonly length: number;
}

/** Sent back with an edit, a move or a deletion, so that it cannot overwrite a newer change. */
export const revision = optional(text(64)).describe(
  "As last read: the call is refused as `stale` if the record has changed since",
);

/** Names a record as it was last read. */
export interface SeenRecord {
  readonly id: number;
  readonly revision?: string;
}
