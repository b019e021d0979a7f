import { Button, Tag } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useMemo } from "react";
import type { FrozenJob, JobPlan } from "../../../common/printing/api.ts";
import { portionsOf } from "../../../common/printing/plan.ts";
import { formatCount } from "../../core/format.ts";
import { Preview } from "../preview/Preview.tsx";
import type { Opened } from "../preview/use-labels.ts";
import type { Doubt } from "./LastGood.tsx";
import { useRecordText } from "./record-text.ts";
import { useJobText } from "./text.ts";

/** The labels of one row: their numbers in the job, counted from 1. */
interface Numbered {
  readonly row: number;
  readonly first: number;
  readonly last: number;
}

function numberedRows(plan: JobPlan, total: number): Numbered[] {
  let last = 0;
  return Array.from(portionsOf(plan.runs, plan.firstLabel, plan.firstLabel + total), ({ row, count }) => {
    last += count;
    return { row, first: last - count + 1, last };
  });
}

interface JobPreviewProps {
  job: FrozenJob;
  labels: Opened;
  confirmed: number;
  /** This computer cannot know whether the labels after the confirmed ones were printed. */
  isRestUnknown: boolean;
  doubt: Doubt | undefined;
  onPickLast: (number: number) => void;
}

/** A job's labels, each with its number and whether it is printed. */
export function JobPreview({
  job,
  labels,
  confirmed,
  isRestUnknown,
  doubt,
  onPickLast,
}: JobPreviewProps): ReactElement {
  const t = useJobText();
  const recordText = useRecordText();
  const numbered = useMemo(() => numberedRows(job.plan, job.total), [job.plan, job.total]);
  const rows = useMemo(() => numbered.map(({ row }) => row), [numbered]);

  function numberOf(position: number): string {
    const { first = 0, last = 0 } = numbered[position] ?? {};
    return first === last ? formatCount(first) : `${formatCount(first)}–${formatCount(last)}`;
  }

  function badge(position: number): ReactNode {
    const { first = 0, last = 0 } = numbered[position] ?? {};
    const mayBeLast = doubt?.reason === "elsewhere" && first === last && last >= doubt.from && last <= doubt.to;
    if (mayBeLast) return <Button size="small" text={t("pickLast")} onClick={() => onPickLast(last)} />;
    if (last > confirmed && !isRestUnknown) return false;
    const isPrinted = last <= confirmed;
    return (
      <Tag minimal intent={isPrinted ? "success" : "warning"}>
        {isPrinted ? t("printed") : recordText("labelUnknown")}
      </Tag>
    );
  }
  return (
    <Preview
      labels={labels}
      rows={rows}
      focus={doubt && numbered.findIndex(({ last }) => last > doubt.from)}
      positionOf={(number) => numbered.findIndex(({ last }) => last >= number)}
      numberOf={numberOf}
      badge={badge}
    />
  );
}
