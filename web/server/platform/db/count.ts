import { type SelectQueryBuilder, sql } from "kysely";
import type { Tables } from "./schema.ts";

export const COUNT = sql<number>`count(*)`.as("count");

/** The number of rows of a query that selects nothing yet. */
export async function countOf<T extends keyof Tables>(query: SelectQueryBuilder<Tables, T, object>): Promise<number> {
  return (await query.select(COUNT).$castTo<{ count: number }>().executeTakeFirstOrThrow()).count;
}
