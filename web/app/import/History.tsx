import { NonIdealState } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router-dom";
import { date, optional, text } from "../../common/api/fields.ts";
import { type ImportRecord, listImports } from "../../common/import/api.ts";
import type { ImportKind } from "../../common/import/options.ts";
import { formatCount, formatMoment } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { DateField } from "../ui/DateField.tsx";
import { Grid, type GridColumn } from "../ui/Grid.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { SearchField } from "../ui/SearchField.tsx";
import { isUnderWay, recordPath, StateTag } from "./parts.tsx";
import { useText } from "./text.ts";

const FILTERS = { name: optional(text(255)), importDate: optional(date), ...pageField };

export function History({ kind }: { kind: ImportKind }): ReactElement {
  const t = useText();
  const navigate = useNavigate();
  const [{ page, ...filters }, change] = useAddressFilters(FILTERS);

  const paging = usePaging(page);
  const history = useCall(
    listImports,
    { kind, ...filters, ...paging },
    {
      keep: true,
      refetchInterval: ({ state }) => state.data?.records.some((each) => isUnderWay(each.state)) === true && 1000,
    },
  );
  const records = history.data?.records ?? [];
  const count = (id: "created" | "updated" | "refused"): GridColumn<ImportRecord> => ({
    id,
    title: t(id),
    width: 80,
    numeric: true,
    cell: (record) => formatCount(record[id]),
  });
  const columns: GridColumn<ImportRecord>[] = [
    {
      id: "serial",
      title: t("serial"),
      width: 56,
      numeric: true,
      cell: (record) => paging.location + records.indexOf(record) + 1,
    },
    {
      id: "name",
      title: t("fileName"),
      width: 260,
      heads: true,
      cell: (record) => <Link to={recordPath(record)}>{record.name}</Link>,
    },
    { id: "time", title: t("time"), width: 140, cell: (record) => formatMoment(record.importTime) },
    { id: "user", title: t("user"), width: 150, cell: (record) => record.userName },
    {
      id: "status",
      title: t("status"),
      heads: true,
      width: 140,
      cell: (record) => (
        <Link to={recordPath(record)}>
          <StateTag record={record} />
        </Link>
      ),
    },
    count("created"),
    count("updated"),
    count("refused"),
  ];
  const isFiltered = Boolean(filters.name || filters.importDate);

  return (
    <>
      <div className="row">
        <h2 className="section-title grow import-history-title">{t("history")}</h2>
        <SearchField label={t("fileName")} value={filters.name} onChange={(name) => change({ name })} />
        <DateField
          aria-label={t("date")}
          placeholder={t("date")}
          value={filters.importDate}
          onChange={(importDate) => change({ importDate })}
        />
      </div>
      <Loaded query={history}>
        {(data) => (
          <>
            <Grid
              label={t("history")}
              rows={records}
              columns={columns}
              rowName={(record) => record.name}
              pageKey={page}
              onOpen={(record) => void navigate(recordPath(record))}
              empty={
                <NonIdealState
                  title={t(isFiltered ? "noMatches" : "noImports")}
                  description={isFiltered ? undefined : t(kind === "staff" ? "noStaffImportsHint" : "noImportsHint")}
                />
              }
            />
            <Pager page={page} total={data.count} onPage={(page) => change({ page })} />
          </>
        )}
      </Loaded>
    </>
  );
}
