// The jobs that this browser has fed and not seen to their end. While there are none, no page looks for a plugin.
// This file must import nothing heavy.
import { useMemo } from "react";
import { z } from "zod";
import { DAY, MINUTE } from "../../common/calendar.ts";
import { session, useSession } from "../core/session.ts";
import { stored, useStored } from "../core/stored.ts";

/** After a longer break the roll may have been changed, so the job waits until the user opens it. */
const GOES_ON_WITHIN = 10 * MINUTE;
/** As long as the plugin remembers a job. */
const KEPT_FOR = 90 * DAY;

const begunJob = z.object({ id: z.number(), userId: z.number(), fedAt: z.number() });
const begun = stored("begunJobs", z.object({ version: z.literal(1), jobs: z.array(begunJob) }), {
  version: 1,
  jobs: [],
});

function allBut(id: number): z.output<typeof begunJob>[] {
  return begun.get().jobs.filter((job) => job.id !== id && Date.now() - job.fedAt < KEPT_FOR);
}

export function noteFeeding(id: number, userId = session.get()?.LoginID): void {
  if (userId !== undefined) begun.set({ version: 1, jobs: [...allBut(id), { id, userId, fedAt: Date.now() }] });
}

export function forgetJob(id: number): void {
  if (begun.get().jobs.some((job) => job.id === id)) begun.set({ version: 1, jobs: allBut(id) });
}

export function wasFedLately(id: number): boolean {
  return begun.get().jobs.some((job) => job.id === id && Date.now() - job.fedAt < GOES_ON_WITHIN);
}

/** The user's own, oldest first. */
export function useBegunJobIds(): number[] {
  const { jobs } = useStored(begun);
  const { LoginID } = useSession();
  return useMemo(() => {
    const own = jobs.filter(({ userId, fedAt }) => userId === LoginID && Date.now() - fedAt < KEPT_FOR);
    return own.map(({ id }) => id).sort((a, b) => a - b);
  }, [jobs, LoginID]);
}
