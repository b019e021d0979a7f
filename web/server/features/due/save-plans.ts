import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import { DUE_KIND_NAMES, dueErrors } from "../../../common/due/model.ts";
import { deletePlan, savePlan } from "../../../common/due/plans.ts";
import { intervalText, REPEAT_NAMES } from "../../../common/due/schedule.ts";
import { fold } from "../../../common/fold.ts";
import { LIMITS } from "../../../common/limits.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { logActivity, logChanges } from "../../platform/writes/activity.ts";
import { refuseStale, type Subject } from "../../platform/writes/revision.ts";
import { checkHolder, requireAsset } from "../assets/checks.ts";
import { readAssets } from "../assets/query/select.ts";
import { contentOf, readPlans, visiblePlans } from "./read-plans.ts";
import type { PlanRow } from "./tables.ts";
import { isScrapped } from "./tasks.ts";

type Input = z.output<typeof savePlan.input>;
type Target = Pick<PlanRow, "assetId" | "classificationId">;

/** That the user may change the plans of this asset or category. Answers with its code or name. */
async function requireTarget(tx: WriteScope, { assetId, classificationId }: Target): Promise<string> {
  if ((assetId === null) === (classificationId === null)) throw dueErrors.planNeedsTarget();
  if (assetId !== null) {
    const asset = await requireAsset(tx, assetId);
    if (isScrapped(asset)) throw dueErrors.scrappedNotDue({ code: asset.code });
    return asset.code;
  }
  if (tx.actor.departments) throw dueErrors.planNeedsWholeScope();
  const named = tx.select("classifications").select("name").where("id", "=", classificationId);
  const category = await named.executeTakeFirst();
  if (!category) throw apiErrors.notFound();
  return category.name;
}

interface Opened {
  readonly plan: PlanRow;
  readonly targetName: string;
  readonly subject: Subject;
}

async function openPlan(tx: WriteScope, id: number, revision: string | undefined): Promise<Opened> {
  const plan = (await readPlans(tx, [id])).get(id);
  // A refusal that named the asset would tell of one outside the user's scope.
  if (!plan || (plan.assetId !== null && (await readAssets(tx, [plan.assetId])).length === 0)) {
    throw dueErrors.planGone();
  }
  const targetName = await requireTarget(tx, plan);
  return { plan, targetName, subject: await refuseStale(tx, id, contentOf(plan), revision) };
}

/** `before` is the plan that is being edited. */
async function checkFields(tx: WriteScope, target: Target, input: Input, before?: PlanRow): Promise<void> {
  const { name, staffId } = input;
  if (name === "") throw dueErrors.planUnnamed();
  const column = target.assetId === null ? "classificationId" : "assetId";
  const ofTarget = await tx.select("duePlans").select(["id", "name"]).where(column, "=", target[column]).execute();
  const others = ofTarget.filter(({ id }) => id !== before?.id);
  if (others.some((other) => fold(other.name) === fold(name))) throw dueErrors.planTwice({ name });
  if (others.length >= LIMITS.plansOfOne) throw dueErrors.tooManyPlansForOne();
  if (staffId !== before?.staffId) await checkHolder(tx, { staffId });
}

type Fields = Pick<PlanRow, "kind" | "name" | "every" | "unit" | "repeat" | "firstDueOn" | "staffId" | "instructions">;

function fieldsOf({ kind, name, every, unit, repeat, firstDueOn, staffId, instructions }: Input): Fields {
  return { kind, name, every, unit, repeat, firstDueOn, staffId: staffId || null, instructions };
}

async function addPlan(tx: WriteScope, input: Input): Promise<number> {
  const target = { assetId: input.assetId || null, classificationId: input.classificationId || null };
  const targetName = await requireTarget(tx, target);
  await checkFields(tx, target, input);
  if ((await countOf(visiblePlans(tx.wholeCompany()))) >= LIMITS.plans) throw dueErrors.tooManyPlans();
  const id = await tx.newId();
  const start = { createdOn: tx.today(), nextDueOn: null, datesVersion: 0 };
  await tx.insert("duePlans", [{ id, ...target, ...fieldsOf(input), ...start }]);
  const interval = intervalText(input);
  await logActivity(tx, "plan.add", {
    zh: `为 ${targetName} 新增计划“${input.name}”：${interval.zh}，首次 ${input.firstDueOn}`,
    en: `Added the plan “${input.name}” for ${targetName}: ${interval.en}, first on ${input.firstDueOn}`,
  });
  return id;
}

async function nameOfPerson(tx: WriteScope, id: number | null): Promise<string> {
  if (id === null) return "";
  return (await tx.select("staff").select("name").where("id", "=", id).executeTakeFirst())?.name ?? "";
}

async function editPlan(tx: WriteScope, id: number, input: Input): Promise<number> {
  const { plan: before, targetName, subject } = await openPlan(tx, id, input.revision);
  const moves = (["assetId", "classificationId"] as const).some((key) => input[key] && input[key] !== before[key]);
  if (moves) throw dueErrors.planTargetFixed();
  await checkFields(tx, before, input, before);
  const after = fieldsOf(input);
  await tx.update("duePlans").set(after).where("id", "=", id).execute();
  const what = {
    zh: `修改 ${targetName} 的计划“${after.name}”`,
    en: `Changed the plan “${after.name}” of ${targetName}`,
  };
  await logChanges(tx, "plan.edit", subject, what, [
    [{ zh: "名称", en: "name" }, before.name, after.name],
    [{ zh: "类型", en: "kind" }, DUE_KIND_NAMES[before.kind], DUE_KIND_NAMES[after.kind]],
    [{ zh: "周期", en: "interval" }, intervalText(before), intervalText(after)],
    [{ zh: "下次到期日", en: "next date" }, REPEAT_NAMES[before.repeat], REPEAT_NAMES[after.repeat]],
    [{ zh: "首次到期日", en: "first date" }, before.firstDueOn, after.firstDueOn],
    [{ zh: "负责人", en: "in charge" }, await nameOfPerson(tx, before.staffId), await nameOfPerson(tx, after.staffId)],
    [{ zh: "说明", en: "instructions" }, before.instructions, after.instructions],
  ]);
  return id;
}

export const savePlanRoutes = [
  route(savePlan, ({ scope, input }) =>
    scope.commit(async (tx) => ({ id: await (input.id ? editPlan(tx, input.id, input) : addPlan(tx, input)) })),
  ),
  route(deletePlan, ({ scope, input }) =>
    scope.commit(async (tx) => {
      const { plan, targetName } = await openPlan(tx, input.id, input.revision);
      await tx.delete("dueDates").where("planId", "=", plan.id).execute();
      await tx.delete("duePlans").where("id", "=", plan.id).execute();
      await logActivity(tx, "plan.delete", {
        zh: `删除 ${targetName} 的计划“${plan.name}”`,
        en: `Deleted the plan “${plan.name}” of ${targetName}`,
      });
      return null;
    }),
  ),
];
