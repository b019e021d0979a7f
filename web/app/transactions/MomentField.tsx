import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { companyClock, isInOtherZone, today, wallTimeNow } from "../core/clock.ts";
import { DateField } from "../ui/DateField.tsx";
import { useText } from "./text.ts";

export interface Moment {
  readonly date: string;
  readonly time: string;
}

export const NO_MOMENT: Moment = { date: "", time: "" };

/** In the company's time zone. A time alone is today's, and a date alone is at `usualTime`, or else at this time of day. */
export function wireMoment({ date, time }: Moment, usualTime = wallTimeNow().slice(11, 16)): string | undefined {
  if (!date && !time) return undefined;
  return new Date(companyClock().momentAt(date || today(), time || usualTime)).toISOString();
}

interface MomentFieldProps {
  id?: string;
  label: string;
  placeholder?: string;
  value: Moment;
  onChange: (value: Moment) => void;
}

export function MomentField({ label, value, onChange, ...date }: MomentFieldProps): ReactElement {
  const t = useText();
  return (
    <div className="moment-field">
      <DateField {...date} value={value.date} onChange={(day) => onChange({ ...value, date: day })} />
      <InputGroup
        type="time"
        aria-label={t("clock", { label })}
        value={value.time}
        onValueChange={(time) => onChange({ ...value, time })}
      />
      {isInOtherZone() && <small className="muted">{t("companyTime", { zone: companyClock().timeZone })}</small>}
    </div>
  );
}
