// On which days an asset is lent or asked for, so that no two people are promised it at once.
import { homeOf } from "../../../common/assets/approval.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { worded } from "../../../common/messages/content.ts";
import { requestErrors as errors } from "../../../common/requests/errors.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { readAssets } from "../assets/query/select.ts";
import { partIdsOf } from "../assets/store/part-tree.ts";
import type { AssetRow } from "../assets/tables.ts";
import { OPEN, type Request } from "./stored.ts";

/** Both days included. With no last day, it has no end. */
export interface Span {
  readonly assetId: number;
  readonly fromDate: string;
  readonly toDate: string | null;
}

const DAYS = { zh: "{{fromDate}} 至 {{toDate}}", en: "{{fromDate}} to {{toDate}}" };
const DAYS_WITHOUT_END = { zh: "{{fromDate}} 起", en: "from {{fromDate}} on" };

export const givesOut = ({ kind }: Pick<Request, "kind">): boolean => kind === "receive" || kind === "borrow";

/** On all levels. */
export async function partsOf(scope: Scope, wholes: readonly AssetRow[]): Promise<AssetRow[]> {
  const parts: AssetRow[] = [];
  for (let level = wholes; level.length > 0; parts.push(...level)) {
    const ids = level.map(({ id }) => id);
    level = await readAssets(scope.wholeCompany(), await partIdsOf(scope, ids));
  }
  return parts.filter(({ status }) => status !== AssetStatus.scrapped);
}

/** A request counts from the moment that it is made: the first to ask is served. One to receive has no end. */
async function askedSpans(scope: Scope, assetIds: readonly number[], exceptId: number): Promise<Span[]> {
  const today = scope.today();
  const rows = await scope
    .select("requestAssets")
    .innerJoin("requests", "requests.id", "requestAssets.requestId")
    .select(["assetId", "fromDay", "toDay"])
    .where(scope.among("assetId", assetIds))
    .where("requests.status", "in", OPEN)
    .where("kind", "in", ["receive", "borrow"])
    .where("requests.id", "<>", exceptId)
    .orderBy("fromDay")
    .execute();
  const spans = rows.map(({ assetId, fromDay, toDay }) => ({ assetId, fromDate: fromDay ?? today, toDate: toDay }));
  return spans.filter(({ toDate }) => toDate === null || toDate >= today);
}

/** An overdue loan lasts at least through today. */
function presentSpans(scope: Scope, assets: readonly AssetRow[]): Span[] {
  const today = scope.today();
  return assets
    .filter((asset) => homeOf(asset).status !== AssetStatus.idle)
    .map(({ id, dueAt }) => ({
      assetId: id,
      fromDate: today,
      toDate: dueAt === null ? null : scope.dayOf(Math.max(dueAt, Date.now())),
    }));
}

export async function takenSpans(scope: Scope, assets: readonly AssetRow[]): Promise<Span[]> {
  const ids = assets.map(({ id }) => id);
  return [...presentSpans(scope, assets), ...(await askedSpans(scope, ids, 0))];
}

/** Parts go along with their parent asset, so what has been asked of either counts for both. */
export async function refuseTakenDays(scope: Scope, request: Request, assets: readonly AssetRow[]): Promise<void> {
  const parentIds = assets.flatMap(({ parentId }) => parentId ?? []);
  const family = [...assets, ...(await partsOf(scope, assets)), ...(await readAssets(scope.wholeCompany(), parentIds))];
  const ids = family.map(({ id }) => id);
  const spans = [...presentSpans(scope, assets), ...(await askedSpans(scope, ids, request.id))];
  const fromDay = request.fromDay ?? scope.today();
  const { toDay } = request;
  const clash = spans.find(
    ({ fromDate, toDate }) => (toDate === null || toDate >= fromDay) && (toDay === null || toDay >= fromDate),
  );
  if (!clash) return;
  const { assetId, fromDate, toDate } = clash;
  // The asker may not be able to see a part or a parent asset.
  const { code } = assets.find(({ id }) => id === assetId) ?? (assets[0] as AssetRow);
  throw errors.daysTaken({ code, days: worded(toDate ? DAYS : DAYS_WITHOUT_END, { fromDate, toDate: toDate ?? "" }) });
}
