import { compareText } from "../text/order.ts";
import type { Group, Sums } from "./depreciation.ts";

export const GROUPINGS = ["both", "department", "classification"] as const;
export type Grouping = (typeof GROUPINGS)[number];

const AMOUNTS = ["buyPrice", "monthlyDepreciation", "accumulatedDepreciation", "impairment", "netValue"] as const;

/** Adds whole fen, so that sums of yuan stay exact. */
function sumOf(parts: readonly Sums[]): Sums {
  const total = {
    assetCount: 0,
    buyPrice: 0,
    monthlyDepreciation: 0,
    accumulatedDepreciation: 0,
    impairment: 0,
    netValue: 0,
  };
  for (const amount of AMOUNTS) {
    const fen = parts.reduce((sum, part) => sum + Math.round(part[amount] * 100), 0);
    total[amount] = fen / 100;
  }
  total.assetCount = parts.reduce((count, part) => count + part.assetCount, 0);
  return total;
}

/** With the unnamed last. */
export const byName = (a: string, b: string): number => Number(a === "") - Number(b === "") || compareText(a, b);

/** Merges the groups into those of `grouping`, and sorts them by name with the unnamed last. */
export function regroup(groups: readonly Group[], grouping: Grouping): Group[] {
  const merged = new Map<string, Group>();
  for (const group of groups) {
    const names = {
      ...group,
      ...(grouping === "classification" && { affiliatedDept: null, deptPath: "", deptLabel: "" }),
      ...(grouping === "department" && { assetClassify: null, ClassifyName: "" }),
    };
    const key = `${names.affiliatedDept} ${names.assetClassify}`;
    merged.set(key, { ...names, ...sumOf([merged.get(key) ?? sumOf([]), group]) });
  }
  return [...merged.values()].sort((a, b) => byName(a.deptPath, b.deptPath) || byName(a.ClassifyName, b.ClassifyName));
}
