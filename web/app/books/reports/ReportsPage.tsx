import "../books.css";
import { Callout, HTMLSelect, NonIdealState, SegmentedControl } from "@blueprintjs/core";
import { Cog, Print } from "@blueprintjs/icons";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Permission } from "../../../common/api/permissions.ts";
import { monthAfter, monthOf } from "../../../common/books/months.ts";
import { addDays } from "../../../common/calendar.ts";
import { useMay } from "../../core/session.ts";
import { pageField, useAddressFilters } from "../../ui/address.ts";
import { DateField } from "../../ui/DateField.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { usePhone } from "../../ui/phone.ts";
import { FilterPickers } from "../FilterPickers.tsx";
import { MonthPicker } from "../MonthPicker.tsx";
import { paperPath, type ReportName, reportPath, SETTINGS_PATH } from "../paths.ts";
import { TableView } from "../TableView.tsx";
import { AssetGrid } from "./AssetGrid.tsx";
import { Downloads } from "./Downloads.tsx";
import { readReport } from "./load.ts";
import {
  isList,
  isOfOneMonth,
  isWithinMonth,
  periodOf,
  REPORT_ADDRESS,
  type ReportRequest,
  requestOf,
} from "./request.ts";
import { StateLine } from "./StateLine.tsx";
import { useWording } from "./wording.ts";

const ADDRESS = { ...REPORT_ADDRESS, ...pageField };
/** The other lists are reached through a figure. */
const OFFERED: ReportName[] = [
  "rollForward",
  "added",
  "disposed",
  "closing",
  "allocation",
  "forecast",
  "vouchers",
  "slips",
];

function Summary({ request }: { request: ReportRequest }): ReactElement {
  const wording = useWording();
  const { t, language } = wording;
  const query = useQuery({
    // A key that starts with /api/ is read again after every write.
    queryKey: ["/api/Books", request, language],
    queryFn: ({ signal }) => readReport(request, { wording, signal }),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ tables, isEmpty, isClosed, unvaluedCount = 0, estimatedThrough }) => (
        <>
          {unvaluedCount > 0 && (
            <Callout compact intent="warning" icon={null} className="row">
              {t("leftOut", { count: unvaluedCount })}
              <LinkButton
                size="small"
                text={t("showThem")}
                to={reportPath({ ...periodOf(request), report: "unvalued" })}
              />
            </Callout>
          )}
          {estimatedThrough && (
            <Callout compact intent="primary" icon={null}>
              {t("estimated", { month: estimatedThrough })}
            </Callout>
          )}
          {isEmpty ? (
            <NonIdealState title={t("nothing")} description={request.report !== "slips" && t("nothingHint")} />
          ) : (
            <div className="panel stack">
              <StateLine isClosed={isClosed} />
              {tables.map((table) => (
                <TableView key={table.name} table={table} />
              ))}
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

function ReportChoice({
  report,
  onChoose,
}: {
  report: ReportName;
  onChoose: (next: ReportName) => void;
}): ReactElement {
  const { t } = useWording();
  const isPhone = usePhone();
  const offered = OFFERED.includes(report) ? OFFERED : [...OFFERED, report];
  const options = offered.map((value) => ({ value, label: t(value) }));
  const choose = (value: string): void => onChoose(value as ReportName);
  // As tabs, they would take three lines of a phone.
  return isPhone ? (
    <HTMLSelect
      aria-label={t("report")}
      value={report}
      options={options}
      onChange={({ target }) => choose(target.value)}
    />
  ) : (
    <SegmentedControl className="book-tabs" value={report} options={options} onValueChange={choose} />
  );
}

export default function ReportsPage(): ReactElement {
  const { t, words } = useWording();
  const may = useMay();
  const [{ page, ...address }, change] = useAddressFilters(ADDRESS);
  const request = requestOf(address);
  const { report, from, to } = request;

  function show(next: ReportName): void {
    // The charge to come looks ahead and the others look back, so no period suits both.
    const turnsAround = (next === "forecast") !== (report === "forecast");
    change({ report: next, on: undefined, ...(turnsAround && { from: undefined, to: undefined }) });
  }

  function setFirstMonth(month: string): void {
    const isPastTheEnd = month > to;
    change({ from: month, to: isPastTheEnd ? month : to });
  }

  function setLastMonth(month: string): void {
    const first = isOfOneMonth(report) ? address.from : from;
    change({ to: month, from: first && first > month ? month : first });
  }

  /** The other reports then end with that day's month. */
  function setDay(day: string): void {
    // The field is blank only on the way to another date.
    if (day === "") return;
    const month = monthOf(day);
    change({ on: day, to: month, from: address.from && address.from > month ? month : address.from });
  }

  const actions = (
    <>
      <LinkButton icon={<Print />} text={words("print")} to={paperPath(request)} />
      {may([Permission.exportData]) && <Downloads request={request} />}
      {may([Permission.keepBooks]) && <LinkButton icon={<Cog />} text={words("settings")} to={SETTINGS_PATH} />}
    </>
  );
  return (
    <Page title={t("title")} actions={actions}>
      <ReportChoice report={report} onChoose={show} />
      <div className="row">
        {!isOfOneMonth(report) && (
          <>
            <MonthPicker plain label={t("firstMonth")} value={from} onChange={setFirstMonth} />–
          </>
        )}
        {report === "closing" ? (
          <DateField
            aria-label={t("day")}
            value={request.on ?? addDays(`${monthAfter(to, 1)}-01`, -1)}
            onChange={setDay}
          />
        ) : (
          <MonthPicker plain label={t("lastMonth")} value={to} onChange={setLastMonth} />
        )}
        {report !== "slips" && <FilterPickers filter={request} onChange={change} />}
        {isWithinMonth(request) && <span className="muted">{t("chargeAtMonthEnd")}</span>}
        {report === "rollForward" && (
          <HTMLSelect
            aria-label={t("grouping")}
            value={request.by ?? "classification"}
            options={(["classification", "department"] as const).map((value) => ({ value, label: t(`by_${value}`) }))}
            onChange={({ target }) => change({ by: target.value as ReportRequest["by"] })}
          />
        )}
      </div>
      {isList(report) ? (
        <AssetGrid
          key={report}
          list={report}
          period={periodOf(request)}
          page={page}
          onPage={(page) => change({ page })}
        />
      ) : (
        <Summary request={request} />
      )}
    </Page>
  );
}
