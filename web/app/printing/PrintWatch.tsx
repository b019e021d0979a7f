// This file is part of every page, and must import nothing heavy.
import { lazy, type ReactNode, Suspense } from "react";
import { Permission } from "../../common/api/permissions.ts";
import { useMay } from "../core/session.ts";
import { useBegunJobIds } from "./begun-jobs.ts";
import { useIsStationTab } from "./sharing/station-tab.ts";

// If its code cannot be fetched, as on a phone that is offline, the screen must still show.
const NOTHING = { default: (): ReactNode => null };
const JobWatch = lazy(() => import("./jobs/JobWatch.tsx").catch(() => NOTHING));
const StationWatch = lazy(() => import("./sharing/StationWatch.tsx").catch(() => NOTHING));

/** Follows the print jobs that this browser has begun, and serves this tab's shared printers, whatever screen is open. */
export function PrintWatch(): ReactNode {
  const ids = useBegunJobIds();
  const mayPrint = useMay()([Permission.printLabels]);
  const isStation = useIsStationTab();
  if (!mayPrint) return null;
  return (
    <Suspense>
      {ids.length > 0 && <JobWatch ids={ids} />}
      {isStation && <StationWatch />}
    </Suspense>
  );
}
