// What a workbook or a printed report says of itself.

import { AssetScope } from "../../../common/api/permissions.ts";
import type { BookFilter } from "../../../common/books/reports.ts";
import { listClassifications } from "../../../common/classifications/api.ts";
import { listDepartments } from "../../../common/organization/departments.ts";
import type { OutputSheet } from "../../../common/spreadsheet/write-xlsx.ts";
import { call } from "../../core/api.ts";
import { companyCurrency } from "../../core/currency.ts";
import { formatMoment } from "../../core/format.ts";
import { session } from "../../core/session.ts";
import type { Reading, Report } from "./load.ts";
import { isOfOneMonth, isWithinMonth, type ReportRequest } from "./request.ts";
import type { Text } from "./text.ts";

export type About = readonly [name: string, value: string];

export function periodText({ report, from, to, on }: ReportRequest, t: Text): string {
  if (on) return t("dayEnd", { day: on });
  if (isOfOneMonth(report)) return t("monthEnd", { month: to });
  return from === to ? to : t("fromTo", { from, to });
}

/** For a file's name. */
export const periodMark = ({ from, to, on }: ReportRequest): string => on ?? (from === to ? to : `${from}~${to}`);

async function departmentText(
  { affiliatedDept, exactDept }: BookFilter,
  { wording, signal }: Reading,
): Promise<string> {
  const { t, words } = wording;
  if (!affiliatedDept) return words(exactDept ? "noDepartment" : "allDepartments");
  const { departments } = await call(listDepartments, {}, { signal });
  const department = departments.find(({ id }) => id === affiliatedDept)?.path ?? words("deleted");
  return t(exactDept ? "itselfOnly" : "withLower", { department });
}

async function classificationText(filter: BookFilter, { wording: { words }, signal }: Reading): Promise<string> {
  if (filter.noClassify) return words("noClassification");
  if (!filter.assetClassify) return words("allClassifications");
  const { assetClassifys } = await call(listClassifications, {}, { signal });
  return assetClassifys.find(({ id }) => id === filter.assetClassify)?.name ?? words("deleted");
}

export async function filterFacts(filter: BookFilter, reading: Reading): Promise<About[]> {
  const { words } = reading.wording;
  return [
    [words("department"), await departmentText(filter, reading)],
    [words("classification"), await classificationText(filter, reading)],
  ];
}

export function stateFacts(report: Partial<Report>, { wording: { t, words } }: Reading): About[] {
  const { isClosed, unvaluedCount: count, estimatedThrough: month } = report;
  const facts: About[] = [[t("currency"), companyCurrency()]];
  if (isClosed !== undefined) facts.push([t("state"), isClosed ? words("closed") : t("notClosed")]);
  const notes = [count && t("leftOut", { count }), month && t("estimated", { month })].filter(Boolean);
  if (notes.length > 0) facts.push([t("note"), notes.join(" ")]);
  return facts;
}

export async function aboutReport(request: ReportRequest, report: Report, reading: Reading): Promise<About[]> {
  const { t } = reading.wording;
  const depreciation: About[] = isWithinMonth(request) ? [[t("note"), t("chargeAtMonthEnd")]] : [];
  return [
    [t("period"), periodText(request, t)],
    ...depreciation,
    ...(await filterFacts(request, reading)),
    ...stateFacts(report, reading),
  ];
}

/** A sub-user's figures may be only a part of the company's. */
export function authorText(t: Text): string {
  const { userName: name = "", IsAdmin, AssetAuthorizationType } = session.get() ?? {};
  return IsAdmin || AssetAuthorizationType === AssetScope.all ? name : t("withinScope", { name });
}

/** The first sheet of every workbook. */
export function aboutSheet(facts: readonly About[], { wording: { t, words } }: Reading): OutputSheet {
  return {
    name: t("about"),
    columns: [{ header: words("item") }, { header: t("content"), width: 70 }],
    rows: [
      [t("company"), session.get()?.CompanyName],
      ...facts,
      [t("exportedBy"), authorText(t)],
      [t("exportedAt"), formatMoment(Date.now())],
    ],
  };
}
