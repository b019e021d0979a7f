// What a new request asks, from what its asker sent.
import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import { allows } from "../../../common/api/permissions.ts";
import { EVENT_RULES } from "../../../common/assets/events.ts";
import { BOOK_EVENT_NEEDS } from "../../../common/books/events.ts";
import { MINUTE } from "../../../common/calendar.ts";
import { toFen } from "../../../common/money.ts";
import type { makeRequest } from "../../../common/requests/api.ts";
import { requestErrors as errors } from "../../../common/requests/errors.ts";
import { transactionErrors } from "../../../common/transactions/api.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { personOf } from "../organization/employee.ts";
import { departmentOf } from "../organization/lists.ts";
import { givesOut } from "./availability.ts";
import type { Request, Terms } from "./stored.ts";

export type RequestInput = z.output<typeof makeRequest.input>;
type Particulars = Omit<Terms, "version" | "forSelf" | "priceFen" | "reason" | "remark">;

/** A time that is closer to now than this is what the form began with, and no back-dating. */
const JUST_NOW = 10 * MINUTE;

export function isForSelf({ actor }: Scope, input: RequestInput): boolean {
  const { kind } = input;
  const mayEnter =
    kind === "dispose"
      ? BOOK_EVENT_NEEDS.dispose.every((permission) => allows(actor, [permission]))
      : allows(actor, EVENT_RULES[kind].access);
  if (!mayEnter && (input.forSelf === false || kind === "scrap" || kind === "dispose")) throw apiErrors.forbidden();
  const namesNobody = givesOut(input) && !input.affiliatedStaff && !input.affiliatedDept && !input.depositSite;
  return !mayEnter || (input.forSelf ?? namesNobody);
}

function ownParticulars(scope: Scope, input: RequestInput): Particulars {
  const staffId = personOf(scope);
  const { affiliatedStaff } = input;
  if (input.kind === "alter") {
    if (!affiliatedStaff) throw transactionErrors.personRequired();
    if (affiliatedStaff === staffId) throw transactionErrors.noChanges();
    return { staffId: affiliatedStaff };
  }
  if (affiliatedStaff && affiliatedStaff !== staffId) throw apiErrors.forbidden();
  return givesOut(input) ? { staffId } : {};
}

function clerksParticulars(tx: WriteScope, input: RequestInput): Particulars {
  if (input.kind === "dispose") return { disposal: input.disposal ?? { way: "scrap" } };
  const orderId = input.anlageninventurId;
  const at = input.operationTime ? Date.parse(input.operationTime) : tx.now;
  return {
    departmentId: departmentOf(tx, input.affiliatedDept),
    staffId: input.affiliatedStaff === 0 ? null : input.affiliatedStaff,
    location: input.depositSite === null ? "" : input.depositSite,
    at: at < tx.now - JUST_NOW ? at : undefined,
    costFen: input.repairCost && toFen(input.repairCost),
    administrator: input.administrator,
    operator: input.operator,
    condition: input.assetState,
    stayingIds: input.stayingIds,
    ...(input.kind === "scrap" && { isLoss: input.isLoss || orderId !== undefined, orderId }),
  };
}

/** A loan that staff ask for, and any that begins later, must have an end. */
function loanOf(tx: WriteScope, input: RequestInput, forSelf: boolean) {
  const today = tx.today();
  const { fromDate = today, toDate, planReturnTime } = input;
  const endOfDay = toDate === undefined ? undefined : tx.clock.momentAt(toDate, "23:59:59");
  const dueAt = planReturnTime ? Date.parse(planReturnTime) : endOfDay;
  const toDay = dueAt === undefined ? null : tx.dayOf(dueAt);
  if (toDay === null && (forSelf || fromDate > today)) throw errors.lastDayRequired();
  if (fromDate < today || (toDay !== null && toDay < fromDate)) throw errors.daysOutOfOrder();
  return { fromDay: fromDate, toDay, dueAt };
}

export function termsOf(
  tx: WriteScope,
  input: RequestInput,
  forSelf: boolean,
  priceFen: number | null,
): Pick<Request, "terms" | "recipientId" | "fromDay" | "toDay"> {
  const { kind, reason, remark = "" } = input;
  const particulars = forSelf ? ownParticulars(tx, input) : clerksParticulars(tx, input);
  const { dueAt, ...days } =
    kind === "borrow" ? loanOf(tx, input, forSelf) : { fromDay: null, toDay: null, dueAt: undefined };
  const handsOver = givesOut(input) || kind === "alter";
  return {
    ...days,
    recipientId: handsOver ? (particulars.staffId ?? null) : null,
    terms: { ...particulars, version: 1, forSelf, priceFen, reason, remark, dueAt },
  };
}
