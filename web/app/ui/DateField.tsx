import { Button, InputGroup, Menu, MenuItem, PopoverNext } from "@blueprintjs/core";
import { Calendar as CalendarIcon, CaretDown } from "@blueprintjs/icons";
import { lazy, type ReactElement, Suspense, useEffect, useRef, useState } from "react";
import { addDays, addMonths, dateText, daysInMonth } from "../../common/calendar.ts";
import { today } from "../core/clock.ts";
import { defineText, useLanguage } from "../core/text.ts";
import { Loading } from "./Loaded.tsx";

const Calendar = lazy(() => import("./Calendar.tsx"));

const useText = defineText("dates", {
  placeholder: { zh: "年 - 月 - 日", en: "yyyy-mm-dd" },
  calendar: { zh: "打开日历", en: "Open the calendar" },
  unreadable: {
    zh: "请按“年-月-日”输入日期，如 2025-03-18",
    en: "Type the date as year-month-day, such as 2025-03-18",
  },
  from: { zh: "{{label}}（起）", en: "{{label}}, from" },
  to: { zh: "{{label}}（止）", en: "{{label}}, to" },
  presets: { zh: "常用范围", en: "Presets" },
  week: { zh: "最近一周", en: "Last week" },
  month: { zh: "最近一个月", en: "Last month" },
  quarter: { zh: "最近三个月", en: "Last three months" },
  any: { zh: "不限", en: "Any time" },
});

/** Year, month and day with anything between them, or eight digits. */
function readDate(typed: string): string | undefined {
  const plain = typed.normalize("NFKC").trim();
  const parts = /^(\d{4})\D+(\d{1,2})\D+(\d{1,2})\D*$/.exec(plain) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(plain);
  const [year = 0, month = 0, day = 0] = parts?.slice(1).map(Number) ?? [];
  const exists = year >= 1900 && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
  return exists ? dateText(year, month, day) : undefined;
}

interface DateFieldProps {
  /** `yyyy-MM-dd`, or blank. */
  value: string | null | undefined;
  onChange: (value: string) => void;
  id?: string;
  "aria-label"?: string;
  "aria-invalid"?: boolean;
  placeholder?: string;
  disabled?: boolean;
}

/** A calendar date, typed or picked. Text that is no date stays in view, marked, and keeps its form from being sent. */
export function DateField({ value, onChange, placeholder, ...rest }: DateFieldProps): ReactElement {
  const t = useText();
  const language = useLanguage();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<{ text: string; over: string }>();
  const [isOpen, setOpen] = useState(false);
  const current = value ?? "";
  // A value set from outside wins over what was being typed.
  const draft = typed?.over === current ? typed.text : undefined;
  const problem = draft?.trim() && !readDate(draft) ? t("unreadable") : "";
  useEffect(() => input.current?.setCustomValidity(problem), [problem]);

  function type(text: string): void {
    const date = text.trim() === "" ? "" : readDate(text);
    setTyped({ text, over: date ?? current });
    if (date !== undefined && date !== current) onChange(date);
  }
  function pick(date: string): void {
    setTyped(undefined);
    setOpen(false);
    onChange(date);
    input.current?.focus();
  }
  const calendar = (
    <Suspense fallback={<Loading />}>
      <Calendar value={readDate(current)} onPick={pick} />
    </Suspense>
  );
  return (
    <InputGroup
      {...rest}
      className="date-field"
      inputRef={input}
      autoComplete="off"
      placeholder={placeholder ?? t("placeholder")}
      value={draft ?? (language === "zh" ? current.replace(/^(\d+)-(\d+)-(\d+)$/, "$1 年 $2 月 $3 日") : current)}
      intent={problem ? "danger" : "none"}
      aria-invalid={problem !== "" || rest["aria-invalid"]}
      title={problem}
      onValueChange={type}
      onBlur={() => problem || setTyped(undefined)}
      rightElement={
        <PopoverNext isOpen={isOpen} onInteraction={setOpen} placement="bottom-end" content={calendar}>
          <Button variant="minimal" icon={<CalendarIcon />} aria-label={t("calendar")} disabled={rest.disabled} />
        </PopoverNext>
      }
    />
  );
}

interface DateRangeProps {
  /** Names the two fields to a screen reader. */
  label: string;
  from: string | undefined;
  to: string | undefined;
  onChange: (from: string, to: string) => void;
  /** Offers the last week, month and three months. */
  presets?: boolean;
}

export function DateRange({ label, from = "", to = "", onChange, presets }: DateRangeProps): ReactElement {
  const t = useText();
  const menu = (
    <Menu>
      <MenuItem text={t("week")} onClick={() => onChange(addDays(today(), -7), today())} />
      <MenuItem text={t("month")} onClick={() => onChange(addMonths(today(), -1), today())} />
      <MenuItem text={t("quarter")} onClick={() => onChange(addMonths(today(), -3), today())} />
      <MenuItem text={t("any")} onClick={() => onChange("", "")} />
    </Menu>
  );
  return (
    <div className="date-range">
      <DateField aria-label={t("from", { label })} value={from} onChange={(date) => onChange(date, to)} />
      <span className="muted">–</span>
      <DateField aria-label={t("to", { label })} value={to} onChange={(date) => onChange(from, date)} />
      {presets && (
        <PopoverNext content={menu} placement="bottom-end">
          <Button className="icon-on-phone" aria-label={t("presets")} text={t("presets")} endIcon={<CaretDown />} />
        </PopoverNext>
      )}
    </div>
  );
}
