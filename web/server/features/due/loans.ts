// The loans of a set of assets. The index has no column of their times, so those are remembered until the next write.
import { sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import { blockOf, hasBit, offsetOf } from "../../../common/assets/search/bits.ts";
import { dayNumber } from "../../../common/assets/search/fields.ts";
import { DAY } from "../../../common/calendar.ts";
import { EARLIEST_DAY } from "../../../common/due/model.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { AssetSet } from "../assets/search/asset-set.ts";
import { withValue } from "../assets/search/columns.ts";
import { Remembered } from "../assets/search/remembered.ts";
import { type Batch, BatchMaker, type DayRange } from "./batch.ts";

interface Loan {
  readonly offset: number;
  readonly dueAt: number;
  readonly day: number;
}

/** By block, in the order of the offsets. */
type Loans = ReadonlyMap<number, readonly Loan[]>;

const LOAN_BYTES = 80;

const remembered = new Remembered<Loans>(16 * 2 ** 20, (loans) =>
  [...loans.values()].reduce((sum, { length }) => sum + length * LOAN_BYTES, 0),
);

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

async function readLoans(scope: Scope): Promise<Loans> {
  // One text is several times quicker than rows.
  const { pairs } = await scope
    .companyAssets()
    .select(sql<string | null>`string_agg(cast(id as text) || ',' || cast("dueAt" as text), ',')`.as("pairs"))
    .where("dueAt", "is not", null)
    .executeTakeFirstOrThrow();
  const numbers = pairs ? pairs.split(",").map(Number) : [];
  const dayOf = dayFinder(scope);
  const byBlock = new Map<number, Loan[]>();
  for (let at = 0; at < numbers.length; at += 2) {
    const id = numbers[at] as number;
    const dueAt = numbers[at + 1] as number;
    const loan = { offset: offsetOf(id), dueAt, day: dayOf(dueAt) };
    if (!byBlock.get(blockOf(id))?.push(loan)) byBlock.set(blockOf(id), [loan]);
  }
  for (const loans of byBlock.values()) loans.sort((a, b) => a.offset - b.offset);
  return byBlock;
}

export interface LoanSearch {
  readonly assets: AssetSet;
  readonly range: DayRange;
  readonly now: number;
  readonly onlyOverdue: boolean;
}

export async function loanBatches(scope: Scope, { assets, range, now, onlyOverdue }: LoanSearch): Promise<Batch[]> {
  const loans = await remembered.untilWrite(scope, `loans ${scope.clock.timeZone}`, () => readLoans(scope));
  if (loans.size === 0) return [];
  // A loan lasts through a repair, but nobody can bring the asset back meanwhile.
  const borrowed = await withValue(scope, assets, "status", AssetStatus.borrowed, AssetStatus.borrowed);
  return borrowed.blocks.map(({ block, bits }) => {
    const maker = new BatchMaker(range);
    for (const { offset, dueAt, day } of loans.get(block) ?? []) {
      const isOverdue = dueAt < now;
      if (hasBit(bits, offset) && (isOverdue || !onlyOverdue)) maker.offer(offset, day, isOverdue);
    }
    return maker.finish({ kind: "loan", planId: 0 }, block);
  });
}
