// Each asset's cost and net value, with what it is grouped by. Valuing a whole register takes long, so this server
// remembers the result for each span of ids, and values a span again when its version or the month has changed.
import { setImmediate } from "node:timers/promises";
import { type Bits, BLOCK } from "../../../../common/assets/search/bits.ts";
import { Book, methodOf, SOURCE_FIELDS } from "../../../../common/books/book.ts";
import { monthNumber } from "../../../../common/books/months.ts";
import type { Timing } from "../../../../common/books/settings.ts";
import { netFenOf } from "../../../../common/books/value.ts";
import type { Grouping } from "../../../../common/dashboard/breakdown.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { type Methods, readBookState, readMethods } from "../book-state.ts";
import type { AssetSet } from "../search/asset-set.ts";
import { hiddenMark, Remembered, registerState } from "../search/remembered.ts";
import { EVERY_SPAN, readVersions, SPAN } from "../store/versions.ts";

const BITS_IN_UNIT = 16;
const BYTES_PER_ASSET = 50;

/** The lists run in step, in the order of the ids. */
export interface SpanValues {
  /** Of each asset's id from the span's first. */
  readonly offsets: Uint16Array;
  /** A year, or an id's distance from the company's first. 0 for none. */
  readonly keys: Record<Grouping, Float64Array>;
  readonly costFen: Float64Array;
  /** NaN for an asset that has no net value. */
  readonly netFen: Float64Array;
}

interface Terms {
  readonly month: number;
  readonly timing: Timing;
  readonly methods: Methods;
}

async function valueSpan(scope: Scope, span: number, { month, timing, methods }: Terms): Promise<SpanValues> {
  const first = span * SPAN;
  const assets = await scope
    .companyAssets()
    .select(["id", "placeId", ...SOURCE_FIELDS])
    .where("id", ">=", first)
    .where("id", "<", first + SPAN)
    .orderBy("id")
    .execute();
  type Asset = (typeof assets)[number];
  const listOf = (value: (asset: Asset) => number): Float64Array => Float64Array.from(assets.map(value));
  const distance = (id: number | null): number => (id === null ? 0 : id - scope.firstId);
  function netValue(asset: Asset): number {
    asset.depreciationMethod = methodOf(asset.depreciationMethod, methods.get(asset.classificationId));
    return netFenOf(new Book(asset, timing), month) ?? Number.NaN;
  }
  return {
    offsets: Uint16Array.from(assets.map(({ id }) => id - first)),
    keys: {
      department: listOf(({ departmentId }) => distance(departmentId)),
      classification: listOf(({ classificationId }) => distance(classificationId)),
      place: listOf(({ placeId }) => distance(placeId)),
      purchaseYear: listOf(({ boughtOn }) => Number(boughtOn?.slice(0, 4) ?? 0)),
    },
    costFen: listOf(({ priceFen }) => priceFen ?? 0),
    netFen: listOf(netValue),
  };
}

/** For 1.2 million assets. */
const remembered = new Remembered<SpanValues>(60 * 2 ** 20, ({ offsets }) => offsets.length * BYTES_PER_ASSET);

/** Gives the function that answers for each span, whatever the user's departments. */
async function openValues(scope: Scope): Promise<(span: number) => Promise<SpanValues>> {
  const { timing } = await readBookState(scope);
  const terms = { month: monthNumber(scope.today()), timing, methods: await readMethods(scope) };
  const memory = remembered.memoryOf(scope);
  if (!memory) return (span) => valueSpan(scope, span, terms);
  const versions = await readVersions(scope);
  const { hidden } = await registerState(scope);
  const ownMethods = [...terms.methods].filter(([, method]) => method !== null).sort();
  const basisOfAll = JSON.stringify([terms.month, timing, ownMethods, versions.get(EVERY_SPAN)]);
  return async (span) => {
    const key = `${scope.companyId} ${span}`;
    const basis = `${versions.get(span)} ${hiddenMark(hidden, span * SPAN, SPAN)} ${basisOfAll}`;
    return memory.get(key, basis) ?? memory.keep(key, basis, await valueSpan(scope, span, terms));
  };
}

/** The values of all assets of a span, and which of them are asked for. */
export interface ValuedSpan extends SpanValues {
  readonly firstId: number;
  /** By their `offsets`. */
  readonly wanted: Bits;
}

/** Each span that has some of these assets, in the order of their ids or against it. Others are served between blocks. */
export async function* valuedSpans(scope: Scope, assets: AssetSet, isBackwards = false): AsyncGenerator<ValuedSpan> {
  const valuesOf = await scope.once(openValues);
  const inOrder = <T>(list: readonly T[]): readonly T[] => (isBackwards ? list.toReversed() : list);
  const starts = Array.from({ length: BLOCK / SPAN }, (_, index) => index * SPAN);
  for (const { block, bits } of inOrder(assets.blocks)) {
    for (const start of inOrder(starts)) {
      const wanted = bits.subarray(start / BITS_IN_UNIT, (start + SPAN) / BITS_IN_UNIT);
      const firstId = block * BLOCK + start;
      if (wanted.some(Boolean)) yield { ...(await valuesOf(firstId / SPAN)), firstId, wanted };
    }
    await setImmediate();
  }
}
