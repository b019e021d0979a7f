import { Button } from "@blueprintjs/core";
import { ChevronLeft, ChevronRight } from "@blueprintjs/icons";
import type { ReactElement, ReactNode } from "react";
import { monthAfter, monthOf } from "../../common/books/months.ts";
import { addDays, lastDayOf } from "../../common/calendar.ts";
import { type DueCalendar, type DueFilter, dueCalendar } from "../../common/due/list.ts";
import { today } from "../core/clock.ts";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { LOCALES, useLanguage } from "../core/text.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { useDueText } from "./text.ts";

const A_MONDAY = "2024-01-01";
const WEEK = Array.from({ length: 7 }, (_, index) => addDays(A_MONDAY, index));

function useDateText(options: Intl.DateTimeFormatOptions): (day: string) => string {
  const format = new Intl.DateTimeFormat(LOCALES[useLanguage()], { ...options, timeZone: "UTC" });
  return (day) => format.format(Date.parse(day));
}

function daysOf(month: string): string[] {
  return Array.from({ length: Number(lastDayOf(month).slice(8)) }, (_, index) => addDays(`${month}-01`, index));
}

interface DayProps {
  day: string;
  calendar: DueCalendar;
  isChosen: boolean;
  onChoose: () => void;
}

function Day({ day, calendar, isChosen, onChoose }: DayProps): ReactElement {
  const t = useDueText();
  const counts = calendar.counts.filter(({ date }) => date === day);
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const isOverdue = (kind: string): boolean => day < calendar.today && kind !== "warranty" && kind !== "expiry";
  const weekday = (new Date(day).getUTCDay() + 6) % 7;
  return (
    <button
      type="button"
      className="due-day"
      style={{ gridColumn: weekday + 1 }}
      aria-label={t("dayCount", { day, total: formatCount(total) })}
      aria-pressed={isChosen}
      aria-current={day === calendar.today ? "date" : undefined}
      onClick={onChoose}
    >
      <span className="due-day-number">{Number(day.slice(8))}</span>
      {counts.map(({ kind, count }) => (
        <span key={kind} className={isOverdue(kind) ? "due-kind due-urgent" : "due-kind"}>
          <span>{t(kind)}</span>
          <strong>{formatCount(count)}</strong>
        </span>
      ))}
      {total > 0 && (
        <strong className={counts.some(({ kind }) => isOverdue(kind)) ? "due-sum due-urgent" : "due-sum"}>
          {total < 10_000 ? total : `${Math.floor(total / 1000)}k`}
        </strong>
      )}
    </button>
  );
}

interface MonthGridProps {
  filter: DueFilter;
  month: string;
  /** The chosen one. */
  day?: string;
  onChange: (month: string, day?: string) => void;
  /** At the right of the month's name. */
  children?: ReactNode;
}

export function MonthGrid({ filter, month, day, onChange, children }: MonthGridProps): ReactElement {
  const t = useDueText();
  const monthText = useDateText({ year: "numeric", month: "long" });
  const weekdayText = useDateText({ weekday: "short" });
  const query = useCall(dueCalendar, { ...filter, month }, { keep: true });
  const step = (name: "previousMonth" | "nextMonth", icon: ReactElement, count: number): ReactElement => (
    <Button variant="minimal" icon={icon} aria-label={t(name)} onClick={() => onChange(monthAfter(month, count))} />
  );
  return (
    <section className="panel stack due-calendar" aria-label={t("calendar")}>
      <div className="row">
        {step("previousMonth", <ChevronLeft />, -1)}
        <h2 className="section-title">{monthText(`${month}-01`)}</h2>
        {step("nextMonth", <ChevronRight />, 1)}
        {month !== monthOf(today()) && (
          <Button size="small" text={t("thisMonth")} onClick={() => onChange(monthOf(today()))} />
        )}
        <span className="grow" />
        {children}
      </div>
      <Loaded query={query}>
        {(calendar) => (
          <div className="due-month">
            {WEEK.map((each) => (
              <span key={each} className="muted due-weekday">
                {weekdayText(each)}
              </span>
            ))}
            {daysOf(month).map((each) => (
              <Day
                key={each}
                day={each}
                calendar={calendar}
                isChosen={each === day}
                onChoose={() => onChange(month, each === day ? undefined : each)}
              />
            ))}
          </div>
        )}
      </Loaded>
    </section>
  );
}
