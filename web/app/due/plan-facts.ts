import { AssetScope } from "../../common/api/permissions.ts";
import { type Plan, savePlan } from "../../common/due/plans.ts";
import { useMay, useSession } from "../core/session.ts";
import { useDueText } from "./text.ts";

interface PlanRights {
  /** To record tasks, and to plan for single assets. */
  readonly mayPlan: boolean;
  readonly mayPlanCategories: boolean;
  mayChange(plan: Plan): boolean;
}

export function usePlanRights(): PlanRights {
  const mayPlan = useMay()(savePlan.access);
  const seesAll = useSession().AssetAuthorizationType === AssetScope.all;
  return {
    mayPlan,
    mayPlanCategories: mayPlan && seesAll,
    mayChange: ({ assetId }) => mayPlan && (seesAll || assetId !== null),
  };
}

export function useTargetText(): (plan: Plan) => string {
  const t = useDueText();
  return ({ assetId, targetName }) => (assetId === null ? t("wholeCategory", { name: targetName }) : targetName);
}
