// A transaction as its form holds it.
import { z } from "zod";
import type { InputOf } from "../../common/api/endpoint.ts";
import { type SeenAssets, seenAssets } from "../../common/assets/query.ts";
import { attachment } from "../../common/attachments/api.ts";
import type { makeRequest } from "../../common/requests/api.ts";
import { type createTransaction, transactionErrors as errors } from "../../common/transactions/api.ts";
import { TransactionKind } from "../../common/transactions/kinds.ts";
import { messageOf } from "../core/api.ts";
import { readAmount } from "../ui/amount.ts";
import { formDraftKind } from "../ui/draft-form.tsx";
import type { Problems } from "../ui/form.ts";
import { NO_MOMENT, wireMoment } from "./MomentField.tsx";

const moment = z.object({ date: z.string(), time: z.string() });

const transactionValues = z.object({
  /** The assets that the address named, until the user adds one or takes one out. */
  assets: seenAssets,
  at: moment,
  due: moment,
  department: z.number().nullable(),
  isDepartmentPicked: z.boolean(),
  person: z.number().nullable(),
  removesUser: z.boolean(),
  location: z.string(),
  reason: z.string(),
  cost: z.string(),
  administrator: z.string(),
  operator: z.string(),
  condition: z.string(),
  remark: z.string(),
  attachments: z.array(attachment).default([]),
});
export type TransactionValues = z.output<typeof transactionValues>;

export const TRANSACTION_DRAFTS = formDraftKind("transaction", 1, transactionValues);

export function blankValues(assets: SeenAssets, operator: string): TransactionValues {
  return {
    assets,
    at: NO_MOMENT,
    due: NO_MOMENT,
    department: null,
    isDepartmentPicked: false,
    person: null,
    removesUser: false,
    location: "",
    reason: "",
    cost: "",
    administrator: "",
    operator,
    condition: "",
    remark: "",
    attachments: [],
  };
}

/** An asset can be in use at a place, with no person. */
export function needsHolder(kind: TransactionKind, { person, location }: TransactionValues): boolean {
  if (kind === TransactionKind.receive) return person !== null || location.trim() === "";
  return kind === TransactionKind.borrow;
}

/** The field that each of the server's refusals is about. */
export const REFUSALS = {
  tooEarly: "at",
  dueTooEarly: "due",
  nothingRepaired: "cost",
  unknownDepartment: "department",
  unknownStaff: "person",
  staffHasLeft: "person",
} as const;

export function problemsOf(kind: TransactionKind, values: TransactionValues): Problems<TransactionValues> {
  const { department, person, cost } = values;
  return {
    department: needsHolder(kind, values) && !department && messageOf(errors.departmentRequired()),
    person: needsHolder(kind, values) && !person && messageOf(errors.personRequired()),
    cost: Number.isNaN(readAmount(cost)) && messageOf(errors.costNotNumeric()),
  };
}

/** They fit an operation, and a request for one. */
type WireTerms = Omit<InputOf<typeof createTransaction>, "businessStatus"> &
  Omit<InputOf<typeof makeRequest>, "kind" | "assetIds">;

export function wireTerms(terms: TransactionValues): WireTerms {
  const { reason, administrator, operator, remark } = terms;
  return {
    operationTime: wireMoment(terms.at),
    planReturnTime: wireMoment(terms.due, "23:59"),
    affiliatedDept: terms.department ?? undefined,
    affiliatedStaff: terms.removesUser ? null : (terms.person ?? undefined),
    depositSite: terms.location.trim() || undefined,
    repairCost: readAmount(terms.cost),
    attachmentIds: terms.attachments.map(({ id }) => id),
    assetState: terms.condition,
    reason,
    administrator,
    operator,
    remark,
  };
}
