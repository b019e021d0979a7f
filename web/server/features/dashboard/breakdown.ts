// The sums are over the very set of assets that the list gives for the same filter.
import type { z } from "zod";
import { hasBit } from "../../../common/assets/search/bits.ts";
import {
  assetBreakdown,
  type Breakdown,
  type BreakdownSums,
  type Grouping,
  MOST_GROUPS,
} from "../../../common/dashboard/breakdown.ts";
import { toYuan } from "../../../common/money.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { matchAssets } from "../assets/query/filter.ts";
import { type ValuedSpan, valuedSpans } from "../assets/query/values.ts";
import type { AssetSet } from "../assets/search/asset-set.ts";
import { namesOf, topGroupsOf } from "./groups.ts";

interface Sums {
  count: number;
  costFen: number;
  netFen: number;
  unvalued: number;
}

const noSums = (): Sums => ({ count: 0, costFen: 0, netFen: 0, unvalued: 0 });

function add(sums: Sums, more: Sums): Sums {
  sums.count += more.count;
  sums.costFen += more.costFen;
  sums.netFen += more.netFen;
  sums.unvalued += more.unvalued;
  return sums;
}

/** A power of two. */
const SHORT_CUTS = 16_384;

/** The sums of each key. Most are found by the key's last bits, which is several times quicker than the map. */
class Groups {
  readonly byKey = new Map<number, Sums>();
  readonly #shortCuts = new Array<{ key: number; sums: Sums } | undefined>(SHORT_CUTS);

  sumsOf(key: number): Sums {
    const place = key & (SHORT_CUTS - 1);
    const shortCut = this.#shortCuts[place];
    if (shortCut?.key === key) return shortCut.sums;
    const sums = this.byKey.get(key) ?? noSums();
    this.byKey.set(key, sums);
    this.#shortCuts[place] = { key, sums };
    return sums;
  }
}

function addSpan(groups: Groups, { offsets, keys, costFen, netFen, wanted }: ValuedSpan, by: Grouping): void {
  const groupKeys = keys[by];
  for (let at = 0; at < offsets.length; at++) {
    if (!hasBit(wanted, offsets[at] as number)) continue;
    const sums = groups.sumsOf(groupKeys[at] as number);
    const net = netFen[at] as number;
    sums.count++;
    sums.costFen += costFen[at] as number;
    if (Number.isNaN(net)) sums.unvalued++;
    else sums.netFen += net;
  }
}

/** By the keys of `SpanValues`. */
async function sumsOf(scope: Scope, assets: AssetSet, by: Grouping): Promise<Map<number, Sums>> {
  const groups = new Groups();
  for await (const span of valuedSpans(scope, assets)) addSpan(groups, span, by);
  return groups.byKey;
}

function present({ count, costFen, netFen }: Sums): BreakdownSums {
  return { count, cost: toYuan(costFen), netValue: toYuan(netFen) };
}

async function breakdown(scope: Scope, { by, ...range }: z.output<typeof assetBreakdown.input>): Promise<Breakdown> {
  const { assets } = await matchAssets(scope, { ...range, notScrapped: true });
  const own = await sumsOf(scope, assets, by);
  const ids = [...own.keys()].filter((key) => key !== 0);
  const topGroups = await topGroupsOf(scope, by, ids);
  const groups = new Map<number, Sums>();
  for (const [key, sums] of own) {
    const group = topGroups.get(key) ?? key;
    groups.set(group, add(groups.get(group) ?? noSums(), sums));
  }

  // An order by cost would tell of prices.
  const sizeOf = (sums: Sums): number => (scope.seesPrices ? sums.costFen : sums.count);
  const sorted = Array.from(groups, ([key, sums]) => ({
    key,
    sums,
    rank: by === "purchaseYear" ? key : sizeOf(sums),
  }));
  sorted.sort((a, b) => b.rank - a.rank || b.sums.count - a.sums.count || a.key - b.key);
  const base = by === "purchaseYear" ? 0 : scope.firstId;
  const shown = sorted.slice(0, MOST_GROUPS).map(({ key, sums }) => ({ key: key === 0 ? null : base + key, sums }));
  const shownKeys = shown.flatMap(({ key }) => key ?? []);
  const names = await namesOf(scope, by, shownKeys);
  const total = [...groups.values()].reduce(add, noSums());
  return {
    groups: shown.map(({ key, sums }) => ({ key, name: names.get(key) ?? "", ...present(sums) })),
    groupCount: groups.size,
    total: present(total),
    unvaluedCount: total.unvalued,
  };
}

export const breakdownRoute = route(assetBreakdown, ({ scope, input }) =>
  scope.snapshot((view) => breakdown(view, input)),
);
