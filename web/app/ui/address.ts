import { useMemo, useState } from "react";
import { useSearchParams } from "react-router-dom";
import { z } from "zod";
import { numeric, optional } from "../../common/api/fields.ts";

/** For a schema of `useAddressFilters`, beside a `Pager`. */
export const pageField = { page: optional(numeric(z.int().min(1))) };

type Filters<Shape extends z.ZodRawShape> = Partial<z.output<z.ZodObject<Shape>>>;

/**
 * Filters that live in the address. A value that does not parse counts as absent. `shape` must be a constant.
 * The setter changes only the keys that it is given, and goes back to the first page unless it is given `page`.
 */
export function useAddressFilters<Shape extends z.ZodRawShape>(
  shape: Shape,
): [filters: Filters<Shape>, change: (patch: Filters<Shape>) => void, reset: () => void] {
  const [addressParams, setParams] = useSearchParams();
  const address = String(addressParams);
  // The address follows a change only after a while, and must not overwrite what is typed meanwhile. So until it has
  // caught up, this holds the address before the first change, and then each one that was asked for.
  const [asked, setAsked] = useState<string[]>([]);
  const hasCaughtUp = address === asked.at(-1);
  const wasChangedElsewhere = asked.length > 0 && !asked.includes(address);
  if (hasCaughtUp || wasChangedElsewhere) setAsked([]);
  const search = asked.at(-1) ?? address;
  const params = useMemo(() => new URLSearchParams(search), [search]);
  const filters = useMemo(() => {
    const entries = Object.entries(shape).map(([key, field]) => [
      key,
      z.safeParse(field, params.get(key) ?? undefined).data,
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Filters<Shape>;
  }, [params, shape]);

  function change(patch: Record<string, unknown>): void {
    const next = new URLSearchParams(params);
    for (const [key, value] of Object.entries<unknown>({ page: undefined, ...patch })) {
      if ((value ?? "") === "" || (key === "page" && value === 1)) next.delete(key);
      else next.set(key, String(value));
    }
    setAsked([...asked, search, String(next)]);
    setParams(next, { replace: true });
  }
  const reset = (): void => change(Object.fromEntries(Object.keys(shape).map((key) => [key, undefined])));
  return [filters, change, reset];
}

/** The `id` in the address of a record's page. No record has the id 0, so without one the page says that it is gone. */
export function useAddressId(): string {
  const [params] = useSearchParams();
  return params.get("id") ?? "0";
}
