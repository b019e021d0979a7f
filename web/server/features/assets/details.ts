import type { Paging } from "../../../common/api/fields.ts";
import {
  assetCount,
  assetDetails,
  assetExtension,
  assetHistory,
  type ChangeRecord,
} from "../../../common/assets/api.ts";
import { AssetStatus, type FieldChange, readAttributes } from "../../../common/assets/model.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { momentOrNull } from "../../../common/calendar.ts";
import { yuanOrNull } from "../../../common/money.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { hideFileNames } from "./attachments.ts";
import { requireAsset } from "./checks.ts";
import { dueOutcomes } from "./due-rows.ts";
import { readFieldNames } from "./field-parameters/names.ts";
import { countAssets } from "./query/count.ts";
import { presentAssets } from "./query/present.ts";
import { shownChanges } from "./store/changes.ts";
import type { AssetChangeRow } from "./tables.ts";

/** Suggestions come from so many of the newest assets, so that their cost does not grow with the register. */
const SAMPLE = 2000;

function commonest(values: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const value of values) if (value !== "") counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 200)
    .map(([value]) => value);
}

/** Release 0.1.0 recorded bare names, so a move between namesakes would read as no change. It gets today's labels. */
async function tellNamesakesApart(scope: Scope, changes: readonly FieldChange[]): Promise<void> {
  const alike = changes.filter(({ field, fromName, toName }) => field === "departmentId" && fromName === toName);
  if (alike.length === 0) return;
  const tree = await scope.departmentTree();
  for (const change of alike) {
    change.fromName = tree.label(Number(change.from)) || change.fromName;
    change.toName = tree.label(Number(change.to)) || change.toName;
  }
}

/** Gives the final cost of the repair that a record's return has ended. It goes when the return is deleted. */
async function repairCosts(
  scope: Scope,
  records: readonly AssetChangeRow[],
): Promise<(sourceId: number | null, assetId: number) => number | null> {
  const returns = records.filter(({ kind }) => kind === "return");
  if (returns.length === 0) return () => null;
  const lines = await scope
    .select("transactionLines")
    .select(["transactionId", "assetId", "costFen"])
    .where(scope.among("transactionId", [...new Set(returns.map(({ sourceId }) => sourceId ?? 0))]))
    .where(scope.among("assetId", [...new Set(returns.map(({ assetId }) => assetId))]))
    .execute();
  const costs = new Map(lines.map((line) => [`${line.transactionId} ${line.assetId}`, line.costFen]));
  return (sourceId, assetId) => yuanOrNull(costs.get(`${sourceId} ${assetId}`) ?? null);
}

export async function pageOfRecords(
  scope: Scope,
  query: Query<"assetChanges">,
  { location, length }: Paging,
): Promise<{ recordCount: number; records: ChangeRecord[] }> {
  const count = await countOf(query);
  const rows = await query.selectAll().orderBy("id", "desc").limit(length).offset(location).execute();
  const repairCostOf = await repairCosts(scope, rows);
  const outcomes = await dueOutcomes(scope, rows);
  const records = rows.map(({ id, assetId, kind, sourceId, userName, note, at, changes }) => ({
    id,
    assetId,
    kind,
    sourceId,
    userName,
    note,
    repairCost: repairCostOf(sourceId, assetId),
    outcome: outcomes.get(id),
    createTime: new Date(at).toISOString(),
    changes: shownChanges(changes),
  }));
  await tellNamesakesApart(
    scope,
    records.flatMap(({ changes }) => changes),
  );
  await hideFileNames(scope, records);
  return { recordCount: count, records };
}

export const detailRoutes = [
  route(assetCount, ({ scope }) => countAssets(scope, {})),
  route(assetDetails, async ({ input, scope }) => {
    const row = await requireAsset(scope, input.assetId);
    const dueAt = row.status === AssetStatus.borrowed ? row.dueAt : null;
    const [asset] = await presentAssets(scope, [row]);
    return { ...(asset as Asset), planReturnTime: momentOrNull(dueAt) };
  }),
  route(assetHistory, async ({ input, scope }) => {
    await requireAsset(scope, input.assetId);
    return pageOfRecords(scope, scope.select("assetChanges").where("assetId", "=", input.assetId), input);
  }),
  route(assetExtension, async ({ scope }) => {
    const newest = scope.assets().orderBy("id", "desc").limit(SAMPLE);
    const rows = await newest.select(["attributes", "unit", "supplier", "manufacturer", "location"]).execute();
    return {
      attributeNames: commonest(rows.flatMap(({ attributes }) => Object.keys(readAttributes(attributes)))),
      fieldParameters: [...(await readFieldNames(scope)).keys()],
      units: commonest(rows.map(({ unit }) => unit)),
      suppliers: commonest(rows.map(({ supplier }) => supplier)),
      manufacturers: commonest(rows.map(({ manufacturer }) => manufacturer)),
      depositSites: commonest(rows.map(({ location }) => location)),
    };
  }),
];
