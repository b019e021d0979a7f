// A month's depreciation report. Unlike the roll-forward's closing figures, it shows the assets that left in the month.
import type { z } from "zod";
import type { Asset } from "../../../common/assets/query.ts";
import { methodOf } from "../../../common/books/book.ts";
import { depreciationAssets, depreciationReport, type Group, type Sums } from "../../../common/books/depreciation.ts";
import { addFlows, chargeOf, type Flows, heldFigures, newFlows } from "../../../common/books/flows.ts";
import { byName } from "../../../common/books/groups.ts";
import { addDays } from "../../../common/calendar.ts";
import { idsOf } from "../../../common/collections.ts";
import { toYuan } from "../../../common/money.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { pageOfAssets } from "../assets/query/page.ts";
import { presentAssets } from "../assets/query/present.ts";
import { readAssets } from "../assets/query/select.ts";
import { blankRow } from "../assets/store/rows.ts";
import type { AssetRow } from "../assets/tables.ts";
import { type AssetLine, readLines } from "./asset-lists.ts";
import type { Names } from "./names.ts";
import { readPeriod } from "./period.ts";
import { readTotals } from "./totals.ts";

type ListInput = z.output<typeof depreciationAssets.input>;
type List = z.output<typeof depreciationAssets.output>;

const heldCount = (flows: Flows): number => flows.closingCount + flows.leftCount;

/** An asset that was deleted after a close is no longer held, but its charges are taken back. */
const isShown = (flows: Flows): boolean => heldCount(flows) > 0 || chargeOf(flows) !== 0;

function sumsOf(flows: Flows): Sums {
  const { cost, depreciation, impairment } = heldFigures(flows);
  return {
    assetCount: heldCount(flows),
    buyPrice: toYuan(cost),
    monthlyDepreciation: toYuan(chargeOf(flows)),
    accumulatedDepreciation: toYuan(depreciation),
    impairment: toYuan(impairment),
    netValue: toYuan(cost - depreciation - impairment),
  };
}

/** The place of each name in the sorted list, so that thousands of groups are sorted by numbers. */
function ranksOf(names: readonly string[]): Map<string, number> {
  return new Map([...new Set(names)].sort(byName).map((name, rank) => [name, rank]));
}

function sorted(groups: Group[]): Group[] {
  const departments = ranksOf(groups.map(({ deptPath }) => deptPath));
  const classifications = ranksOf(groups.map(({ ClassifyName }) => ClassifyName));
  const ranked = groups.map((group) => ({
    group,
    rank:
      (departments.get(group.deptPath) ?? 0) * classifications.size + (classifications.get(group.ClassifyName) ?? 0),
  }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ group }) => group);
}

const reportRoute = route(depreciationReport, ({ scope, input }) =>
  scope.snapshot(async (snapshot) => {
    const { to, state, view, isClosed } = await readPeriod(snapshot, { ...input, to: input.month });
    const all = await readTotals(snapshot, state, to, to);
    const total = newFlows();
    const byPlace = new Map<string, (typeof all)[number]>();
    for (const group of all.filter(({ place }) => view.takes(place))) {
      addFlows(total, group.flows);
      const key = `${group.place.departmentId} ${group.place.classificationId}`;
      const other = byPlace.get(key);
      if (other) addFlows(other.flows, group.flows);
      else byPlace.set(key, group);
    }
    const groups = [...byPlace.values()]
      .filter(({ flows }) => isShown(flows))
      .map(({ place, flows }): Group => {
        const department = view.names.department(place.departmentId);
        return {
          affiliatedDept: place.departmentId,
          deptPath: department.departmentPath,
          deptLabel: department.departmentLabel,
          assetClassify: place.classificationId,
          ClassifyName: view.names.classification(place.classificationId).classificationName,
          ...sumsOf(flows),
        };
      });
    return { month: to, isClosed, groups: sorted(groups), total: sumsOf(total), unvaluedCount: total.unvaluedCount };
  }),
);

/** The asset with the fields that the books had in that month. Of one that is gone, nothing else is told. */
function rowInMonth(now: AssetRow, { id, source, place, terms }: AssetLine): AssetRow {
  const { code, name, boughtOn, inUseOn } = source;
  const { quantity, priceFen, lifeMonths, totalUnits } = terms ?? source;
  const residualFen = terms?.residualFen || (terms && source.residualFen !== null ? 0 : source.residualFen);
  const { departmentId, classificationId } = place;
  const booked = { code, name, boughtOn, inUseOn, quantity, priceFen, residualFen, lifeMonths, totalUnits };
  return { ...now, ...booked, id, departmentId, classificationId, ledger: null };
}

function assetInMonth(asset: Asset, line: AssetLine, names: Names): Asset {
  const path = names.tree.path(line.place.departmentId);
  const { assetCount, ...amounts } = sumsOf(line.flows);
  const noAmounts = { monthlyDepreciation: null, accumulatedDepreciation: null, impairment: null, netValue: null };
  const isUnvalued = line.flows.unvaluedCount > 0;
  return {
    ...asset,
    ...(isUnvalued ? { ...noAmounts, monthlyDepreciation: amounts.monthlyDepreciation || null } : amounts),
    gaps: isUnvalued ? [...(line.book?.gaps ?? [])] : [],
    appliedMethod: line.terms?.method ?? methodOf(line.source.depreciationMethod),
    ClassifyName: names.classification(line.place.classificationId).classificationName,
    DeptName: path.at(-1) ?? "",
    FirstDeptName: path[0] ?? "",
    deptPath: path.join("/"),
    deptLabel: names.tree.label(line.place.departmentId),
  };
}

async function readMonthList(scope: Scope, input: ListInput): Promise<List> {
  const period = await readPeriod(scope, { ...input, to: input.month });
  const isListed = ({ flows }: AssetLine): boolean =>
    input.list === "valued" ? isShown(flows) : flows.unvaluedCount > 0;
  const { lines, count } = await readLines(scope, period, isListed, input);
  const present = await readAssets(scope, idsOf(lines));
  const byId = new Map(present.map((row) => [row.id, row]));
  const blank = blankRow({ companyId: scope.companyId, now: 0, today: () => "" });
  const rows = lines.map((line) => rowInMonth(byId.get(line.id) ?? blank, line));
  const assets = await presentAssets(scope, rows);
  return { count, assets: lines.map((line, index) => assetInMonth(assets[index] as Asset, line, period.view.names)) };
}

async function readExpiring(scope: Scope, input: ListInput): Promise<List> {
  const today = scope.today();
  const days = { beginExpireDate: today, endExpireDate: addDays(today, input.days) };
  const { affiliatedDept, assetClassify, location, length } = input;
  const filter = { affiliatedDept, assetClassify, ...days, notScrapped: true };
  const { count, ids } = await pageOfAssets(scope, filter, { sortKey: "expireDate", isASC: true }, location, length);
  return { count, assets: await presentAssets(scope, await readAssets(scope, ids), input.month) };
}

export const depreciationRoutes = [
  reportRoute,
  route(depreciationAssets, ({ scope, input }) =>
    scope.snapshot((view) => (input.list === "expiring" ? readExpiring(view, input) : readMonthList(view, input))),
  ),
];
