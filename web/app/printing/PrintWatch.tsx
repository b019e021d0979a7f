// This file is part of every page, and must import nothing heavy.
import { lazy, type ReactNode, Suspense } from "react";
import { Permission } from "../../common/api/permissions.ts";
import { useMay } from "../core/session.ts";
import { useBegunJobIds } from "./begun-jobs.ts";

// If its code cannot be fetched, as on a phone that is offline, the screen must still show.
const JobWatch = lazy(() => import("./jobs/JobWatch.tsx").catch(() => ({ default: (): ReactNode => null })));

/** Follows the print jobs that this browser has begun, whatever screen is open. */
export function PrintWatch(): ReactNode {
  const ids = useBegunJobIds();
  const mayPrint = useMay()([Permission.printLabels]);
  if (ids.length === 0 || !mayPrint) return null;
  return (
    <Suspense>
      <JobWatch ids={ids} />
    </Suspense>
  );
}
