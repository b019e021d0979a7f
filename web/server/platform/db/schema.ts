import type { Kysely } from "kysely";

/** Each feature adds its tables here from its own tables.ts. Times are epoch milliseconds; yes and no are 1 and 0. */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging
export interface Tables {}

export type Db = Kysely<Tables>;
export type Dialect = "sqlite" | "postgres";

/** The tables whose rows belong to a company. */
export type OwnedTable = { [T in keyof Tables]: Tables[T] extends { companyId: number } ? T : never }[keyof Tables];
