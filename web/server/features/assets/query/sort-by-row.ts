// Sorts a set of assets by a column of their rows. With the exact count in hand we know better than a planner whether
// to read the set and sort it, or to go through the column's index until the page is full.
import { type RawBuilder, type SqlBool, sql } from "kysely";
import { idsOf } from "../../../../common/collections.ts";
import type { Query, Scope } from "../../../platform/scope/scope.ts";
import type { AssetSet } from "../search/asset-set.ts";
import { isInBitmap } from "../search/in-sql.ts";
import { registerState } from "../search/remembered.ts";
import type { AssetRow } from "../tables.ts";
import type { Matching } from "./filter.ts";
import { fromNearerEnd, type Window } from "./window.ts";

/** How many entries of an index can be passed in the time that reading one row takes. */
const ENTRIES_A_ROW = 25;
/** A first try may pass so many times the entries that it would if the set were spread evenly through the index. */
const UNEVENNESS = 8;
/** So many of a set's assets tell where in the index it begins. */
const SAMPLE_SIZE = 200;
const NULLABLE: readonly (keyof AssetRow)[] = ["boughtOn", "priceFen", "residualFen", "lifeMonths", "expiresOn"];
const UNINDEXED: readonly (keyof AssetRow)[] = ["lastTransactionKind", "attributes"];

/** One page of one order. */
class RowSort {
  constructor(
    private readonly scope: Scope,
    private readonly column: keyof AssetRow,
    private readonly isBackwards: boolean,
    private readonly window: Window,
  ) {}

  /** With those of a running import, so that an index alone can answer. No set has them. */
  get entries(): Query<"assets"> {
    const { db, companyId } = this.scope;
    return db.selectFrom("assets").where("companyId", "=", companyId).where("deletedAt", "is", null);
  }

  async pageOf(assets: Query<"assets">): Promise<number[]> {
    const { offset, size } = this.window;
    const rows = await this.#sorted(assets).select("assets.id").limit(size).offset(offset).execute();
    return idsOf(rows);
  }

  /** The company's index is not named here, so that the database goes by the ids. */
  rowsOf(ids: readonly number[]): Query<"assets"> {
    return this.scope.db.selectFrom("assets").where(this.scope.among("assets.id", ids));
  }

  /** The first so many of these entries, with their id and this column alone. */
  firstOf(entries: Query<"assets">, count: number): Query<"assets"> {
    const first = this.#sorted(entries).select(["assets.id", this.column]).limit(count);
    return this.scope.db.selectFrom(first.as("assets")) as unknown as Query<"assets">;
  }

  /** The entries from so many before the first of these assets on. Undefined if the index has not so many before it. */
  async entriesAround(ids: readonly number[], margin: number): Promise<Query<"assets"> | undefined> {
    const { column, isBackwards } = this;
    const key = sql.ref<string>(`assets.${column}`);
    const first = this.rowsOf(ids).select(sql`${sql.raw(isBackwards ? "max" : "min")}(${key} || '')`.as("key"));
    const before = this.entries.where(key, isBackwards ? ">=" : "<=", sql<string>`${first}`);
    const outwards = before.select(key.as("key")).orderBy(key, isBackwards ? "asc" : "desc");
    const start = await outwards.limit(1).offset(margin).executeTakeFirst();
    return start && this.entries.where(key, isBackwards ? "<=" : ">=", start.key);
  }

  #sorted(assets: Query<"assets">): Query<"assets"> {
    const direction = this.isBackwards ? "desc" : "asc";
    const blanks = this.isBackwards ? "nulls last" : "nulls first";
    const order = sql.raw(NULLABLE.includes(this.column) ? `${direction} ${blanks}` : direction);
    return assets.orderBy(sql`${sql.ref(`assets.${this.column}`)} ${order}`).orderBy("assets.id", direction);
  }
}

/**
 * A set may lie close together, far into the index, as the codes of one year do. This gives the entries from just
 * before it on, if it finds every one of the assets among the first `mostEntries` of them.
 */
async function entriesFromSet(
  sort: RowSort,
  assets: AssetSet,
  isMember: RawBuilder<SqlBool>,
  mostEntries: number,
): Promise<Query<"assets"> | undefined> {
  const entries = await sort.entriesAround(assets.sample(SAMPLE_SIZE), Math.ceil(assets.size / 4));
  if (!entries) return undefined;
  const members = sort.firstOf(entries, mostEntries).select("assets.id").where(isMember);
  const lastMember = members.limit(1).offset(assets.size - 1);
  return (await lastMember.executeTakeFirst()) && entries;
}

/** For a column of texts that has an index. */
async function pageOfSet(scope: Scope, sort: RowSort, matching: Matching, window: Window): Promise<number[]> {
  const { assets, registerSize } = matching;
  // Costs are counted in entries of the index.
  const costOfRows = assets.size * ENTRIES_A_ROW;
  const costIfEven = Math.ceil(((window.offset + window.size) * registerSize) / assets.size);
  const readRows = (): Promise<number[]> => sort.pageOf(sort.rowsOf(assets.ids()));
  const firstTry = costIfEven * UNEVENNESS;
  if (costOfRows <= Math.min(firstTry, registerSize)) return readRows();

  const isMember = isInBitmap(scope, assets);
  if (firstTry >= registerSize) return sort.pageOf(sort.entries.where(isMember));
  const page = await sort.pageOf(sort.firstOf(sort.entries, firstTry).where(isMember));
  if (page.length === window.size) return page;

  const nearer = await entriesFromSet(sort, assets, isMember, Math.ceil(Math.min(costOfRows, registerSize) / 2));
  if (!nearer && costOfRows < registerSize) return readRows();
  return sort.pageOf((nearer ?? sort.entries).where(isMember));
}

/** Blanks are the least, and ids break ties. A column of numbers sorts the whole register only. */
export async function sortByRow(
  scope: Scope,
  matching: Matching,
  column: keyof AssetRow,
  window: Window,
): Promise<number[]> {
  const { assets, registerSize } = matching;
  const { near, isBackwards } = fromNearerEnd(window, assets.size);
  const sort = new RowSort(scope, column, isBackwards, near);
  async function page(): Promise<number[]> {
    if (assets.size === registerSize) {
      const { hidden } = await registerState(scope);
      return sort.pageOf(hidden ? scope.companyAssets() : sort.entries);
    }
    if (!UNINDEXED.includes(column)) return pageOfSet(scope, sort, matching, near);
    const isFew = assets.size * ENTRIES_A_ROW < registerSize;
    return sort.pageOf(isFew ? sort.rowsOf(assets.ids()) : sort.entries.where(isInBitmap(scope, assets)));
  }
  const ids = await page();
  return isBackwards ? ids.reverse() : ids;
}
