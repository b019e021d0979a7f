import { companyClock, today } from "../core/clock.ts";
import "@blueprintjs/datetime/lib/css/blueprint-datetime.css";
import { DatePicker } from "@blueprintjs/datetime";
import enUS from "date-fns/esm/locale/en-US";
import zhCN from "date-fns/esm/locale/zh-CN";
import { type ReactElement, useRef } from "react";
import { dateText } from "../../common/calendar.ts";
import { defineText, useLanguage } from "../core/text.ts";

const useText = defineText("calendar", {
  today: { zh: "今天", en: "Today" },
  clear: { zh: "清除", en: "Clear" },
  previous: { zh: "上个月", en: "Previous month" },
  next: { zh: "下个月", en: "Next month" },
  month: { zh: "月份", en: "Month" },
  year: { zh: "年份", en: "Year" },
});

const FIRST = new Date(1950, 0, 1);
const LAST = new Date(2100, 11, 31);

// The picker knows a day only as a Date in the browser's own zone.
const toPicker = (day: string): Date => new Date(`${day}T12:00`);
const fromPicker = (date: Date): string => dateText(date.getFullYear(), date.getMonth() + 1, date.getDate());

/** Apart from DateField, so that it loads only when it is opened. */
export default function Calendar({ value, onPick }: { value?: string; onPick: (date: string) => void }): ReactElement {
  const t = useText();
  const typed = useRef(value ? toPicker(value) : undefined).current;
  const initial = typed && typed >= FIRST && typed <= LAST ? typed : undefined;
  return (
    <DatePicker
      locale={useLanguage() === "zh" ? zhCN : enUS}
      defaultValue={initial}
      initialMonth={initial ?? toPicker(today())}
      minDate={FIRST}
      maxDate={LAST}
      timezone={companyClock().timeZone}
      highlightCurrentDay
      showActionsBar
      canClearSelection
      todayButtonText={t("today")}
      clearButtonText={t("clear")}
      dayPickerProps={{
        today: toPicker(today()),
        showOutsideDays: false,
        labels: {
          labelPrevious: () => t("previous"),
          labelNext: () => t("next"),
          labelMonthDropdown: () => t("month"),
          labelYearDropdown: () => t("year"),
        },
      }}
      // Turning to another month is a change too, but not the user's choice.
      onChange={(date, isChoice) => isChoice && onPick(date ? fromPicker(date) : "")}
    />
  );
}
