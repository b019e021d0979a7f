// A request's way from step to step. Each move is one transaction, with its operation and its messages.
import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import { higherPrice } from "../../../common/assets/approval.ts";
import type { Message } from "../../../common/language.ts";
import {
  type decideRequest,
  REQUEST_STATUS_NAMES,
  type RequestOutcome,
  ruleKindOf,
} from "../../../common/requests/api.ts";
import { requestErrors as errors } from "../../../common/requests/errors.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { Approvers, idOf, idsOfActor, isAsker } from "./approvers.ts";
import { carryOut, dearestPrice, presentAssetsOf, releaseDays } from "./carry-out.ts";
import { addReaders, isReader } from "./readers.ts";
import { findRequest, isOutstanding, OPEN, outcomeOf, type Request, saveRequest } from "./stored.ts";
import { tellApprovers, tellStatus } from "./tell.ts";

/** On to the first step that is still needed, or to the operation. */
export async function advance(tx: WriteScope, request: Request, approvers: Approvers): Promise<Request> {
  const step = request.steps.findIndex((each) => isOutstanding(each, request.terms));
  if (step < 0) return carryOut(tx, request);
  const next = { ...request, step, told: "" };
  return tellApprovers(tx, next, approvers.deskOf(next).approvers);
}

export async function saveStatus(tx: WriteScope, request: Request): Promise<void> {
  await saveRequest(tx, request);
  await tellStatus(tx, request);
}

/** Ends it without an operation. */
export async function endRequest(
  tx: WriteScope,
  request: Request,
  status: "refused" | "withdrawn" | "lapsed",
  note: Message | null,
): Promise<Request> {
  await releaseDays(tx, request);
  const ended = { ...request, status, note };
  await saveStatus(tx, ended);
  return ended;
}

const movedOn = ({ status }: Request) => errors.requestMovedOn({ status: REQUEST_STATUS_NAMES[status] });

type Decision = z.output<typeof decideRequest.input>;

async function refuseDecision(
  tx: WriteScope,
  request: Request,
  approvers: Approvers,
  { step }: Decision,
): Promise<void> {
  const { actor } = tx;
  const own = idsOfActor(actor);
  const isHers = approvers.waitsFor(request, actor);
  if (!isHers && !(await isReader(tx, request))) throw apiErrors.notFound();
  if (isAsker(request, own)) throw errors.ownRequest();
  if (request.status !== "waiting" || (step !== undefined && step !== request.step)) throw movedOn(request);
  if (!isHers) throw errors.notYourStep();
  if (actor.linkShownTo === undefined) return;
  const shownTo = tx.select("users").select("staffId").where("id", "=", actor.linkShownTo);
  const staffId = (await shownTo.executeTakeFirst())?.staffId ?? null;
  if (isAsker(request, [actor.linkShownTo, staffId])) throw errors.linkKnownToAsker();
}

export async function decide(tx: WriteScope, input: Decision): Promise<RequestOutcome> {
  const { approve, comment } = input;
  const request = await findRequest(tx, input.id);
  const approvers = await Approvers.read(tx, [request]);
  await refuseDecision(tx, request, approvers, input);
  // The others at this step may still open it, and see that it has been dealt with.
  await addReaders(tx, request.id, approvers.deskOf(request).approvers.map(idOf));
  const decision = { isApproval: approve, deciderId: tx.actor.userId, name: tx.actor.userName, at: tx.now, comment };
  const steps = request.steps.map((step, index) => (index === request.step ? { ...step, decision } : step));
  if (!approve) {
    const note = comment === "" ? null : { zh: comment, en: comment };
    return outcomeOf(await endRequest(tx, { ...request, steps }, "refused", note));
  }

  // A price that has risen since may call for a further step. One that has fallen spares none.
  const price = await dearestPrice(tx, ruleKindOf(request.kind), await presentAssetsOf(tx, request));
  const terms = { ...request.terms, priceFen: higherPrice(request.terms.priceFen, price) };
  const next = await advance(tx, { ...request, steps, terms }, approvers);
  await (next.status === "waiting" ? saveRequest(tx, next) : saveStatus(tx, next));
  return outcomeOf(next);
}

export async function withdraw(tx: WriteScope, id: number): Promise<null> {
  const request = await findRequest(tx, id);
  const isOwn = isAsker(request, idsOfActor(tx.actor));
  if (!isOwn && !tx.actor.isAdmin) throw (await isReader(tx, request)) ? apiErrors.forbidden() : apiErrors.notFound();
  if (!OPEN.includes(request.status)) throw movedOn(request);
  await addReaders(tx, id, request.told.split(" ").filter(Boolean).map(Number));
  await endRequest(tx, request, "withdrawn", null);
  if (isOwn) return null;
  await logActivity(tx, "request.withdraw", {
    zh: `撤回${request.askerName}的申请 ${request.number}`,
    en: `Withdrew the request ${request.number} of ${request.askerName}`,
  });
  return null;
}
