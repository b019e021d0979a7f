import type { z } from "zod";
import { assetErrors } from "../../../common/assets/rules.ts";
import type { Language, Message } from "../../../common/language.ts";
import { toFen, yuanOrNull } from "../../../common/money.ts";
import {
  APPROVER_NAMES,
  NO_RULE,
  parseRules,
  RULE_KINDS,
  RULE_NAMES,
  type Rule,
  type RuleKind,
  type Rules,
  requestRules,
  ruleErrors,
  rulesText,
  type ShownRule,
  saveRules,
} from "../../../common/requests/rules.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { type Change, logChanges } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import { deletedAmong } from "../assets/checks.ts";

export async function readRules(scope: Scope): Promise<Rules> {
  const company = scope.company().select("approvalRules");
  return parseRules((await company.executeTakeFirstOrThrow()).approvalRules ?? null);
}

/** The role or the person that a step names. */
export async function namedIn(
  scope: Scope,
  { by, id }: Pick<Rule["steps"][number], "by" | "id">,
): Promise<{ name: string; isGone: boolean }> {
  if (by === "admin" || (by === "manager" && id === null)) return { name: "", isGone: false };
  if (by === "role") {
    const role = await scope
      .select("roles")
      .select("name")
      .where("id", "=", id ?? 0)
      .executeTakeFirst();
    return { name: role?.name ?? "", isGone: !role };
  }
  const person = await scope
    .select("staff")
    .select(["name", "hasLeft"])
    .where("id", "=", id ?? 0)
    .executeTakeFirst();
  return { name: person?.name ?? "", isGone: person?.hasLeft !== 0 };
}

async function presentRule(scope: Scope, kind: RuleKind, rule: Rule = NO_RULE): Promise<ShownRule> {
  const steps: ShownRule["steps"] = [];
  for (const step of rule.steps) {
    steps.push({ by: step.by, id: step.id, above: yuanOrNull(step.aboveFen), ...(await namedIn(scope, step)) });
  }
  return { kind, isOpen: rule.isOpen, classificationIds: rule.classificationIds, steps };
}

/** For the activity log, which only the admin reads. */
function describe({ isOpen, classificationIds, steps }: ShownRule): Message {
  const chain = (language: Language): string =>
    steps
      .map(({ by, name, above }) => (name || APPROVER_NAMES[by][language]) + (above === null ? "" : ` (> ${above})`))
      .join(" › ");
  const count = classificationIds.length;
  const open = {
    zh: `，员工可申请${count > 0 ? `（${count} 个分类）` : ""}`,
    en: `, open to staff${count > 0 ? ` (categories: ${count})` : ""}`,
  };
  return {
    zh: `[${chain("zh") || "无需审批"}${isOpen ? open.zh : ""}]`,
    en: `[${chain("en") || "no approval"}${isOpen ? open.en : ""}]`,
  };
}

type Input = z.output<typeof saveRules.input>;

async function checkedRule(
  scope: Scope,
  kind: RuleKind,
  given: NonNullable<Input["rules"][RuleKind]>,
  former: Rule,
): Promise<Rule> {
  const steps = given.steps.map(({ by, id = null, above }) => ({
    by,
    id: by === "role" || by === "person" ? id : null,
    aboveFen: above === undefined ? null : toFen(above),
  }));
  for (const [index, step] of steps.entries()) {
    const isKept = former.steps.some(({ by, id }) => by === step.by && id === step.id);
    if (isKept || !(await namedIn(scope, step)).isGone) continue;
    throw ruleErrors.unknownApprover({ kind: RULE_NAMES[kind], step: index + 1 });
  }
  const classificationIds = kind === "receive" || kind === "borrow" ? [...new Set(given.classificationIds)] : [];
  const added = classificationIds.filter((id) => !former.classificationIds.includes(id));
  if ((await deletedAmong(scope, added)).size > 0) throw assetErrors.unknownClassification();
  return { isOpen: given.isOpen && kind !== "scrap", classificationIds, steps };
}

async function storeRules(tx: WriteScope, input: Input): Promise<null> {
  const before = await readRules(tx);
  const subject = await refuseStale(tx, tx.companyId, before, input.revision);
  const after: Rules = {};
  const changes: Change[] = [];
  for (const kind of RULE_KINDS) {
    const given = input.rules[kind];
    const former = before[kind] ?? NO_RULE;
    const rule = given ? await checkedRule(tx, kind, given, former) : former;
    if (rule.isOpen || rule.steps.length > 0) after[kind] = rule;
    const from = describe(await presentRule(tx, kind, former));
    changes.push([RULE_NAMES[kind], from, describe(await presentRule(tx, kind, after[kind]))]);
  }
  // A company that has never had a rule sees nothing of requests.
  if (rulesText(after) === rulesText(before)) return null;
  await tx.updateCompany({ approvalRules: rulesText(after) });
  await logChanges(tx, "request.rules", subject, { zh: "修改审批规则", en: "Changed the approval rules" }, changes);
  return null;
}

export const ruleRoutes = [
  route(requestRules, ({ scope }) =>
    scope.snapshot(async (view) => {
      const stored = await readRules(view);
      const rules: ShownRule[] = [];
      for (const kind of RULE_KINDS) rules.push(await presentRule(view, kind, stored[kind]));
      return { rules, revision: revisionOf(stored) };
    }),
  ),
  route(saveRules, ({ scope, input }) => scope.commit((tx) => storeRules(tx, input))),
];
