import { HTMLSelect, NonIdealState } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router-dom";
import { z } from "zod";
import { isCounting, JOB_STATUSES, type JobSummary, listJobs, makesFile } from "../../../common/printing/api.ts";
import { formatCount, formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { pageField, useAddressFilters } from "../../ui/address.ts";
import { Grid, type GridColumn } from "../../ui/Grid.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { jobPath } from "../link.ts";
import { StatusTag } from "./JobProgress.tsx";
import { useRecordText } from "./record-text.ts";
import { useJobText } from "./text.ts";

const FILTERS = { status: z.enum(JOB_STATUSES).optional(), ...pageField };
const REFRESH_MS = 5000;
const pathOf = ({ id }: JobSummary): string => jobPath(id);

export default function JobList(): ReactElement {
  const t = useJobText();
  const recordText = useRecordText();
  const navigate = useNavigate();
  const [{ status, page }, change] = useAddressFilters(FILTERS);
  const query = useCall(listJobs, { status, ...usePaging(page) }, { keep: true, refetchInterval: REFRESH_MS });
  function printedCount(job: JobSummary): string {
    const done = formatCount(job.confirmed);
    return isCounting(job) && !makesFile(job) ? recordText("atLeast", { done }) : done;
  }
  const columns: GridColumn<JobSummary>[] = [
    {
      id: "time",
      title: t("time"),
      width: 150,
      cell: (job) => <Link to={pathOf(job)}>{formatMoment(job.createTime)}</Link>,
    },
    {
      id: "template",
      title: t("template"),
      width: 220,
      cell: ({ templateName: name, reprintOf }) => (reprintOf ? t("reprinted", { name }) : name),
    },
    {
      id: "printer",
      title: t("printer"),
      width: 150,
      cell: (job) => (job.via === "download" ? t("downloaded") : job.printerName),
    },
    { id: "total", title: t("labels"), width: 80, numeric: true, cell: (job) => formatCount(job.total) },
    { id: "confirmed", title: t("printed"), width: 110, numeric: true, cell: printedCount },
    { id: "status", title: t("status"), width: 170, cell: (job) => <StatusTag status={job.status} /> },
    { id: "user", title: t("user"), width: 170, cell: (job) => job.userName },
  ];
  const print = <LinkButton intent="primary" to="/asset/print" text={t("newJob")} />;
  const filter = (
    <HTMLSelect
      aria-label={t("status")}
      value={status ?? ""}
      options={[{ value: "", label: t("anyStatus") }, ...JOB_STATUSES.map((value) => ({ value, label: t(value) }))]}
      onChange={({ target }) => change({ status: JOB_STATUSES.find((each) => each === target.value) })}
    />
  );
  return (
    <Page
      title={t("jobs")}
      actions={
        <>
          {filter}
          {print}
        </>
      }
    >
      <Loaded query={query}>
        {({ count, jobs }) => (
          <>
            <Grid
              label={t("jobs")}
              rows={jobs}
              columns={columns}
              rowName={(job) => `${formatMoment(job.createTime)} ${job.templateName}`}
              onOpen={(job) => navigate(pathOf(job))}
              pageKey={page}
              empty={<NonIdealState title={t(status ? "noSuchJobs" : "noJobs")} action={status ? undefined : print} />}
            />
            <Pager page={page} total={count} onPage={(to) => change({ page: to })} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
