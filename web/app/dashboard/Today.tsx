import { ChevronRight } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { DAYS_AHEAD, type NeedsToday, needsToday, TASKS } from "../../common/dashboard/today.ts";
import { personPath } from "../../common/organization/links.ts";
import { FAULTS_PATH } from "../../common/transactions/faults.ts";
import { RECEIPTS_PATH } from "../../common/transactions/receipts.ts";
import { listPath } from "../assets/paths.ts";
import { monthEndPath } from "../books/paths.ts";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { QUEUE_PATH } from "../printing/link.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Panel } from "../ui/Panel.tsx";
import { useText } from "./text.ts";

interface Need {
  words: string;
  to: string;
  count?: number;
  isUrgent?: boolean;
}

function Needs({ needs, overdueCount }: { needs: NeedsToday; overdueCount: number }): ReactElement {
  const t = useText();
  const { today, tasks, leavers, disputes, faults, monthToClose } = needs;
  const all: Need[] = [];
  if (overdueCount > 0) {
    all.push({ words: t("overdue"), to: "/asset/business?overdue=true", count: overdueCount, isUrgent: true });
  }
  for (const { id, name, count } of leavers) {
    all.push({ words: t("leaver", { name }), to: personPath(id), count, isUrgent: true });
  }
  if (disputes > 0)
    all.push({ words: t("disputes"), to: `${RECEIPTS_PATH}?state=disputed`, count: disputes, isUrgent: true });
  if (faults > 0) all.push({ words: t("faults"), to: FAULTS_PATH, count: faults });
  if (monthToClose) all.push({ words: t("closeMonth", { month: monthToClose }), to: monthEndPath(monthToClose) });
  for (const { name, count } of tasks) {
    const to = name === "labelQueued" ? QUEUE_PATH : listPath(TASKS[name].filter(today));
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
  return (
    <Panel title={t("today")}>
      <Loaded query={query}>{(needs) => <Needs needs={needs} overdueCount={overdueCount} />}</Loaded>
    </Panel>
  );
}
