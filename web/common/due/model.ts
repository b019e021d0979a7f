import { defineErrors } from "../api/errors.ts";
import { date } from "../api/fields.ts";
import { CHANGE_NAMES } from "../assets/change-text.ts";
import { type DueResult, PLAN_KINDS } from "../assets/due-outcome.ts";
import type { Message } from "../language.ts";
import { LIMITS } from "../limits.ts";

/** All that can fall due. Within a day, the to-do list has them in this order. */
export const DUE_KINDS = [...PLAN_KINDS, "loan", "warranty", "expiry"] as const;
export type DueKind = (typeof DUE_KINDS)[number];

export const DUE_KIND_NAMES: Record<DueKind, Message> = {
  maintenance: CHANGE_NAMES.maintenance,
  calibration: CHANGE_NAMES.calibration,
  inspection: CHANGE_NAMES.inspection,
  loan: { zh: "借用到期", en: "Loan due" },
  warranty: { zh: "保修到期", en: "Warranty ends" },
  expiry: { zh: "使用期满", en: "Expires" },
};

export const RESULT_NAMES: Record<DueResult, Message> = {
  passed: { zh: "合格", en: "Passed" },
  failed: { zh: "不合格", en: "Failed" },
  skipped: { zh: "跳过", en: "Skipped" },
};

/** How far the to-do list looks ahead, unless it is told otherwise. */
export const DAYS_AHEAD = 30;

export const EARLIEST_DAY = "1900-01-01";
export const LATEST_DAY = "2199-12-31";

export const isDueDate = (day: string): boolean => day >= EARLIEST_DAY && day <= LATEST_DAY;

export const dueDate = date.refine(isDueDate, `Expected a date from ${EARLIEST_DAY} to ${LATEST_DAY}`);

export const dueErrors = defineErrors({
  planUnnamed: { zh: "请填写计划名称", en: "Give the plan a name" },
  planNeedsTarget: {
    zh: "计划须针对一项资产或一个分类，二者只选其一",
    en: "A plan is for either one asset or one category",
  },
  planTargetFixed: {
    zh: "计划针对的资产或分类不能更改，请另建计划",
    en: "A plan cannot move to another asset or category. Add another plan",
  },
  planTwice: { http: 409, zh: "已有名为“{{name}}”的计划", en: "It has a plan named “{{name}}” already" },
  planNeedsWholeScope: {
    http: 403,
    statusCode: 4,
    zh: "分类的计划涉及所有部门，只有授权范围为全部资产的用户才能更改",
    en: "A category's plan reaches every department, so it needs a scope of all assets",
  },
  tooManyPlans: {
    zh: `一家公司最多 ${LIMITS.plans.toLocaleString("en")} 个计划。相同的资产请按分类建立计划`,
    en: `A company has at most ${LIMITS.plans.toLocaleString("en")} plans. Give like assets one plan for their category`,
  },
  tooManyPlansForOne: {
    zh: `每项资产或每个分类最多 ${LIMITS.plansOfOne} 个计划`,
    en: `An asset or a category has at most ${LIMITS.plansOfOne} plans of its own`,
  },
  planGone: {
    http: 404,
    statusCode: 5,
    zh: "计划不存在或已被删除",
    en: "The plan does not exist, or has been deleted",
  },
  notInPlan: {
    http: 409,
    zh: "{{code}} 不在计划“{{name}}”的范围内",
    en: "The plan “{{name}}” does not cover {{code}}",
  },
  scrappedNotDue: {
    http: 409,
    zh: "{{code}} 已报废，不再有待办事项",
    en: "{{code}} is scrapped, so nothing falls due for it",
  },
  taskTwice: { zh: "{{code}} 的同一事项出现了两次", en: "The same task of {{code}} is given twice" },
  doneInFuture: { zh: "完成日期不能晚于今天", en: "It cannot have been done after today" },
  nextBeforeDone: { zh: "下次到期日不能早于完成日期", en: "The next date cannot be before the day it was done" },
  recordUndone: { http: 409, zh: "这条记录已被撤销", en: "This record has been undone already" },
});
