// What happens to open requests with time: a booked loan begins, a request lapses, a step passes to someone else.
import { AppError } from "../../../common/api/errors.ts";
import { requestErrors as errors } from "../../../common/requests/errors.ts";
import type { Services } from "../../platform/http/route.ts";
import { Audience } from "../../platform/messages/audience.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { Approvers } from "./approvers.ts";
import { beginsLater, carryOut, obstacleTo } from "./carry-out.ts";
import { endRequest, saveStatus } from "./progress.ts";
import { findRequest, OPEN, type Request, readRequests, saveRequest } from "./stored.ts";
import { notYetTold, tellApprovers, tellDelay } from "./tell.ts";

type Chore = (tx: WriteScope) => Promise<unknown>;

function reasonToLapse(scope: Scope, request: Request, { gone }: Approvers): AppError | undefined {
  const { toDay, recipientId, askerStaffId, terms } = request;
  if (toDay !== null && toDay < scope.today()) return errors.loanIsOver();
  const isGone = gone.has(recipientId ?? 0) || (terms.forSelf && gone.has(askerStaffId ?? 0));
  return isGone ? errors.personGone() : undefined;
}

/** The first obstacle is told. The loan then begins by itself once the asset is back. */
async function noteDelay(tx: WriteScope, request: Request, obstacle: AppError): Promise<void> {
  const delayed = { ...request, note: obstacle.wording };
  await saveRequest(tx, delayed);
  await tellDelay(tx, delayed, (await Audience.read(tx)).who("admin"));
}

async function choreFor(scope: Scope, request: Request, approvers: Approvers): Promise<Chore | undefined> {
  if (!OPEN.includes(request.status)) return undefined;
  const reason = reasonToLapse(scope, request, approvers);
  if (reason) return (tx) => endRequest(tx, request, "lapsed", reason.wording);
  if (request.status === "waiting") {
    const desk = approvers.deskOf(request);
    if (notYetTold(request, desk.approvers).length === 0) return undefined;
    return async (tx) => saveRequest(tx, await tellApprovers(tx, request, desk.approvers));
  }
  if (beginsLater(scope, request)) return undefined;
  const obstacle = await obstacleTo(scope, request);
  if (!obstacle) return async (tx) => saveStatus(tx, await carryOut(tx, request));
  return request.note ? undefined : (tx) => noteDelay(tx, request, obstacle);
}

async function idsWithChores(scope: Scope): Promise<number[]> {
  const requests = await readRequests(scope.select("requests").where("status", "in", OPEN).orderBy("id"));
  const approvers = await Approvers.read(scope, requests);
  const ids: number[] = [];
  for (const request of requests) if (await choreFor(scope, request, approvers)) ids.push(request.id);
  return ids;
}

/** It looks again inside the transaction, since another server may have come first. */
async function attend(scope: RootScope, id: number): Promise<void> {
  try {
    await scope.write(async (tx) => {
      const request = await findRequest(tx, id);
      const chore = await choreFor(tx, request, await Approvers.read(tx, [request]));
      await chore?.(tx);
    });
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    // Some refusals come only as the operation is saved.
    await scope.write(async (tx) => {
      const request = await findRequest(tx, id);
      if (request.status === "booked" && !request.note) await noteDelay(tx, request, error);
    });
  }
}

export async function attendToRequests({ database, stopping }: Services): Promise<void> {
  const open = database.reader.selectFrom("requests").select("companyId").distinct().where("status", "in", OPEN);
  for (const { companyId } of await open.execute()) {
    const scope = await scopeOfCompany(database, companyId);
    for (const id of await scope.snapshot(idsWithChores)) {
      if (stopping.aborted) return;
      await attend(scope, id);
    }
  }
}
