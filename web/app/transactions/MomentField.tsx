import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { dayOf } from "../../common/calendar.ts";
import { DateField } from "../ui/DateField.tsx";
import { useText } from "./text.ts";

export interface Moment {
  readonly date: string;
  readonly time: string;
}

export const NO_MOMENT: Moment = { date: "", time: "" };

/** In the user's time zone. A time alone is today's, and a date alone is at `usualTime`. */
export function wireMoment({ date, time }: Moment, usualTime: string): string | undefined {
  return date || time ? new Date(`${date || dayOf(Date.now())}T${time || usualTime}`).toISOString() : undefined;
}

interface MomentFieldProps {
  id?: string;
  label: string;
  placeholder?: string;
  value: Moment;
  onChange: (value: Moment) => void;
}

export function MomentField({ label, value, onChange, ...date }: MomentFieldProps): ReactElement {
  return (
    <div className="moment-field">
      <DateField {...date} value={value.date} onChange={(day) => onChange({ ...value, date: day })} />
      <InputGroup
        type="time"
        aria-label={useText()("clock", { label })}
        value={value.time}
        onValueChange={(time) => onChange({ ...value, time })}
      />
    </div>
  );
}
