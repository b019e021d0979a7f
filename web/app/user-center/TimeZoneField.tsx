import { Button, HTMLSelect } from "@blueprintjs/core";
import { type ReactElement, useMemo } from "react";
import { Clock, isTimeZone } from "../../common/clock.ts";
import { SETTING_LABELS } from "../../common/company/settings.ts";
import { machineTimeZone } from "../../common/machine-time-zone.ts";
import { formatMoment } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { Field } from "../ui/Field.tsx";
import { useUserText } from "./text.ts";

interface TimeZoneFieldProps {
  value: string;
  onChange: (timeZone: string) => void;
}

export function TimeZoneField({ value, onChange }: TimeZoneFieldProps): ReactElement {
  const t = useUserText();
  const language = useLanguage();
  const browserZone = machineTimeZone();
  // The browser lists one name for each zone, and the stored one may be another.
  const zones = useMemo(() => [...new Set([value, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort(), [value]);
  const timeThere = isTimeZone(value) ? formatMoment(Date.now(), Clock.of(value)) : "—";
  const help = (
    <>
      {t("timeZoneHelp", { time: timeThere })}{" "}
      {value !== browserZone && (
        <Button
          variant="minimal"
          size="small"
          intent="primary"
          text={t("useBrowserZone", { zone: browserZone })}
          onClick={() => onChange(browserZone)}
        />
      )}
    </>
  );
  return (
    <Field label={SETTING_LABELS.timeZone[language]} help={help}>
      <HTMLSelect fill options={zones} value={value} onChange={({ target }) => onChange(target.value)} />
    </Field>
  );
}
