// What staff are told so that they can ask: the assets on offer, and colleagues to hand over to.
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { findColleagues, offeredAssets, REQUEST_NAMES, requestOptions } from "../../../common/requests/api.ts";
import { requestErrors } from "../../../common/requests/errors.ts";
import { RULE_KINDS, type Rule, type RuleKind } from "../../../common/requests/rules.ts";
import { searchForm } from "../../../common/text/words.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { pageOfAssets } from "../assets/query/page.ts";
import { readAssets } from "../assets/query/select.ts";
import type { AssetRow } from "../assets/tables.ts";
import { personOf } from "../organization/employee.ts";
import { isPersonMatching, peopleInOrder } from "../organization/people-names.ts";
import { waitingForCaller } from "./approvers.ts";
import { takenSpans } from "./availability.ts";
import { readRules } from "./rules.ts";

const ASSETS_LISTED = 30;
const COLLEAGUES_LISTED = 10;
/** Of namesakes, some may have left. */
const COLLEAGUES_READ = 200;

type Offer = "receive" | "borrow";

/** What is lent now can be booked for later. */
const OFFERED_STATUSES: Record<Offer, readonly AssetStatus[]> = {
  receive: [AssetStatus.idle],
  borrow: [AssetStatus.idle, AssetStatus.borrowed],
};

export function isOnOffer({ status, classificationId }: AssetRow, kind: Offer, { classificationIds }: Rule): boolean {
  const isInCategories = classificationIds.length === 0 || classificationIds.includes(classificationId ?? 0);
  return isInCategories && OFFERED_STATUSES[kind].includes(status);
}

async function openRule(scope: Scope, kind: RuleKind): Promise<Rule> {
  const rule = (await readRules(scope))[kind];
  if (!rule?.isOpen) throw requestErrors.notOpenToStaff({ kind: REQUEST_NAMES[kind] });
  personOf(scope);
  return rule;
}

async function listOffered(scope: Scope, kind: Offer, name?: string): Promise<OutputOf<typeof offeredAssets>> {
  const { classificationIds } = await openRule(scope, kind);
  const company = scope.wholeCompany();
  const ids: number[] = [];
  let total = 0;
  for (const status of OFFERED_STATUSES[kind]) {
    for (const assetClassify of classificationIds.length > 0 ? classificationIds : [undefined]) {
      const filter = { status, assetClassify, assetName: name };
      const page = await pageOfAssets(company, filter, {}, 0, Math.max(ASSETS_LISTED - ids.length, 1));
      ids.push(...page.ids);
      total += page.count;
    }
  }
  const rows = await readAssets(company, ids.slice(0, ASSETS_LISTED));
  const spans = await takenSpans(scope, rows);
  const assets = rows.map(({ id, code, name, specifications, status }) => ({
    id,
    code,
    name,
    specifications,
    status,
    taken: spans.filter(({ assetId }) => assetId === id).map(({ fromDate, toDate }) => ({ fromDate, toDate })),
  }));
  return { total, assets };
}

async function listColleagues(scope: Scope, name: string): Promise<OutputOf<typeof findColleagues>> {
  await openRule(scope, "alter");
  const matches = (await peopleInOrder(scope)).filter(isPersonMatching(searchForm(name))).slice(0, COLLEAGUES_READ);
  const ids = matches.map(({ id }) => id).filter((id) => id !== scope.actor.staffId);
  const present = scope.select("staff").select(["id", "name", "departmentId"]).where("hasLeft", "=", 0);
  const rows = await present.where(scope.among("id", ids)).execute();
  const people = new Map(rows.map((row) => [row.id, row]));
  const tree = await scope.departmentTree();
  return matches
    .flatMap(({ id }) => people.get(id) ?? [])
    .slice(0, COLLEAGUES_LISTED)
    .map(({ id, name, departmentId }) => ({ id, name, deptLabel: tree.label(departmentId) }));
}

async function readOptions(scope: Scope): Promise<OutputOf<typeof requestOptions>> {
  if (!scope.actor.approvalGates) return { isInUse: false, openKinds: [], toDecide: 0 };
  const rules = await readRules(scope);
  const openKinds = RULE_KINDS.filter((kind) => rules[kind]?.isOpen && scope.actor.staffId !== null);
  return { isInUse: true, openKinds, toDecide: (await waitingForCaller(scope)).length };
}

export const offerRoutes = [
  route(requestOptions, ({ scope }) => scope.snapshot(readOptions)),
  route(offeredAssets, ({ scope, input }) => scope.snapshot((view) => listOffered(view, input.kind, input.name))),
  route(findColleagues, ({ scope, input }) => scope.snapshot((view) => listColleagues(view, input.name))),
];
