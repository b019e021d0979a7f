// How the figures of one asset, or of many, moved in a period. In whole fen.
import { toYuan } from "../money.ts";
import type { Balance, Movement } from "./reports.ts";
import type { Figures, Position } from "./walk.ts";

const NO_FLOWS = {
  openingCount: 0,
  openingCost: 0,
  openingDepreciation: 0,
  openingImpairment: 0,

  purchased: 0,
  improved: 0,
  charged: 0,
  impaired: 0,
  // The parts of those additions that correct closed months, and that add, mend or remove their opening balances.
  correctedCost: 0,
  correctedDepreciation: 0,
  correctedImpairment: 0,
  broughtCost: 0,
  broughtDepreciation: 0,
  broughtImpairment: 0,

  removedCost: 0,
  removedDepreciation: 0,
  removedImpairment: 0,
  proceeds: 0,
  vat: 0,
  clearingCosts: 0,
  saleResult: 0,
  otherGain: 0,
  otherLoss: 0,

  closingCount: 0,
  closingCost: 0,
  closingDepreciation: 0,
  closingImpairment: 0,
  // Assets that left whole in the last month. The month's depreciation report still shows them.
  leftCount: 0,
  leftCost: 0,
  leftDepreciation: 0,
  leftImpairment: 0,

  // In a period of several months, these three may count an asset more than once.
  addedCount: 0,
  disposedCount: 0,
  changedCount: 0,
  unvaluedCount: 0,
  lackingUnitsCount: 0,
};
export type Flows = typeof NO_FLOWS;
export const FLOW_KEYS = Object.keys(NO_FLOWS) as (keyof Flows)[];

export const newFlows = (): Flows => ({ ...NO_FLOWS });

export function addFlows(sum: Flows, part: Flows): Flows {
  for (const key of FLOW_KEYS) if (part[key] !== 0) sum[key] += part[key];
  return sum;
}

export const sumOfFlows = (parts: readonly Flows[]): Flows => parts.reduce(addFlows, newFlows());

export const NO_OPENING_FLOWS = { openingCount: 0, openingCost: 0, openingDepreciation: 0, openingImpairment: 0 };

export function openingFlows({ openingCount, openingCost, openingDepreciation, openingImpairment }: Flows): Flows {
  return { ...NO_FLOWS, openingCount, openingCost, openingDepreciation, openingImpairment };
}

/** A moment is a period of no length, which closes as it opens. */
export function addStanding(flows: Flows, { count, cost, depreciation, impairment }: Position): void {
  flows.openingCount += count;
  flows.openingCost += cost;
  flows.openingDepreciation += depreciation;
  flows.openingImpairment += impairment;
  flows.closingCount += count;
  flows.closingCost += cost;
  flows.closingDepreciation += depreciation;
  flows.closingImpairment += impairment;
}

/** Spelt out, since it runs for every asset. */
export function addBookings(flows: Flows, before: Figures, after: Figures): void {
  flows.purchased += after.purchased - before.purchased;
  flows.improved += after.improved - before.improved;
  flows.charged += after.charged - before.charged;
  flows.impaired += after.impaired - before.impaired;
  flows.removedCost += after.removedCost - before.removedCost;
  flows.removedDepreciation += after.removedDepreciation - before.removedDepreciation;
  flows.removedImpairment += after.removedImpairment - before.removedImpairment;
  flows.proceeds += after.proceeds - before.proceeds;
  flows.vat += after.vat - before.vat;
  flows.clearingCosts += after.clearingCosts - before.clearingCosts;
  flows.saleResult += after.saleResult - before.saleResult;
  flows.otherGain += after.otherGain - before.otherGain;
  flows.otherLoss += after.otherLoss - before.otherLoss;
}

export const chargeOf = (flows: Flows): number => flows.charged - flows.broughtDepreciation;

export const closingNetOf = (flows: Flows): number =>
  flows.closingCost - flows.closingDepreciation - flows.closingImpairment;

/** In fen. What is neither added nor removed has come from another department, category or asset. */
export function balanceOf(flows: Flows, block: "Cost" | "Depreciation" | "Impairment"): Balance {
  const additions = { Cost: flows.purchased + flows.improved, Depreciation: flows.charged, Impairment: flows.impaired };
  const added = additions[block];
  const opening = flows[`opening${block}`];
  const removed = flows[`removed${block}`];
  const closing = flows[`closing${block}`];
  const moved = closing - opening - added + removed;
  return {
    opening,
    added,
    removed,
    moved,
    closing,
    corrected: flows[`corrected${block}`],
    broughtIn: flows[`brought${block}`],
  };
}

function inYuan({ opening, added, removed, moved, closing, corrected, broughtIn }: Balance): Balance {
  return {
    opening: toYuan(opening),
    added: toYuan(added),
    removed: toYuan(removed),
    moved: toYuan(moved),
    closing: toYuan(closing),
    corrected: toYuan(corrected),
    broughtIn: toYuan(broughtIn),
  };
}

export function movementOf(flows: Flows): Movement {
  return {
    cost: inYuan(balanceOf(flows, "Cost")),
    depreciation: inYuan(balanceOf(flows, "Depreciation")),
    impairment: inYuan(balanceOf(flows, "Impairment")),
    openingNet: toYuan(flows.openingCost - flows.openingDepreciation - flows.openingImpairment),
    closingNet: toYuan(closingNetOf(flows)),
    improved: toYuan(flows.improved),
    charge: toYuan(chargeOf(flows)),
    proceeds: toYuan(flows.proceeds),
    vat: toYuan(flows.vat),
    clearingCosts: toYuan(flows.clearingCosts),
    gain: toYuan(flows.saleResult + flows.otherGain - flows.otherLoss),
  };
}

/** The figures at a period's end, with those of the assets that left in it. */
export function heldFigures(flows: Flows): { cost: number; depreciation: number; impairment: number } {
  return {
    cost: flows.closingCost + flows.leftCost,
    depreciation: flows.closingDepreciation + flows.leftDepreciation,
    impairment: flows.closingImpairment + flows.leftImpairment,
  };
}
