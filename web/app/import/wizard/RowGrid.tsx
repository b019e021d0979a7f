import { type Intent, NonIdealState, SegmentedControl, Tag } from "@blueprintjs/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import type { ImportPreview } from "../../../common/import/api.ts";
import { Grid, type GridColumn } from "../../ui/Grid.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { useCommonText } from "../../ui/text.ts";
import { useText } from "../text.ts";
import type { OpenFile, Reading } from "./open-file.ts";

type Outcome = "created" | keyof ImportPreview["rows"];
type Row = { row: number; cells: string[] };

const INTENTS: Record<Outcome, Intent> = {
  created: "success",
  updated: "primary",
  unchanged: "none",
  refused: "danger",
};

function indexPreview({ rows, errors, warnings, changes }: ImportPreview) {
  const outcomes = new Map<number, Outcome>();
  for (const outcome of ["updated", "unchanged", "refused"] as const)
    for (const row of rows[outcome]) outcomes.set(row, outcome);
  /** Keyed by row and header. */
  const marks = new Map<string, { kind: string; message?: string }>();
  const reasons = new Map<number | null, string>();
  for (const { row, columns } of changes)
    for (const column of columns) marks.set(`${row} ${column}`, { kind: "change" });
  for (const { row, column, message } of warnings) marks.set(`${row} ${column}`, { kind: "warning", message });
  for (const { row, column, message } of errors) {
    marks.set(`${row} ${column}`, { kind: "error", message });
    reasons.set(row, `${reasons.get(row) ?? ""} ${message}`.trim());
  }
  return { outcomeOf: (row: number): Outcome => outcomes.get(row) ?? "created", marks, reasons };
}

/** The file's rows with what would become of each, and the cells at fault marked. */
export function RowGrid(props: { file: OpenFile; reading: Reading; preview: ImportPreview }): ReactElement {
  const { file, reading, preview } = props;
  const t = useText();
  const common = useCommonText();
  const [view, setView] = useState<{ shown?: Outcome | "all"; page: number }>({ page: 1 });
  const { shown = preview.refused > 0 ? "refused" : "all", page } = view;
  const { outcomeOf, marks, reasons } = useMemo(() => indexPreview(preview), [preview]);
  const numbers = useMemo(
    () => reading.rowNumbers.filter((row) => shown === "all" || outcomeOf(row) === shown),
    [reading, shown, outcomeOf],
  );
  const { location, length } = usePaging(page);
  const wanted = numbers.slice(location, location + length);
  const { data: rows } = useQuery({
    queryKey: ["import rows", file.key, reading.options, wanted],
    queryFn: () => file.cells(reading.options, wanted),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const cell = (header: string, index: number, { row, cells }: Row): ReactNode => {
    const mark = marks.get(`${row} ${header}`);
    if (!mark) return cells[index] ?? "";
    return (
      <div className={`import-mark ${mark.kind}`} title={mark.message}>
        {cells[index]}
      </div>
    );
  };
  const tag = ({ row }: Row): ReactElement => (
    <Tag minimal intent={INTENTS[outcomeOf(row)]}>
      {t(outcomeOf(row))}
    </Tag>
  );
  const { columns: headers, mapping } = reading.outline;
  const hasReasons = rows?.some(({ row }) => reasons.has(row));
  // Among refused rows, the columns at fault come first, where they show without scrolling.
  const atFault = new Set(shown === "refused" ? preview.errors.map(({ column }) => column) : []);
  const columns: GridColumn<Row>[] = [
    { id: "row", title: t("row"), width: 60, numeric: true, frozen: true, cell: ({ row }) => row },
    { id: "result", title: t("result"), width: 96, frozen: true, cell: tag },
    ...(hasReasons
      ? [{ id: "reason", title: t("reason"), width: 300, cell: ({ row }: Row) => reasons.get(row) ?? "" }]
      : []),
    ...headers
      .flatMap((title, index) =>
        mapping[index] === "ignore"
          ? []
          : [{ id: String(index), title, width: 130, cell: (row: Row) => cell(title, index, row) }],
      )
      .sort((a, b) => Number(atFault.has(b.title)) - Number(atFault.has(a.title))),
  ];
  const kinds = (["refused", "created", "updated", "unchanged"] as const).filter(
    (kind) => preview[kind] > 0 || kind === shown,
  );

  return (
    <div className="stack grow">
      {kinds.length > 1 && (
        <div>
          <SegmentedControl
            inline
            size="small"
            aria-label={t("show")}
            value={shown}
            options={[{ value: "all", label: common("all") }, ...kinds.map((value) => ({ value, label: t(value) }))]}
            onValueChange={(value) => setView({ shown: value as Outcome, page: 1 })}
          />
        </div>
      )}
      <Grid
        label={t("rows")}
        rows={rows ?? []}
        columns={columns}
        rowName={({ row }) => `${t("atRow", { row })} ${t(outcomeOf(row))} ${reasons.get(row) ?? ""}`}
        pageKey={`${shown} ${page}`}
        empty={rows && <NonIdealState description={t("noSuchRows")} />}
      />
      <Pager page={page} total={numbers.length} onPage={(page) => setView({ ...view, page })} />
    </div>
  );
}
