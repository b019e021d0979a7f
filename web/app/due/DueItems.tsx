import { Button, NonIdealState } from "@blueprintjs/core";
import { TickCircle } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { isPlanKind } from "../../common/assets/due-outcome.ts";
import { PLANS_PATH } from "../../common/due/links.ts";
import { type DueFilter, listDue } from "../../common/due/list.ts";
import { LIMITS } from "../../common/limits.ts";
import { call } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { showError } from "../ui/feedback.tsx";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { SelectionBar } from "../ui/SelectionBar.tsx";
import { useTicks } from "../ui/ticks.ts";
import { type ChosenTask, CompleteDialog } from "./CompleteDialog.tsx";
import { DueTable, keyOf, tasksIn } from "./DueTable.tsx";
import { useDueText } from "./text.ts";

const hasOnlyTasks = ({ kind, planId }: DueFilter): boolean =>
  planId !== undefined || kind === "recurring" || isPlanKind(kind ?? "");

interface DueItemsProps {
  filter: DueFilter;
  page?: number;
  onPage: (page: number) => void;
}

/** The list, with all that can be done in it. */
export function DueItems({ filter, page, onPage }: DueItemsProps): ReactElement {
  const t = useDueText();
  const query = useCall(listDue, { ...filter, ...usePaging(page) }, { keep: true });
  // Ticks end with the filter that they were made under, so that none can hide behind a search.
  const ticks = useTicks(keyOf, JSON.stringify(filter));
  const [completing, setCompleting] = useState<readonly ChosenTask[]>();

  async function tickAll(): Promise<void> {
    ticks.set(tasksIn(await call(listDue, { ...filter, length: LIMITS.tasksAtOnce })), true);
  }

  const total = query.data?.total ?? 0;
  const offersAll = hasOnlyTasks(filter) && total > ticks.rows.length && total <= LIMITS.tasksAtOnce;
  const all = offersAll && (
    <Button
      variant="minimal"
      intent="primary"
      text={t("tickAll", { total: formatCount(total) })}
      onClick={() => tickAll().catch(showError)}
    />
  );
  const nothing = (
    <NonIdealState
      className="due-nothing"
      icon={<TickCircle size={48} />}
      title={t("nothingDue")}
      description={t("nothingDueHint")}
      action={<LinkButton to={PLANS_PATH} text={t("plans")} />}
    />
  );
  return (
    <>
      <Loaded query={query}>
        {(list) =>
          list.total === 0 ? (
            nothing
          ) : (
            <>
              <DueTable list={list} ticks={ticks} onComplete={(task) => setCompleting([task])} />
              <Pager page={page} total={list.total} onPage={onPage}>
                {list.overdueCount > 0 && (
                  <span className="due-urgent">{t("overdueCount", { total: formatCount(list.overdueCount) })}</span>
                )}
              </Pager>
            </>
          )
        }
      </Loaded>
      <SelectionBar count={ticks.rows.length} more={all} onClear={ticks.clear}>
        <Button intent="primary" text={t("complete")} onClick={() => setCompleting(ticks.rows)} />
      </SelectionBar>
      {completing && (
        <CompleteDialog
          chosen={completing}
          onSaved={() => ticks.set(completing, false)}
          onClose={() => setCompleting(undefined)}
        />
      )}
    </>
  );
}
