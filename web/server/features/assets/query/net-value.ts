// The net value changes with the month, so no index holds it. It filters and sorts by the values that are remembered.
import { type Bits, blockOf, hasBit, offsetOf, setBit } from "../../../../common/assets/search/bits.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { AssetSet, bitsIn } from "../search/asset-set.ts";
import { type ValuedSpan, valuedSpans } from "./values.ts";
import { fromNearerEnd, Shortlist, type Window } from "./window.ts";

/** Less than any net value. */
const BLANK = Number.MIN_SAFE_INTEGER;

function markInRange(bits: Bits, { firstId, offsets, netFen, wanted }: ValuedSpan, from: number, to: number): void {
  const start = offsetOf(firstId);
  for (let at = 0; at < offsets.length; at++) {
    const offset = offsets[at] as number;
    const net = netFen[at] as number;
    if (net >= from && net <= to && hasBit(wanted, offset)) setBit(bits, start + offset, true);
  }
}

/** Those of the assets whose net value, in fen, is in the range. Without ends, those that have one. */
export async function withNetValue(
  scope: Scope,
  assets: AssetSet,
  from = Number.NEGATIVE_INFINITY,
  to = Number.POSITIVE_INFINITY,
): Promise<AssetSet> {
  const blocks = new Map<number, Bits>();
  for await (const span of valuedSpans(scope, assets))
    markInRange(bitsIn(blocks, blockOf(span.firstId)), span, from, to);
  return new AssetSet(blocks);
}

function offerSpan(shortlist: Shortlist, span: ValuedSpan, isBackwards: boolean): void {
  const { length } = span.offsets;
  const offsets = new Uint16Array(length);
  const ranks = new Float64Array(length);
  let count = 0;
  for (let step = 0; step < length; step++) {
    const at = isBackwards ? length - 1 - step : step;
    const offset = span.offsets[at] as number;
    if (!hasBit(span.wanted, offset)) continue;
    const net = span.netFen[at] as number;
    const rank = Number.isNaN(net) ? BLANK : net;
    offsets[count] = offset;
    ranks[count++] = isBackwards ? -rank : rank;
  }
  shortlist.offer(span.firstId, offsets, ranks.subarray(0, count));
}

/** Blanks are the least, and ids break ties. */
export async function sortByNetValue(scope: Scope, assets: AssetSet, window: Window): Promise<number[]> {
  const { near, isBackwards } = fromNearerEnd(window, assets.size);
  const shortlist = new Shortlist(near, assets.size);
  for await (const span of valuedSpans(scope, assets, isBackwards)) offerSpan(shortlist, span, isBackwards);
  return isBackwards ? shortlist.ids().reverse() : shortlist.ids();
}
