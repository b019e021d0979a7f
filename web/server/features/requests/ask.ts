import { homeOf } from "../../../common/assets/approval.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { assetErrors } from "../../../common/assets/rules.ts";
import { LIMITS } from "../../../common/limits.ts";
import { REQUEST_NAMES, type RequestOutcome, ruleKindOf } from "../../../common/requests/api.ts";
import { requestErrors as errors } from "../../../common/requests/errors.ts";
import { APPROVER_NAMES, NO_RULE, type Rule } from "../../../common/requests/rules.ts";
import { countOf } from "../../platform/db/count.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { requireAssets } from "../assets/checks.ts";
import { readAssets } from "../assets/query/select.ts";
import type { AssetRow } from "../assets/tables.ts";
import { attachFiles } from "../attachments/links.ts";
import { requireLost } from "../inventory/settle.ts";
import { personOf } from "../organization/employee.ts";
import { nextNumber } from "../transactions/version.ts";
import { Approvers, idsOfActor } from "./approvers.ts";
import { givesOut } from "./availability.ts";
import { approvedFor, checkPossible, dearestPrice, EVERY_RIGHT } from "./carry-out.ts";
import { isOnOffer } from "./offers.ts";
import { advance, saveStatus } from "./progress.ts";
import { addReaders } from "./readers.ts";
import { namedIn, readRules } from "./rules.ts";
import { isOutstanding, OPEN, outcomeOf, type Request, rowOf, type Step } from "./stored.ts";
import { isForSelf, type RequestInput, termsOf } from "./terms.ts";

const BY_ANY_CLERK: Step = { by: "clerk", id: null, name: "", aboveFen: null, decision: null };

function distinctIds({ kind, assetIds }: RequestInput): number[] {
  const ids = [...new Set(assetIds)];
  if (ids.length === 0) throw assetErrors.nothingSelected();
  if (ids.length > LIMITS.requestAssets) throw errors.tooManyInRequest({ limit: LIMITS.requestAssets });
  if (kind === "dispose" && ids.length > 1) throw errors.oneAssetToDispose();
  return ids;
}

/** The refusals are the same for an asset that is someone else's and for one that does not exist. */
async function assetsForSelf(scope: Scope, input: RequestInput, rule: Rule): Promise<AssetRow[]> {
  const { kind } = input;
  const ids = distinctIds(input);
  if (!rule.isOpen) throw errors.notOpenToStaff({ kind: REQUEST_NAMES[kind] });
  const staffId = personOf(scope);
  const assets = await readAssets(scope.wholeCompany(), ids);
  const allFit = (fits: (asset: AssetRow) => boolean): boolean => assets.filter(fits).length === ids.length;
  if (kind === "receive" || kind === "borrow") {
    if (!allFit((asset) => isOnOffer(asset, kind, rule))) throw errors.notOnOffer();
    return assets;
  }
  if (!allFit((asset) => asset.status !== AssetStatus.scrapped && homeOf(asset).staffId === staffId)) {
    throw errors.notYourAsset();
  }
  const away = assets.find(({ status }) => status === AssetStatus.maintenance);
  if (away && kind === "return") throw errors.awayForRepair({ code: away.code });
  return assets;
}

async function refuseTooMany(scope: Scope): Promise<void> {
  const own = idsOfActor(scope.actor);
  const open = scope
    .select("requests")
    .where("status", "in", OPEN)
    .where(({ or, eb }) => or([eb("askerUserId", "in", own), eb("askerStaffId", "in", own)]));
  if ((await countOf(open)) >= LIMITS.openRequests) throw errors.tooManyRequests({ limit: LIMITS.openRequests });
}

async function refuseSecondRequest(scope: Scope, { kind }: Request, assets: readonly AssetRow[]): Promise<void> {
  const ids = assets.map(({ id }) => id);
  const first = await scope
    .select("requestAssets")
    .innerJoin("requests", "requests.id", "requestAssets.requestId")
    .select("code")
    .where(scope.among("assetId", ids))
    .where("requests.status", "=", "waiting")
    .where("kind", "=", kind)
    .executeTakeFirst();
  if (first) throw errors.alreadyAsked(first);
}

/** The manager of whoever asks for herself. For a clerk, that of the new user, or of the assets' one user, or her own. */
async function managerFor(scope: Scope, request: Request, assets: readonly AssetRow[]): Promise<number | null> {
  const holders = new Set(assets.map((asset) => homeOf(asset).staffId));
  const [holderId = null] = holders.size === 1 && !givesOut(request) ? holders : [];
  const { askerStaffId, recipientId, terms } = request;
  const staffId = terms.forSelf ? askerStaffId : (recipientId ?? holderId ?? askerStaffId);
  const person = scope
    .select("staff")
    .select("managerId")
    .where("id", "=", staffId ?? 0);
  return (await person.executeTakeFirst())?.managerId ?? null;
}

async function stepsFor(scope: Scope, request: Request, rule: Rule, assets: readonly AssetRow[]): Promise<Step[]> {
  const steps: Step[] = [];
  for (const step of rule.steps) {
    const id = step.by === "manager" ? await managerFor(scope, request, assets) : step.id;
    const { name } = await namedIn(scope, { by: step.by, id });
    steps.push({ ...step, id, name, decision: null });
  }
  if (steps.some((step) => isOutstanding(step, request.terms))) return steps;
  // Staff never move an asset unseen. And to one who may not see prices, a request that went through at once would tell one.
  const needsSomeone = request.terms.forSelf || (steps.length > 0 && !scope.seesPrices);
  return needsSomeone ? [...steps, BY_ANY_CLERK] : steps;
}

async function newRequest(tx: WriteScope, input: RequestInput, forSelf: boolean, assets: AssetRow[]): Promise<Request> {
  const { actor } = tx;
  const { kind } = input;
  // From the slips' counter, which a restore moves on, so that no number is given twice.
  const number = await nextNumber(tx, "SQ");
  const [first] = assets as [AssetRow];
  return {
    ...termsOf(tx, input, forSelf, await dearestPrice(tx, ruleKindOf(kind), assets)),
    id: await tx.newId(),
    companyId: tx.companyId,
    number,
    kind,
    status: "waiting",
    createdAt: tx.now,
    askerUserId: actor.byLink ? null : actor.userId,
    askerStaffId: actor.staffId,
    askerName: actor.userName,
    assetCount: assets.length,
    firstAsset: `${first.code} ${first.name}`,
    steps: [],
    step: 0,
    told: "",
    note: null,
    resultId: null,
    resultNumber: "",
  };
}

async function insertRequest(tx: WriteScope, request: Request, assets: readonly AssetRow[]): Promise<void> {
  await tx.insert("requests", [rowOf(request)]);
  const lines = assets.map((asset) => ({
    requestId: request.id,
    assetId: asset.id,
    code: asset.code,
    name: asset.name,
    status: asset.status,
    holderId: givesOut(request) ? null : homeOf(asset).staffId,
  }));
  await tx.insert("requestAssets", lines);
  await addReaders(tx, request.id, [request.askerUserId, request.askerStaffId, request.recipientId]);
}

export async function ask(tx: WriteScope, input: RequestInput): Promise<RequestOutcome> {
  const forSelf = isForSelf(tx, input);
  const rule = (await readRules(tx))[ruleKindOf(input.kind)] ?? NO_RULE;
  const assets = forSelf ? await assetsForSelf(tx, input, rule) : await requireAssets(tx, distinctIds(input));
  if (!tx.actor.approvalGates) throw errors.requestsAreOff();
  await refuseTooMany(tx);
  const request = await newRequest(tx, input, forSelf, assets);
  // A clerk asks within her own scope.
  await checkPossible(tx.as({ ...(forSelf && EVERY_RIGHT), ...approvedFor(tx, request) }), request, assets);
  const { orderId } = request.terms;
  if (orderId !== undefined) await requireLost(tx, orderId, distinctIds(input));
  if (!givesOut(request)) await refuseSecondRequest(tx, request, assets);
  request.steps = await stepsFor(tx, request, rule, assets);
  await insertRequest(tx, request, assets);
  await attachFiles(tx, [request.id], input.attachmentIds ?? []);

  const approvers = await Approvers.read(tx, [request]);
  const needed = request.steps.filter((step) => isOutstanding(step, request.terms));
  const vacant = needed.find((step) => approvers.deskOf(request, step).approvers.length === 0);
  if (vacant) throw errors.nobodyToApprove({ approver: vacant.name || APPROVER_NAMES[vacant.by] });
  const begun = await advance(tx, request, approvers);
  await saveStatus(tx, begun);
  return outcomeOf(begun);
}
