// Looking after a job that may have lost its page: bringing its record up to date, and feeding it again.
import { type UseQueryOptions, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { isFinished } from "../../../common/plugin/protocol.ts";
import { isCounting, type JobSummary, listJobs } from "../../../common/printing/api.ts";
import { call } from "../../core/api.ts";
import { refreshAll } from "../../core/queries.ts";
import { forgetJob, wasFedLately } from "../begun-jobs.ts";
import { catchUp } from "./record.ts";
import { feed, hasFailed, isFed, stopIfClosed } from "./runner.ts";

const LOOK_EVERY_MS = 2000;
/** For a job that only the user, or a plugin that starts, can move. */
const LOOK_SELDOM_MS = 15_000;

/**
 * - `fed`: a tab of this browser feeds it.
 * - `stalled`: the plugin has it, and it goes on only at the user's word.
 * - `leftOver`: it has ended, but the plugin still holds it.
 * - `pluginAway`, `notHere`: this computer cannot know how far it has come.
 */
export type Finding = "fed" | "stalled" | "leftOver" | "ended" | "pluginAway" | "notHere";

export interface Followed {
  readonly job: JobSummary;
  readonly finding: Finding;
}

/** Null if the job is gone, as after a restore. */
async function follow(id: number, mayGoOn: boolean): Promise<Followed | null> {
  const [seen] = (await call(listJobs, { id })).jobs;
  if (!seen) {
    forgetJob(id);
    return null;
  }
  stopIfClosed(seen);
  if (await isFed(id)) return { job: seen, finding: "fed" };

  const { job, atPlugin } = await catchUp(seen);
  if (!isCounting(job)) {
    // The plugin may still hold labels of a job that was ended without it, so it is asked until it has answered.
    if (atPlugin === "pluginAway") return { job, finding: "ended" };
    if (atPlugin !== "notHere" && !isFinished(atPlugin)) return { job, finding: "leftOver" };
    forgetJob(id);
    return { job, finding: "ended" };
  }
  if (typeof atPlugin === "string") return { job, finding: atPlugin };
  if (!mayGoOn || hasFailed(id)) return { job, finding: "stalled" };
  await feed(id);
  return { job, finding: "fed" };
}

/** On the job's own page it always goes on. On any other, only if it was being fed a short while ago. */
export function followQuery(id: number, onItsPage: boolean): UseQueryOptions<Followed | null> {
  return {
    queryKey: ["plugin", "follow", id, onItsPage],
    queryFn: () => follow(id, onItsPage || wasFedLately(id)),
    refetchInterval: () => (onItsPage || wasFedLately(id) ? LOOK_EVERY_MS : LOOK_SELDOM_MS),
    refetchIntervalInBackground: true,
    gcTime: 0,
  };
}

/** For a job's page. Undefined until the first look, and once the job's count is final. */
export function useFinding(job: JobSummary): Finding | undefined {
  const enabled = isCounting(job) && job.via !== "shared";
  const { data } = useQuery({ ...followQuery(job.id, true), enabled });
  // Another computer may have reported on it.
  const news = data && `${data.job.status} ${data.finding === "fed" ? "" : data.job.confirmed}`;
  useEffect(() => {
    if (news) refreshAll();
  }, [news]);
  return enabled ? data?.finding : undefined;
}
