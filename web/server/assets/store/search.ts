// The index of character pairs. It only narrows a search down: the text itself always has the last word.
import { sql } from "kysely";
import type { AssetFields } from "../../../common/assets/model.ts";
import { fold } from "../../../common/fold.ts";
import { among, type BulkTarget, insertMany } from "../../db/bulk.ts";
import type { Scope } from "../../scope/scope.ts";
import type { AssetRow } from "../tables.ts";

const FIELD_BREAK = "\n";
/** With more candidates than this, reading the register through is as quick as looking each one up. */
const MAX_CANDIDATES = 2000;

export function searchTextOf({ code, name, specifications, supplier }: AssetFields): string {
  return [code, name, specifications, supplier].map(searchForm).join(FIELD_BREAK);
}

export function searchForm(text: string): string {
  return fold(text).replaceAll(FIELD_BREAK, " ");
}

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193) ^ (hash >>> 15);

/**
 * Hashes of the company with each pair of characters; and with each four ASCII characters, since any pair of digits
 * is in a tenth of all codes. They are stored, so this function must not change without a migration.
 */
function termsOf(companyId: number, text: string): number[] {
  const terms = new Set<number>();
  const seed = mix(0x811c9dc5, companyId);
  for (const field of text.split(FIELD_BREAK)) {
    for (let at = 0; at + 1 < field.length; at++) {
      const [a, b] = [field.charCodeAt(at), field.charCodeAt(at + 1)];
      const pair = mix(mix(seed, a), b);
      terms.add(pair >>> 1);
      if (at + 3 >= field.length) continue;
      const [c, d] = [field.charCodeAt(at + 2), field.charCodeAt(at + 3)];
      if ((a | b | c | d) < 0x80) terms.add(mix(mix(pair, c), d) >>> 1);
    }
  }
  return [...terms];
}

const tokens = (terms: readonly number[]): string => terms.map((term) => term.toString(36)).join(" ");

export async function addToSearch(
  target: BulkTarget,
  assets: readonly Pick<AssetRow, "id" | "companyId" | "searchText">[],
): Promise<void> {
  const rows = assets.map(({ id, companyId, searchText }) => {
    const terms = termsOf(companyId, searchText);
    return target.dialect === "postgres" ? { id, terms: `{${terms.join(",")}}` } : { rowid: id, terms: tokens(terms) };
  });
  await insertMany(target, "assetTerms", rows);
}

export async function removeFromSearch({ db, dialect }: BulkTarget, ids: readonly number[]): Promise<void> {
  if (ids.length === 0) return;
  await sql`delete from "assetTerms" where ${among(dialect, dialect === "postgres" ? "id" : "rowid", ids)}`.execute(db);
}

/** The ids of all assets that may contain the text (in its search form); undefined when that is no short list. */
export async function searchCandidates(scope: Scope, text: string): Promise<number[] | undefined> {
  const terms = termsOf(scope.companyId, text);
  if (terms.length === 0) return undefined;
  const matches =
    scope.dialect === "postgres"
      ? sql`select id from "assetTerms" where terms @> ${terms}::integer[]`
      : sql`select rowid as id from "assetTerms" where "assetTerms" match ${tokens(terms)}`;
  const { rows } = await sql<{ id: number }>`${matches} limit ${MAX_CANDIDATES + 1}`.execute(scope.db);
  return rows.length > MAX_CANDIDATES ? undefined : rows.map(({ id }) => id);
}

/** The index is no part of a backup, since each database has its own kind. */
export async function rebuildSearch(target: BulkTarget): Promise<void> {
  await sql`delete from "assetTerms"`.execute(target.db);
  const assets = target.db.selectFrom("assets").select(["id", "companyId", "searchText"]).orderBy("id").limit(5000);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: Pick<AssetRow, "id" | "companyId" | "searchText">[] = await assets.where("id", ">", after).execute();
    await addToSearch(target, rows);
    after = rows.at(-1)?.id;
  }
}
