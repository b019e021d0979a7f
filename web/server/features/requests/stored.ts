// A request's row, with its JSON read.
import { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import { isAbove } from "../../../common/assets/approval.ts";
import type { Message } from "../../../common/language.ts";
import { wording } from "../../../common/messages/content.ts";
import { disposalTerms, type RequestOutcome, type RequestStatus } from "../../../common/requests/api.ts";
import { APPROVER_KINDS, storedStep } from "../../../common/requests/rules.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import type { RequestRow } from "./tables.ts";

export const OPEN: readonly RequestStatus[] = ["waiting", "booked"];

/** As in an operation, undefined leaves a value and null clears it. */
const terms = z.object({
  version: z.literal(1),
  forSelf: z.boolean(),
  /** Of its dearest asset or part: the highest that it has been seen to be. */
  priceFen: z.number().nullable(),
  reason: z.string(),
  remark: z.string(),
  departmentId: z.number().nullish(),
  staffId: z.number().nullish(),
  location: z.string().optional(),
  at: z.number().optional(),
  dueAt: z.number().optional(),
  costFen: z.number().optional(),
  administrator: z.string().optional(),
  operator: z.string().optional(),
  condition: z.string().optional(),
  /** Parts that do not go along. */
  stayingIds: z.array(z.number()).optional(),
  isLoss: z.boolean().optional(),
  /** The inventory order that has missed the assets. */
  orderId: z.number().optional(),
  disposal: disposalTerms.optional(),
});
export type Terms = z.output<typeof terms>;

const decision = z.object({
  isApproval: z.boolean(),
  /** The user, or the staff member who came by a link. */
  deciderId: z.number().optional(),
  name: z.string(),
  at: z.number(),
  comment: z.string(),
});

/** For a manager, `id` is whoever that was when the request was made. */
const step = storedStep.extend({
  by: z.enum([...APPROVER_KINDS, "clerk"]),
  name: z.string(),
  decision: decision.nullable(),
});
export type Step = z.output<typeof step>;
const storedSteps = z.object({ version: z.literal(1), steps: z.array(step) });

export interface Request extends Omit<RequestRow, "terms" | "steps" | "note"> {
  terms: Terms;
  steps: Step[];
  note: Message | null;
}

export function parseRequest(row: RequestRow): Request {
  return {
    ...row,
    terms: terms.parse(JSON.parse(row.terms)),
    steps: storedSteps.parse(JSON.parse(row.steps)).steps,
    note: row.note === null ? null : wording.parse(JSON.parse(row.note)),
  };
}

export function rowOf(request: Request): RequestRow {
  return {
    ...request,
    terms: JSON.stringify(request.terms),
    steps: JSON.stringify({ version: 1, steps: request.steps }),
    note: request.note && JSON.stringify(request.note),
  };
}

export async function readRequests(query: Query<"requests">): Promise<Request[]> {
  return (await query.selectAll("requests").execute()).map(parseRequest);
}

/** Whoever may see it. */
export async function findRequest(scope: Scope, id: number): Promise<Request> {
  const [request] = await readRequests(scope.select("requests").where("id", "=", id));
  if (!request) throw apiErrors.notFound();
  return request;
}

export async function saveRequest(tx: WriteScope, request: Request): Promise<void> {
  const { status, terms, steps, step, told, note, resultId, resultNumber } = rowOf(request);
  const changing = { status, terms, steps, step, told, note, resultId, resultNumber };
  await tx.update("requests").set(changing).where("id", "=", request.id).execute();
}

export function isOutstanding(step: Step, { priceFen }: Terms): boolean {
  return step.decision === null && isAbove(priceFen, step.aboveFen);
}

export function outcomeOf({ id, number, status, resultId }: Request): RequestOutcome {
  return { id, number, status, businessId: resultId };
}
