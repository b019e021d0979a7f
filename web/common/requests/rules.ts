// What a company has decided: which operations staff may ask for, which need approval, and by whom.
import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { id, optional, revision } from "../api/fields.ts";
import { price, priced } from "../api/prices.ts";
import { amount } from "../assets/api.ts";
import type { ApprovalGates } from "../assets/approval.ts";
import type { Message } from "../language.ts";

/** The rule for scrapping holds for disposal too, or each would be a way around the other. */
export const RULE_KINDS = ["receive", "borrow", "return", "alter", "maintain", "scrap"] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export const RULE_NAMES: Record<RuleKind, Message> = {
  receive: { zh: "领用", en: "Receive" },
  borrow: { zh: "借用", en: "Borrow" },
  return: { zh: "归还", en: "Return" },
  alter: { zh: "移交（变更使用人或部门）", en: "Hand over (a new user or department)" },
  maintain: { zh: "维修", en: "Repair" },
  scrap: { zh: "报废和处置", en: "Scrapping and disposal" },
};

export const APPROVER_KINDS = ["manager", "role", "person", "admin"] as const;
export type ApproverKind = (typeof APPROVER_KINDS)[number];

export const APPROVER_NAMES: Record<ApproverKind | "clerk", Message> = {
  manager: { zh: "直属上级", en: "The manager" },
  role: { zh: "角色", en: "A role" },
  person: { zh: "指定员工", en: "A person" },
  admin: { zh: "管理员", en: "The admin" },
  clerk: { zh: "有权办理的同事", en: "Anyone who may enter the operation" },
};

export const MOST_STEPS = 3;
const MOST_CATEGORIES = 200;

export const ruleErrors = defineErrors({
  unknownApprover: {
    zh: "“{{kind}}”的第 {{step}} 步：请选择一个现有的角色或在职的员工",
    en: "Step {{step}} of “{{kind}}”: choose a role that exists, or a person who has not left",
  },
});

export const storedStep = z.object({
  by: z.enum(APPROVER_KINDS),
  /** The role or the person. */
  id: z.number().nullable(),
  aboveFen: z.number().nullable(),
});

const storedRule = z.object({
  isOpen: z.boolean(),
  /** Of what staff may ask to receive or borrow. None means all. */
  classificationIds: z.array(z.number()),
  steps: z.array(storedStep),
});
export type Rule = z.output<typeof storedRule>;

const storedRules = z.object({ version: z.literal(1), rules: z.partialRecord(z.enum(RULE_KINDS), storedRule) });
/** A kind that is not open and has no steps is left out. */
export type Rules = z.output<typeof storedRules>["rules"];

export const NO_RULE: Rule = { isOpen: false, classificationIds: [], steps: [] };

export function parseRules(json: string | null): Rules {
  return json === null ? {} : storedRules.parse(JSON.parse(json)).rules;
}

export function rulesText(rules: Rules): string {
  return JSON.stringify({ version: 1, rules });
}

/** An operation needs approval as soon as one of its steps applies. */
export function gatesIn(json: string | null | undefined): ApprovalGates | undefined {
  if (!json) return undefined;
  const rules = parseRules(json);
  const gates: Partial<Record<RuleKind, number | null>> = {};
  for (const kind of RULE_KINDS) {
    const amounts = (rules[kind]?.steps ?? []).map(({ aboveFen }) => aboveFen);
    if (amounts.length > 0) gates[kind] = amounts.includes(null) ? null : Math.min(...(amounts as number[]));
  }
  return gates;
}

export function amountsIn(json: string | null | undefined): number[] {
  const steps = Object.values(parseRules(json ?? null)).flatMap((rule) => rule.steps);
  return steps.flatMap(({ aboveFen }) => aboveFen ?? []);
}

const shownRule = z.object({
  kind: z.enum(RULE_KINDS),
  isOpen: z.boolean(),
  classificationIds: z.array(z.number()),
  steps: z.array(
    z.object({
      by: z.enum(APPROVER_KINDS),
      id: z.number().nullable(),
      name: z.string(),
      isGone: z.boolean().describe("The role has been deleted, or the person has left"),
      above: price,
    }),
  ),
});
export type ShownRule = z.output<typeof shownRule>;

export const requestRules = endpoint({
  method: "GET",
  path: "/api/Request/Rules",
  summary: "What staff may ask for, and which operations need whose approval",
  access: "admin",
  input: noInput,
  output: z.object({ rules: z.array(shownRule), revision: z.string() }),
});

const givenRule = z.object({
  isOpen: z.boolean().default(false).describe("Staff may ask for it for themselves. Never so for scrap"),
  classificationIds: z
    .array(id)
    .max(MOST_CATEGORIES)
    .default([])
    .describe("receive, borrow: the categories on offer to staff. None means all"),
  steps: z
    .array(
      z.object({
        by: z.enum(APPROVER_KINDS),
        id: optional(id).describe("The role or the staff member"),
        above: priced(optional(amount)).describe("The step is only for an asset whose price is above this, or blank"),
      }),
    )
    .max(MOST_STEPS)
    .default([]),
});

export const saveRules = endpoint({
  method: "POST",
  path: "/api/Request/Rules",
  summary: "Set the rules of some kinds. Requests that are under way keep their steps",
  access: "admin",
  input: z.object({ rules: z.partialRecord(z.enum(RULE_KINDS), givenRule), revision }),
  output: noOutput,
});
