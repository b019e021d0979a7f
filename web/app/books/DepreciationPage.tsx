import { Button, Callout, HTMLSelect, NonIdealState, SegmentedControl } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { z } from "zod";
import { numeric, optional } from "../../common/api/fields.ts";
import { Permission } from "../../common/api/permissions.ts";
import type { Asset } from "../../common/assets/query.ts";
import {
  ASSET_LISTS,
  type AssetList,
  depreciationAssets,
  depreciationReport,
  EXPIRY_DAYS,
  type ReportFilter,
  reportFilter,
} from "../../common/books/depreciation.ts";
import { GROUPINGS, type Grouping, regroup } from "../../common/books/groups.ts";
import { monthOf } from "../../common/books/months.ts";
import { assetPath } from "../assets/paths.ts";
import { today } from "../core/clock.ts";
import { useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { Grid } from "../ui/Grid.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { amountsOf, assetColumns, groupColumns, type Layout } from "./columns.ts";
import { ExportDepreciation } from "./ExportDepreciation.tsx";
import { Figures } from "./Figures.tsx";
import { FilterPickers } from "./FilterPickers.tsx";
import { useFix } from "./FixDialog.tsx";
import { MonthPicker } from "./MonthPicker.tsx";
import { StateLine } from "./reports/StateLine.tsx";
import { useWording } from "./reports/wording.ts";
import { gridColumn } from "./TableView.tsx";
import { useText } from "./text.ts";

const VIEWS = ["summary", ...ASSET_LISTS] as const;
const HORIZONS = [30, EXPIRY_DAYS, 180, 365];
const FILTERS = {
  ...reportFilter.shape,
  ...pageField,
  view: optional(z.enum(VIEWS)),
  by: optional(z.enum(GROUPINGS)),
  days: optional(numeric(z.literal(HORIZONS))),
};

export default function DepreciationPage(): ReactElement {
  const t = useText();
  const wording = useWording();
  const may = useMay();
  const [{ view = "summary", by = "both", days = EXPIRY_DAYS, page, ...given }, change] = useAddressFilters(FILTERS);
  const filter = { ...given, month: given.month ?? monthOf(today()) };
  const report = useCall(depreciationReport, filter, { keep: true });
  const unvalued = report.data?.unvaluedCount ?? 0;
  const total = report.data?.total.assetCount && !report.isPlaceholderData ? report.data.total : undefined;
  const layout = { t, wording, amounts: amountsOf(report.data?.total.impairment) };
  return (
    <Page
      title={t("title")}
      actions={may([Permission.exportData]) && <ExportDepreciation filter={{ ...filter, days }} />}
    >
      <div className="row">
        <MonthPicker value={filter.month} onChange={(month) => change({ month })} />
        <FilterPickers filter={filter} onChange={change} />
        {report.data?.isClosed && <StateLine isClosed />}
      </div>
      <div className="panel stack" aria-busy={report.isPlaceholderData}>
        <Figures of={layout.amounts.map((amount) => [t(amount), total?.[amount]])} />
        {unvalued > 0 && (
          <Callout compact intent="warning" icon={null} className="row">
            {wording.t("leftOut", { count: unvalued })}
            {view !== "unvalued" && (
              <Button size="small" text={wording.t("showThem")} onClick={() => change({ view: "unvalued" })} />
            )}
          </Callout>
        )}
      </div>
      <div className="row">
        <SegmentedControl
          value={view}
          options={VIEWS.map((value) => ({ value, label: t(value) }))}
          onValueChange={(value) => change({ view: value as typeof view })}
        />
        {view === "summary" && (
          <HTMLSelect
            aria-label={wording.t("grouping")}
            value={by}
            options={GROUPINGS.map((value) => ({ value, label: t(`by_${value}`) }))}
            onChange={({ target }) => change({ by: target.value as Grouping })}
          />
        )}
        {view === "expiring" && (
          <HTMLSelect
            aria-label={t("horizon")}
            value={days}
            options={HORIZONS.map((days) => ({ value: days, label: t("withinDays", { days }) }))}
            onChange={({ target }) => change({ days: Number(target.value) })}
          />
        )}
      </div>
      {view === "summary" ? (
        <Loaded query={report}>
          {({ groups }) => (
            <Grid
              key={by}
              label={t("summary")}
              rows={regroup(groups, by)}
              columns={groupColumns(layout, by, filter).map(gridColumn)}
              rowName={({ deptPath, ClassifyName }) => `${deptPath} ${ClassifyName}`}
              empty={<NonIdealState title={t("empty_valued")} description={t("emptyHint")} />}
            />
          )}
        </Loaded>
      ) : (
        <Assets
          key={view}
          layout={layout}
          list={view}
          filter={{ ...filter, days }}
          page={page}
          onPage={(page) => change({ page })}
        />
      )}
    </Page>
  );
}

interface AssetsProps {
  layout: Layout;
  list: AssetList;
  filter: ReportFilter & { days: number };
  page?: number;
  onPage: (page: number) => void;
}

function Assets({ layout, list, filter, page, onPage }: AssetsProps): ReactElement {
  const t = useText();
  const navigate = useNavigate();
  const query = useCall(depreciationAssets, { ...filter, list, ...usePaging(page) }, { keep: true });
  const columns = assetColumns(layout, list).map((column, at) => ({
    ...gridColumn(column, at),
    frozen: at === 0,
  }));
  const fix = useFix();
  if (list === "unvalued") {
    const cell = ({ id, assetCoding }: Asset): ReactNode => fix.button({ assetId: id, code: assetCoding });
    columns.splice(3, 0, { id: "fix", title: "", width: 70, frozen: false, cell });
  }
  return (
    <Loaded query={query}>
      {({ assets, count }) => (
        <>
          <Grid
            label={t(list)}
            rows={assets}
            columns={columns}
            rowName={({ assetCoding }) => assetCoding}
            onOpen={({ id }) => navigate(assetPath(id))}
            pageKey={page}
            empty={<NonIdealState title={t(`empty_${list}`)} description={list === "valued" && t("emptyHint")} />}
          />
          <Pager page={page} total={count} onPage={onPage} />
          {fix.dialog}
        </>
      )}
    </Loaded>
  );
}
