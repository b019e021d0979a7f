import { Clock } from "../../web/common/clock.ts";
import { machineTimeZone } from "../../web/common/machine-time-zone.ts";

/** A moment's day for a test's company, which starts in this machine's time zone. */
export const dayOf = (moment) => Clock.of(machineTimeZone()).dayOf(moment);
