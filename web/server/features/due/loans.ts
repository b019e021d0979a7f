// The loans of a set of assets. The index has no column of their times, so a block's are remembered until a write reaches it.
import { sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import { BLOCK, hasBit, offsetOf } from "../../../common/assets/search/bits.ts";
import { dayNumber } from "../../../common/assets/search/fields.ts";
import { DAY } from "../../../common/calendar.ts";
import { EARLIEST_DAY } from "../../../common/due/model.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { AssetSet } from "../assets/search/asset-set.ts";
import { withValue } from "../assets/search/columns.ts";
import { blockVersions, Remembered } from "../assets/search/remembered.ts";
import type { Batch, DayRange, Pools } from "./batch.ts";

interface Loan {
  readonly offset: number;
  readonly dueAt: number;
  readonly day: number;
}

const LOAN_BYTES = 80;

const remembered = new Remembered<readonly Loan[]>(16 * 2 ** 20, ({ length }) => length * LOAN_BYTES);

/** Gives the number of the company's day on which a moment falls. Making the text of each would be slow. */
function dayFinder({ clock }: Scope): (moment: number) => number {
  const known = new Map<number, number>();
  return (moment) => {
    const daysSince1970 = Math.floor((moment + clock.offsetAt(moment)) / DAY);
    const day = known.get(daysSince1970) ?? Math.max(dayNumber(clock.dayOf(moment)), dayNumber(EARLIEST_DAY));
    known.set(daysSince1970, day);
    return day;
  };
}

/** In the order of their offsets. */
async function readLoans(scope: Scope, block: number): Promise<Loan[]> {
  // One text is several times quicker than rows.
  const { pairs } = await scope
    .companyAssets()
    .select(sql<string | null>`string_agg(cast(id as text) || ',' || cast("dueAt" as text), ',')`.as("pairs"))
    .where("dueAt", "is not", null)
    .where("id", ">=", block * BLOCK)
    .where("id", "<", (block + 1) * BLOCK)
    .executeTakeFirstOrThrow();
  const numbers = pairs ? pairs.split(",").map(Number) : [];
  const dayOf = dayFinder(scope);
  const loans: Loan[] = [];
  for (let at = 0; at < numbers.length; at += 2) {
    const dueAt = numbers[at + 1] as number;
    loans.push({ offset: offsetOf(numbers[at] as number), dueAt, day: dayOf(dueAt) });
  }
  return loans.sort((a, b) => a.offset - b.offset);
}

export interface LoanSearch {
  readonly assets: AssetSet;
  readonly pools: Pools;
  readonly range: DayRange;
  readonly now: number;
  readonly onlyOverdue: boolean;
}

export async function loanBatches(scope: Scope, search: LoanSearch): Promise<Batch[]> {
  const { assets, pools, range, now, onlyOverdue } = search;
  const memory = remembered.memoryOf(scope);
  const versionOf = await blockVersions(scope);
  async function loansIn(block: number): Promise<readonly Loan[]> {
    if (!memory) return readLoans(scope, block);
    const key = `${scope.companyId} ${block} ${scope.clock.timeZone}`;
    return memory.get(key, versionOf(block)) ?? memory.keep(key, versionOf(block), await readLoans(scope, block));
  }

  // A loan lasts through a repair, but nobody can bring the asset back meanwhile.
  const borrowed = await withValue(scope, assets, "status", AssetStatus.borrowed, AssetStatus.borrowed);
  const batches: Batch[] = [];
  for (const { block, bits } of borrowed.blocks) {
    const loans = await loansIn(block);
    const maker = pools.newBatch(range);
    for (const { offset, dueAt, day } of loans) {
      const isOverdue = dueAt < now;
      if (hasBit(bits, offset) && (isOverdue || !onlyOverdue)) maker.offer(offset, day, isOverdue);
    }
    batches.push(maker.finish({ kind: "loan", planId: 0 }, block));
  }
  return batches;
}
