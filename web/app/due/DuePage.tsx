import "./due.css";
import { Button, HTMLSelect, SegmentedControl, Tag } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { z } from "zod";
import { numeric, optional } from "../../common/api/fields.ts";
import { monthOf } from "../../common/books/months.ts";
import { addDays, lastDayOf } from "../../common/calendar.ts";
import { PLANS_PATH } from "../../common/due/links.ts";
import { type DueFilter, dueFilter, dueMonth, listDue } from "../../common/due/list.ts";
import { DAYS_AHEAD, DUE_KINDS, dueDate } from "../../common/due/model.ts";
import { today } from "../core/clock.ts";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { DepartmentPicker } from "../ui/DepartmentPicker.tsx";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Page } from "../ui/Page.tsx";
import { SearchField } from "../ui/SearchField.tsx";
import { DueItems } from "./DueItems.tsx";
import { MonthGrid } from "./MonthGrid.tsx";
import { useDueText } from "./text.ts";

const PERIODS = [7, DAYS_AHEAD, 90, 365, 3650];

const address = dueFilter
  .pick({ kind: true, planId: true, overdue: true, keyword: true, affiliatedDept: true })
  .extend({
    days: optional(numeric(z.literal(PERIODS))),
    /** With it, the page shows the calendar. */
    month: optional(dueMonth),
    day: optional(dueDate),
    ...pageField,
  });
type Address = Partial<z.output<typeof address>>;

interface FiltersProps {
  filters: Address;
  change: (patch: Address) => void;
}

function Filters({ filters, change }: FiltersProps): ReactElement {
  const t = useDueText();
  const { kind = "", planId, overdue, keyword, affiliatedDept, days = DAYS_AHEAD, month } = filters;
  const kinds = (["recurring", ...DUE_KINDS] as const).map((value) => ({ value, label: t(value) }));
  const periods = PERIODS.map((value) => ({ value, label: periodText(value) }));

  function periodText(count: number): string {
    return count < 365 ? t("within", { days: count }) : t("withinYears", { count: count / 365 });
  }
  function choosePeriod(value: string): void {
    change(value === "overdue" ? { overdue: true, days: undefined } : { overdue: undefined, days: Number(value) });
  }
  return (
    <div className="row due-filters">
      <SearchField label={t("searchAssets")} value={keyword} onChange={(typed) => change({ keyword: typed })} />
      <div className="due-department">
        <DepartmentPicker
          aria-label={t("department")}
          placeholder={t("allDepartments")}
          value={affiliatedDept}
          onChange={(id) => change({ affiliatedDept: id ?? undefined })}
        />
      </div>
      <HTMLSelect
        aria-label={t("kind")}
        value={kind}
        options={[{ value: "", label: t("allKinds") }, ...kinds]}
        onChange={({ target }) => change({ kind: target.value as Address["kind"] })}
      />
      {month === undefined && (
        <HTMLSelect
          aria-label={t("when")}
          value={overdue ? "overdue" : days}
          options={[{ value: "overdue", label: t("onlyOverdue") }, ...periods]}
          onChange={({ target }) => choosePeriod(target.value)}
        />
      )}
      {planId !== undefined && (
        <Tag minimal size="large" intent="primary" onRemove={() => change({ planId: undefined })}>
          {t("onePlan")}
        </Tag>
      )}
    </div>
  );
}

/** A month shows only its own days, so what is overdue from earlier ones must be pointed out. */
function OverdueButton({ filter, onClick }: { filter: DueFilter; onClick: () => void }): ReactNode {
  const t = useDueText();
  const total = useCall(listDue, { ...filter, overdue: true, length: 0 }).data?.total;
  if (!total) return null;
  const text = t("earlierOverdue", { total: formatCount(total) });
  return <Button variant="minimal" intent="danger" text={text} onClick={onClick} />;
}

function periodOf({ month, day, overdue, days = DAYS_AHEAD }: Address): DueFilter {
  if (month === undefined) return { overdue, to: addDays(today(), days) };
  return day ? { from: day, to: day } : { from: `${month}-01`, to: lastDayOf(month) };
}

export default function DuePage(): ReactElement {
  const t = useDueText();
  const [filters, change] = useAddressFilters(address.shape);
  const { kind, planId, keyword, affiliatedDept, month, day, page } = filters;
  const filter = { kind, planId, keyword, affiliatedDept };
  const actions = (
    <>
      <SegmentedControl
        size="small"
        value={month === undefined ? "list" : "calendar"}
        options={(["list", "calendar"] as const).map((value) => ({ value, label: t(value) }))}
        onValueChange={(view) => change({ month: view === "list" ? undefined : monthOf(today()), day: undefined })}
      />
      <LinkButton to={PLANS_PATH} text={t("plans")} />
    </>
  );
  return (
    <Page title={t("title")} actions={actions}>
      <Filters filters={filters} change={change} />
      {month !== undefined && (
        <MonthGrid
          filter={filter}
          month={month}
          day={day}
          onChange={(next, chosen) => change({ month: next, day: chosen })}
        >
          <OverdueButton filter={filter} onClick={() => change({ month: undefined, day: undefined, overdue: true })} />
        </MonthGrid>
      )}
      <DueItems filter={{ ...filter, ...periodOf(filters) }} page={page} onPage={(next) => change({ page: next })} />
    </Page>
  );
}
