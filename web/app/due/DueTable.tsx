import { Checkbox, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router-dom";
import { seenOf } from "../../common/assets/query.ts";
import type { DueItem, DueList } from "../../common/due/list.ts";
import { KINDS, TransactionKind } from "../../common/transactions/kinds.ts";
import { PlaceLink } from "../assets/PlaceLink.tsx";
import { assetPath, newTransactionPath } from "../assets/paths.ts";
import { formatMoment } from "../core/format.ts";
import { useMay } from "../core/session.ts";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { ListTable } from "../ui/ListTable.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useCommonText } from "../ui/text.ts";
import type { Ticks } from "../ui/ticks.ts";
import type { ChosenTask } from "./CompleteDialog.tsx";
import { DueDate } from "./DueDate.tsx";
import { usePlanRights } from "./plan-facts.ts";
import { useDueText } from "./text.ts";

export const keyOf = ({ task }: ChosenTask): string => `${task.planId} ${task.assetId}`;

const assetTextOf = ({ asset }: DueItem): string => `${asset.assetCoding} ${asset.assetName}`;

/** Undefined for an item that comes from no plan. */
function taskIn({ plans }: DueList, item: DueItem): ChosenTask | undefined {
  const { task } = item;
  const plan = plans.find(({ id }) => id === task?.planId);
  return task && plan ? { task, plan, assetText: assetTextOf(item) } : undefined;
}

export const tasksIn = (list: DueList): ChosenTask[] => list.items.flatMap((item) => taskIn(list, item) ?? []);

interface DueTableProps {
  list: DueList;
  ticks: Ticks<ChosenTask>;
  onComplete: (task: ChosenTask) => void;
}

function TaskCell({ item, chosen }: { item: DueItem; chosen?: ChosenTask }): ReactElement {
  const t = useDueText();
  const last = chosen?.task.last;
  return (
    <td>
      {chosen?.plan.name ?? t(item.kind)}{" "}
      {last?.result === "failed" && (
        <Tag minimal intent="danger">
          {t("failedOn", { day: last.doneOn })}
        </Tag>
      )}
      {chosen && (
        <small className="muted due-note">
          {t(item.kind)}
          {chosen.plan.staffName && ` · ${t("named", { name: t("inCharge"), value: chosen.plan.staffName })}`}
        </small>
      )}
    </td>
  );
}

function DueRow({ item, list, ticks, onComplete }: DueTableProps & { item: DueItem }): ReactElement {
  const t = useDueText();
  const may = useMay();
  const navigate = useNavigate();
  const { mayPlan } = usePlanRights();
  const { asset, kind, dueOn, isOverdue, planReturnTime } = item;
  const chosen = taskIn(list, item);
  const assetText = assetTextOf(item);
  const name = `${assetText} ${chosen?.plan.name ?? ""}`.trim();
  const mayReturn = kind === "loan" && may(KINDS[TransactionKind.return].access);
  const giveBack = (): unknown => navigate(newTransactionPath(TransactionKind.return, seenOf([asset])));
  return (
    <tr>
      <td>
        <div className={mayPlan ? "due-asset with-ticks" : "due-asset"}>
          {mayPlan && chosen && (
            <Checkbox
              aria-label={t("tick", { name })}
              checked={ticks.has(chosen)}
              onChange={({ target }) => ticks.set([chosen], target.checked)}
            />
          )}
          <Link to={assetPath(asset.id)}>{assetText}</Link>
        </div>
      </td>
      <TaskCell item={item} chosen={chosen} />
      <td>
        <DueDate
          dueOn={dueOn}
          today={list.today}
          isOverdue={isOverdue}
          text={planReturnTime ? formatMoment(planReturnTime) : dueOn}
        />
      </td>
      <td>
        {asset.StaffName !== "" && <PersonLink id={asset.affiliatedStaff} text={asset.StaffName} />}
        {asset.deptLabel !== "" && (
          <small className="due-note">
            <DepartmentLink id={asset.affiliatedDept} text={asset.deptLabel} />
          </small>
        )}
      </td>
      <td>{asset.depositSite !== "" && <PlaceLink id={asset.placeId} text={asset.depositSite} />}</td>
      <td className="one-line due-action">
        {mayPlan && chosen && <RowAction text={t("complete")} of={name} onClick={() => onComplete(chosen)} />}
        {mayReturn && <RowAction text={t("giveBack")} of={name} onClick={giveBack} />}
      </td>
    </tr>
  );
}

export function DueTable(props: DueTableProps): ReactElement {
  const { list, ticks } = props;
  const t = useDueText();
  const common = useCommonText();
  const { mayPlan } = usePlanRights();
  const tasks = tasksIn(list);
  const tickedCount = tasks.filter(ticks.has).length;
  return (
    <div className="panel due-panel">
      <ListTable striped className="plain-table">
        <thead>
          <tr>
            <th>
              <div className={mayPlan ? "due-asset with-ticks" : "due-asset"}>
                {mayPlan && tasks.length > 0 && (
                  <Checkbox
                    aria-label={t("tickPage")}
                    checked={tickedCount === tasks.length}
                    indeterminate={tickedCount > 0 && tickedCount < tasks.length}
                    onChange={() => ticks.set(tasks, tickedCount < tasks.length)}
                  />
                )}
                <span>{t("asset")}</span>
              </div>
            </th>
            {(["task", "dueOn", "holder", "location"] as const).map((key) => (
              <th key={key}>{t(key)}</th>
            ))}
            <th>{common("actions")}</th>
          </tr>
        </thead>
        <tbody>
          {list.items.map((item) => (
            <DueRow key={`${item.kind} ${item.task?.planId} ${item.asset.id}`} item={item} {...props} />
          ))}
        </tbody>
      </ListTable>
    </div>
  );
}
