import { Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { DAY } from "../../common/calendar.ts";
import { useDueText } from "./text.ts";

interface DueDateProps {
  dueOn: string;
  today: string;
  isOverdue: boolean;
  /** In place of the bare date. */
  text?: string;
}

export function DueDate({ dueOn, today, isOverdue, text = dueOn }: DueDateProps): ReactElement {
  const t = useDueText();
  const count = (Date.parse(today) - Date.parse(dueOn)) / DAY;
  return (
    <span className="due-date">
      <time dateTime={dueOn}>{text}</time>
      {isOverdue && (
        <Tag minimal intent="danger">
          {count > 0 ? t("daysOver", { count }) : t("overdue")}
        </Tag>
      )}
      {!isOverdue && count === 0 && (
        <Tag minimal intent="warning">
          {t("today")}
        </Tag>
      )}
    </span>
  );
}
