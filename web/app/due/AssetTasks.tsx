import { Button } from "@blueprintjs/core";
import { Plus } from "@blueprintjs/icons";
import { type ReactElement, type ReactNode, useState } from "react";
import { Link } from "react-router-dom";
import type { Asset } from "../../common/assets/query.ts";
import { recordPath } from "../../common/due/links.ts";
import { type Plan, tasksOfAsset } from "../../common/due/plans.ts";
import { intervalText } from "../../common/due/schedule.ts";
import { today } from "../core/clock.ts";
import { useCall } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Panel } from "../ui/Panel.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useCommonText } from "../ui/text.ts";
import { type ChosenTask, CompleteDialog } from "./CompleteDialog.tsx";
import { DueDate } from "./DueDate.tsx";
import { PlanDialog } from "./PlanDialog.tsx";
import { usePlanRights, useTargetText } from "./plan-facts.ts";
import { useDueText } from "./text.ts";

interface TaskLineProps {
  chosen: ChosenTask;
  onComplete: () => void;
  onEdit: () => void;
}

function TaskLine({ chosen: { task, plan }, onComplete, onEdit }: TaskLineProps): ReactElement {
  const t = useDueText();
  const common = useCommonText();
  const language = useLanguage();
  const targetText = useTargetText();
  const { mayPlan } = usePlanRights();
  const { last, dueOn } = task;
  const isOwn = plan.assetId !== null;
  const about = [t(plan.kind), intervalText(plan)[language], ...(isOwn ? [] : [targetText(plan)])];
  return (
    <li className="row">
      <div className="grow amid-text">
        <strong>{plan.name}</strong>
        <small className="muted due-note">
          {about.join(" · ")} ·{" "}
          {last ? (
            <Link to={recordPath(last.id)}>{t("lastDone", { day: last.doneOn, result: t(last.result) })}</Link>
          ) : (
            t("neverDone")
          )}
        </small>
      </div>
      <DueDate dueOn={dueOn} today={today()} isOverdue={dueOn < today()} />
      {mayPlan && isOwn && <RowAction text={common("edit")} of={plan.name} onClick={onEdit} />}
      {mayPlan && <RowAction text={t("complete")} of={plan.name} onClick={onComplete} />}
    </li>
  );
}

/** The panel on an asset's page. It is left out where there is nothing to see and nothing to do. */
export default function AssetTasks({ asset }: { asset: Asset }): ReactNode {
  const t = useDueText();
  const { mayPlan } = usePlanRights();
  const query = useCall(tasksOfAsset, { assetId: asset.id });
  const [completing, setCompleting] = useState<ChosenTask>();
  const [planning, setPlanning] = useState<{ plan?: Plan }>();
  if (query.isPending || (query.data?.tasks.length === 0 && !mayPlan)) return null;
  const assetText = `${asset.assetCoding} ${asset.assetName}`;
  return (
    <Panel title={t("tasks")}>
      <Loaded query={query}>
        {({ tasks, plans }) => (
          <ul className="due-tasks">
            {tasks.map((task) => {
              const plan = plans.find(({ id }) => id === task.planId) as Plan;
              const chosen = { task, plan, assetText };
              return (
                <TaskLine
                  key={plan.id}
                  chosen={chosen}
                  onComplete={() => setCompleting(chosen)}
                  onEdit={() => setPlanning({ plan })}
                />
              );
            })}
          </ul>
        )}
      </Loaded>
      {mayPlan && <Button icon={<Plus />} text={t("addPlan")} onClick={() => setPlanning({})} />}
      {completing && <CompleteDialog chosen={[completing]} onClose={() => setCompleting(undefined)} />}
      {planning && <PlanDialog plan={planning.plan} asset={asset} onClose={() => setPlanning(undefined)} />}
    </Panel>
  );
}
