import { ChevronRight } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { addDays } from "../../common/calendar.ts";
import { type NeedsToday, needsToday, TASKS, type TaskName } from "../../common/dashboard/today.ts";
import { DUE_PATH, duePath } from "../../common/due/links.ts";
import { type DueList, listDue } from "../../common/due/list.ts";
import { DAYS_AHEAD } from "../../common/due/model.ts";
import { personPath } from "../../common/organization/links.ts";
import { FAULTS_PATH } from "../../common/transactions/faults.ts";
import { RECEIPTS_PATH } from "../../common/transactions/receipts.ts";
import { listPath } from "../assets/paths.ts";
import { monthEndPath } from "../books/paths.ts";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { useSession } from "../core/session.ts";
import { QUEUE_PATH } from "../printing/link.ts";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Panel } from "../ui/Panel.tsx";
import { useText } from "./text.ts";

interface Need {
  words: string;
  to: string;
  count?: number;
  isUrgent?: boolean;
}

/** Where these lead in a company that uses the to-do list. */
const DUE_PATHS: Partial<Record<TaskName, string>> = {
  warrantyEnding: duePath({ kind: "warranty" }),
  expiring: duePath({ kind: "expiry" }),
};

interface NeedsProps {
  needs: NeedsToday;
  overdueCount: number;
  /** The recurring tasks, if the company uses the to-do list. */
  recurring?: DueList;
}

function Needs({ needs, overdueCount, recurring }: NeedsProps): ReactElement {
  const t = useText();
  const { today, tasks, leavers, disputes, faults, monthToClose } = needs;
  const all: Need[] = [];
  if (overdueCount > 0) {
    const to = recurring ? duePath({ kind: "loan", overdue: true }) : "/asset/business?overdue=true";
    all.push({ words: t("overdue"), to, count: overdueCount, isUrgent: true });
  }
  if (recurring && recurring.overdueCount > 0) {
    const to = duePath({ kind: "recurring", overdue: true });
    all.push({ words: t("tasksOverdue"), to, count: recurring.overdueCount, isUrgent: true });
  }
  if (recurring && recurring.total > recurring.overdueCount) {
    const words = t("tasksDue", { day: addDays(today, DAYS_AHEAD) });
    all.push({ words, to: duePath({ kind: "recurring" }), count: recurring.total });
  }
  for (const { id, name, count } of leavers) {
    all.push({ words: t("leaver", { name }), to: personPath(id), count, isUrgent: true });
  }
  if (disputes > 0)
    all.push({ words: t("disputes"), to: `${RECEIPTS_PATH}?state=disputed`, count: disputes, isUrgent: true });
  if (faults > 0) all.push({ words: t("faults"), to: FAULTS_PATH, count: faults });
  if (monthToClose) all.push({ words: t("closeMonth", { month: monthToClose }), to: monthEndPath(monthToClose) });
  for (const { name, count } of tasks) {
    const inList = name === "labelQueued" ? QUEUE_PATH : listPath(TASKS[name].filter(today));
    const to = (recurring && DUE_PATHS[name]) ?? inList;
    all.push({ words: t(name, { days: DAYS_AHEAD }), to, count, isUrgent: name === "missing" });
  }
  if (all.length === 0) return <p className="muted">{t("nothingToday")}</p>;
  return (
    <ul className="home-list">
      {all.map(({ words, to, count, isUrgent }) => (
        <li key={to}>
          <Link className="need" to={to}>
            <span className="grow">{words}</span>
            {count !== undefined && <strong className={isUrgent ? "urgent" : undefined}>{formatCount(count)}</strong>}
            <ChevronRight />
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function Today({ overdueCount }: { overdueCount: number }): ReactElement {
  const t = useText();
  const query = useCall(needsToday, {});
  const { dueTasks } = useSession().settings;
  const dueQuery = useCall(listDue, { kind: "recurring", length: 0 }, { enabled: dueTasks === true });
  const needsWith = (recurring?: DueList): ReactElement => (
    <Loaded query={query}>
      {(needs) => <Needs needs={needs} overdueCount={overdueCount} recurring={recurring} />}
    </Loaded>
  );
  return (
    <Panel title={t("today")}>
      {dueTasks ? <Loaded query={dueQuery}>{needsWith}</Loaded> : needsWith()}
      {dueTasks && <LinkButton className="home-more" to={DUE_PATH} text={t("openDue")} />}
    </Panel>
  );
}
