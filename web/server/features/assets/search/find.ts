// A text holds a word exactly when the word's pairs stand at the right distances, so no asset has to be read.
import { sql } from "kysely";
import { addCommon, type Bits, BLOCK, unpackInto } from "../../../../common/assets/search/bits.ts";
import { parameterIn, parametersOf, type TextField } from "../../../../common/assets/search/fields.ts";
import { type Posting, readPosting } from "../../../../common/assets/search/posting.ts";
import { ANY_TERM, LONG_TERM, pairAt, type State } from "../../../../common/assets/search/terms.ts";
import { batchesOf } from "../../../../common/batches.ts";
import { searchForm } from "../../../../common/text/words.ts";
import { unplanned } from "../../../platform/db/bulk.ts";
import type { Query, Scope } from "../../../platform/scope/scope.ts";
import { AssetSet, bitsIn } from "./asset-set.ts";
import { inBlocksOf } from "./in-sql.ts";
import { Remembered, registerState } from "./remembered.ts";

const LONG_ROWS_AT_ONCE = 500;
/** All rows of so few terms are read sooner than the needless ones are sorted out. */
const FEW_TERMS = 2;

/** Something to look for. */
export interface Part {
  /** In its search form, and not blank. */
  readonly text: string;
  /** The fields of the index in which it may stand. */
  readonly fields: readonly string[];
  /** Which parameters it may stand in, beside those. */
  readonly inParameter?: (name: string) => boolean;
}

function looksIn({ fields, inParameter }: Part, field: string): boolean {
  const name = parameterIn(field);
  return fields.includes(field) || (name !== undefined && inParameter?.(name) === true);
}

/** The assets in any set of these rows. */
function anyOf(rows: readonly { block: number; sets: Uint8Array }[]): AssetSet {
  const blocks = new Map<number, Bits>();
  for (const { block, sets } of rows) {
    for (const packed of readPosting(sets).values()) unpackInto(bitsIn(blocks, block), packed);
  }
  return new AssetSet(blocks);
}

const lists = new Remembered<AssetSet>(4 * 2 ** 20, ({ blocks }) => (blocks.length * BLOCK) / 8);

function listed(scope: Scope, term: number, fields: readonly string[]): Promise<AssetSet> {
  return lists.untilWrite(scope, `${term} ${fields}`, async () => {
    const rows = scope.select("assetIndex").select(["block", "sets"]).where("term", "=", term);
    return anyOf(await rows.where(scope.among("field", fields)).execute());
  });
}

/** The company's assets that have this text, or are in this state. */
export function assetsWith(scope: Scope, field: TextField | State): Promise<AssetSet> {
  return listed(scope, ANY_TERM, [field]);
}

/** The company's assets, without those of a running import. Read it in a snapshot or a transaction. */
export async function liveAssets(scope: Scope): Promise<AssetSet> {
  const live = await assetsWith(scope, "live");
  const { hidden } = await registerState(scope);
  return hidden ? live.outside(hidden) : live;
}

async function readRows(
  scope: Scope,
  rows: Query<"assetIndex">,
  part: Part,
): Promise<{ field: string; term: number; block: number; sets: Uint8Array }[]> {
  const narrowed = part.inParameter ? rows : rows.where(unplanned(scope.among("field", part.fields)));
  const found = await narrowed.select(["field", "term", "block", "sets"]).execute();
  const fields = new Set([...new Set(found.map(({ field }) => field))].filter((field) => looksIn(part, field)));
  return found.filter(({ field }) => fields.has(field));
}

/** The rows of these terms in the fields that have every one. The digits of a code are in many other fields too. */
function withAllTerms(scope: Scope, index: Query<"assetIndex">, terms: readonly number[]): Query<"assetIndex"> {
  const rows = index.where(scope.among("term", terms));
  if (terms.length <= FEW_TERMS) return rows;
  const fields = rows.select("field").groupBy("field").having(sql`count(distinct term)`, "=", terms.length);
  return rows.where(unplanned(sql`field in ${fields}`));
}

async function indexedWith(scope: Scope, assets: AssetSet, part: Part): Promise<AssetSet> {
  const { text } = part;
  const index = scope.select("assetIndex").where(inBlocksOf(scope, assets));
  const firstPair = pairAt(text, 0);
  if (text.length === 1) {
    const beginning = index.where("term", ">=", firstPair).where("term", "<=", firstPair + 0xffff);
    return anyOf(await readRows(scope, beginning, part));
  }
  // Every second pair is enough to cover the text.
  const starts = Array.from({ length: Math.ceil(text.length / 2) }, (_, at) => Math.min(at * 2, text.length - 2));
  const pairs = starts.map((start) => pairAt(text, start));
  const rows = await readRows(scope, withAllTerms(scope, index, [...new Set(pairs)]), part);
  const stored = new Map(rows.map(({ field, term, block, sets }) => [`${term} ${block} ${field}`, sets]));

  const blocks = new Map<number, Bits>();
  for (const { field, block } of rows.filter(({ term }) => term === firstPair)) {
    const present = pairs.flatMap((pair) => stored.get(`${pair} ${block} ${field}`) ?? []);
    if (present.length < pairs.length || !assets.bitsOf(block)) continue;
    const postings = present.map(readPosting);
    for (const position of (postings[0] as Posting).keys()) {
      const sets = postings.map((posting, at) => posting.get(position + (starts[at] as number)));
      if (sets.every((set) => set !== undefined)) addCommon(bitsIn(blocks, block), sets);
    }
  }
  return new AssetSet(blocks);
}

/** For each part, those of the assets that have it in a text too long for the index. */
async function longWith(scope: Scope, assets: AssetSet, parts: readonly Part[]): Promise<AssetSet[]> {
  const inRemark = parts.some(({ fields }) => fields.includes("remark"));
  const inParameters = parts.some(({ fields, inParameter }) => inParameter || fields.some(parameterIn));
  const longFields = [...(inRemark ? ["remark"] : []), ...(inParameters ? ["attributes"] : [])];
  const long = longFields.length > 0 ? (await listed(scope, LONG_TERM, longFields)).and(assets) : new AssetSet();
  const found = parts.map((): number[] => []);
  for (const ids of batchesOf(long.ids(), LONG_ROWS_AT_ONCE)) {
    const rows = scope.db.selectFrom("assets").select(["id", "remark", "attributes"]).where(scope.among("id", ids));
    for (const { id, remark, attributes } of await rows.execute()) {
      const texts = [...parametersOf(attributes).set("remark", remark)];
      const folded = texts.map(([field, text]) => ({ field, text: searchForm(text) }));
      for (const [at, part] of parts.entries()) {
        if (folded.some(({ field, text }) => text.includes(part.text) && looksIn(part, field))) found[at]?.push(id);
      }
    }
  }
  return found.map(AssetSet.of);
}

/**
 * Those of the assets that have every part. `otherwise` gives those among the rest that count as having one anyway,
 * as the assets of a person whose name it is.
 */
export async function withParts<P extends Part>(
  scope: Scope,
  assets: AssetSet,
  parts: readonly P[],
  otherwise?: (part: P, rest: AssetSet) => Promise<AssetSet>,
): Promise<AssetSet> {
  const inLongTexts = await longWith(scope, assets, parts);
  let kept = assets;
  for (const [at, part] of parts.entries()) {
    if (kept.size === 0) break;
    const own = (await indexedWith(scope, kept, part)).or(inLongTexts[at] as AssetSet).and(kept);
    kept = otherwise && own.size < kept.size ? own.or(await otherwise(part, kept.without(own))) : own;
  }
  return kept;
}
