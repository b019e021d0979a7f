import { Print } from "@blueprintjs/icons";
import { useQueries } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useLocation } from "react-router-dom";
import { formatCount } from "../../core/format.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { jobPath } from "../link.ts";
import { type Followed, followQuery } from "./follow.ts";
import { progressOf } from "./pace.ts";
import { useRecordText } from "./record-text.ts";
import { type RunView, useRuns } from "./runner.ts";

const GOES_BY_ITSELF: readonly string[] = ["printing", "waiting", "done", "cancelled"];

function needsUser({ finding }: Followed, run: RunView | undefined): boolean {
  if (finding !== "fed") return true;
  if (run?.failure || run?.pluginAway) return true;
  return run?.state !== undefined && !GOES_BY_ITSELF.includes(run.state.status);
}

/** Follows these jobs, and links to the first that needs the user, or else to the first that prints. */
export default function JobWatch({ ids }: { ids: readonly number[] }): ReactNode {
  const t = useRecordText();
  const { pathname, search } = useLocation();
  const runs = useRuns();
  // A job's own page follows it.
  const shownId = pathname === "/print/job" ? Number(new URLSearchParams(search).get("id")) : undefined;
  const queries = ids.filter((id) => id !== shownId).map((id) => followQuery(id, false));
  const open = useQueries({ queries }).flatMap(({ data }) => (data && data.finding !== "ended" ? [data] : []));
  const waiting = open.find((each) => needsUser(each, runs.get(each.job.id)));
  const first = waiting ?? open[0];
  if (!first) return null;

  const { job, finding } = first;
  const state = runs.get(job.id)?.state;
  const counts = { done: formatCount(state ? progressOf(state) : job.confirmed), total: formatCount(job.total) };
  return (
    <LinkButton
      className="print-watch"
      size="small"
      intent={waiting ? "warning" : "none"}
      icon={<Print />}
      to={finding === "leftOver" && job.via === "plugin" ? "/print/printers" : jobPath(job.id)}
      text={waiting ? t("needsYou") : t("printingChip", counts)}
    />
  );
}
