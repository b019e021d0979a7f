import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { momentOrNull } from "../../../common/calendar.ts";
import type { Language } from "../../../common/language.ts";
import { yuanOrNull } from "../../../common/money.ts";
import type { listRequests, RequestDetails, ShownStep } from "../../../common/requests/api.ts";
import { countOf } from "../../platform/db/count.ts";
import type { Actor } from "../../platform/scope/actor.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { readSuccessors } from "../organization/successors.ts";
import { type Approvers, idsOfActor, isAsker, waitingForCaller } from "./approvers.ts";
import { obstacleTo } from "./carry-out.ts";
import { requestsConcerningCaller, requireRequest } from "./readers.ts";
import { isOutstanding, OPEN, type Request, readRequests } from "./stored.ts";
import { summaryOf } from "./tell.ts";

export async function pageOfRequests(
  scope: Scope,
  { box, status, location, length }: z.output<typeof listRequests.input>,
): Promise<OutputOf<typeof listRequests>> {
  if (box === "toDecide") {
    const waiting = (status ?? "waiting") === "waiting" ? await waitingForCaller(scope) : [];
    return { total: waiting.length, requests: waiting.slice(location, location + length).map(summaryOf) };
  }
  const own = idsOfActor(scope.actor);
  let query = box === "all" && scope.actor.isAdmin ? scope.select("requests") : requestsConcerningCaller(scope);
  if (box === "mine")
    query = query.where(({ or, eb }) => or([eb("askerUserId", "in", own), eb("askerStaffId", "in", own)]));
  if (status) query = query.where("status", "=", status);
  const page = await readRequests(query.orderBy("id", "desc").offset(location).limit(length));
  return { total: await countOf(query), requests: page.map(summaryOf) };
}

/** Those that were decided, and while it waits those that are still to come. */
function stepsOf(request: Request, approvers: Approvers): ShownStep[] {
  const isWaiting = request.status === "waiting";
  return request.steps.flatMap((step, index) => {
    const { by, name, decision } = step;
    if (!decision && !(isWaiting && isOutstanding(step, request.terms))) return [];
    return {
      by,
      name,
      isCurrent: isWaiting && index === request.step,
      isWithAdmin: !decision && approvers.deskOf(request, step).isWithAdmin,
      decision: decision && {
        isApproval: decision.isApproval,
        name: decision.name,
        time: new Date(decision.at).toISOString(),
        comment: decision.comment,
      },
    };
  });
}

/** For someone who is not shown the others. Null if she has decided none. */
function ownStepsOf(request: Request, approvers: Approvers, actor: Actor): ShownStep[] | null {
  const own = idsOfActor(actor);
  const steps = request.steps.filter(({ decision }) => own.includes(decision?.deciderId ?? 0));
  return steps.length === 0 ? null : stepsOf({ ...request, steps, step: -1 }, approvers);
}

function readLines(scope: Scope, { id }: Request) {
  return scope
    .select("requestAssets")
    .leftJoin("assets", "assets.id", "requestAssets.assetId")
    .leftJoin("staff", "staff.id", "requestAssets.holderId")
    .select(["assetId", "requestAssets.code", "requestAssets.name", "staff.name as holder"])
    .select(["assets.priceFen", "assets.departmentId"])
    .where("requestId", "=", id)
    .orderBy("assetId")
    .execute();
}

export async function readDetails(scope: Scope, id: number, language: Language): Promise<RequestDetails> {
  const { request, approvers } = await requireRequest(scope, id);
  const { actor } = scope;
  const { terms, status } = request;
  const isHers = approvers.waitsFor(request, actor);
  const lines = await readLines(scope, request);
  // To ask for an asset of another department does not reveal its price. To be its approver does.
  const seesPrices = scope.seesPrices && (isHers || lines.every((line) => scope.coversDepartment(line.departmentId)));
  const stepsTellPrice = request.steps.some(({ aboveFen }) => aboveFen !== null);
  const person = await scope
    .select("staff")
    .select("name")
    .where("id", "=", terms.staffId ?? 0)
    .executeTakeFirst();
  const departmentId = terms.departmentId ? (await readSuccessors(scope))(terms.departmentId) : null;
  // The refusal of a disposal may name amounts.
  const isToldObstacle = isHers && (request.kind !== "dispose" || seesPrices);
  const note = isToldObstacle ? (await obstacleTo(scope, request))?.wording : request.note;
  // Whoever only gets the assets is told what her hand-over tells her: not the clerk's words, or who had them.
  const isAskedByHer = isAsker(request, idsOfActor(actor));
  const onlyGets = !actor.isAdmin && !isAskedByHer && actor.staffId !== null && actor.staffId === request.recipientId;
  const hidesSteps = onlyGets || (stepsTellPrice && !seesPrices);
  return {
    ...summaryOf(request),
    reason: onlyGets && !terms.forSelf ? "" : terms.reason,
    remark: onlyGets ? "" : terms.remark,
    affiliatedStaff: terms.staffId ?? null,
    StaffName: person?.name ?? "",
    affiliatedDept: departmentId,
    deptLabel: (await scope.departmentTree()).label(departmentId),
    removesUser: request.kind === "alter" && terms.staffId === null,
    depositSite: terms.location ?? "",
    operationTime: momentOrNull(terms.at ?? null),
    isLoss: terms.isLoss ?? false,
    repairCost: yuanOrNull(terms.costFen),
    disposal: terms.disposal ?? null,
    assets: lines.map(({ assetId, code, name, holder, priceFen }) => ({
      id: assetId,
      code,
      name,
      holder: onlyGets ? "" : (holder ?? ""),
      price: seesPrices ? yuanOrNull(priceFen) : null,
    })),
    steps: hidesSteps ? ownStepsOf(request, approvers, actor) : stepsOf(request, approvers),
    step: isHers ? request.step : null,
    mayWithdraw: OPEN.includes(status) && (actor.isAdmin || isAskedByHer),
    note: note?.[language] ?? "",
    businessNumber: request.resultNumber,
  };
}
