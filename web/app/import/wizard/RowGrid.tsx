import { HTMLTable, type Intent, NonIdealState, Tag } from "@blueprintjs/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import type { ImportPreview, ShownChange, ShownProblem } from "../../../common/import/api.ts";
import { withoutFlag } from "../../../common/import/problems.ts";
import type { Outcome } from "../../../common/import/reconciliation.ts";
import { rowId, sheetIndexOf } from "../../../common/import/row-ids.ts";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { Scrolling } from "../../ui/Scrolling.tsx";
import type { Shown } from "../Reconciliation.tsx";
import { OldAndNew, rowsName } from "../rows.tsx";
import { useText } from "../text.ts";
import type { OpenFile, Reading } from "./open-file.ts";

const INTENTS: Record<Outcome, Intent> = {
  created: "success",
  updated: "primary",
  unchanged: "none",
  skipped: "none",
  refused: "danger",
};

/** Every row of the file, in order, with what would become of it. */
function outcomesOf({ rowNumbers }: Reading, { rows, reconciliation }: ImportPreview): Map<number, Outcome> {
  const { sheets, sheetsLeftOut, skipped } = reconciliation;
  const isRead = sheets.map((sheet) => !sheetsLeftOut.some(({ name }) => name === sheet));
  const outcomes = new Map<number, Outcome>();
  for (const row of rowNumbers) if (isRead[sheetIndexOf(row)]) outcomes.set(row, "created");
  for (const [first, last] of skipped.ranges) {
    for (let row = first; row <= last; row++) outcomes.set(row, "skipped");
  }
  for (const outcome of ["unchanged", "updated", "refused"] as const) {
    for (const row of rows[outcome]) outcomes.set(row, outcome);
  }
  return new Map([...outcomes].sort(([a], [b]) => a - b));
}

function byRowId(problems: readonly ShownProblem[], sheets: readonly string[]): Map<number, ShownProblem[]> {
  const found = new Map<number, ShownProblem[]>();
  for (const problem of problems) {
    const id = rowId(Math.max(sheets.indexOf(problem.sheet ?? ""), 0), problem.row ?? 0);
    found.set(id, [...(found.get(id) ?? []), problem]);
  }
  return found;
}

function indexPreview({ errors, warnings, changes, reconciliation: { sheets, skippedRows } }: ImportPreview) {
  return {
    errors: byRowId(errors, sheets),
    warnings: byRowId(warnings, sheets),
    changes: new Map<number, ShownChange[]>(changes.map(({ row, values }) => [row, values])),
    skipReasons: new Map(skippedRows.map(({ row, reason }) => [row, reason])),
  };
}

interface Props {
  file: OpenFile;
  reading: Reading;
  preview: ImportPreview;
  shown: Shown;
}

/** The file's rows with what would become of each. A row grows to hold its reasons, and its old and new values. */
export function RowGrid({ file, reading, preview, shown }: Props): ReactElement {
  const t = useText();
  const [page, setPage] = useState(1);
  const outcomes = useMemo(() => outcomesOf(reading, preview), [reading, preview]);
  const { errors, warnings, changes, skipReasons } = useMemo(() => indexPreview(preview), [preview]);
  const ids = useMemo(
    () => [...outcomes.keys()].filter((row) => shown === "all" || outcomes.get(row) === shown),
    [outcomes, shown],
  );
  const { location, length } = usePaging(page);
  const wanted = ids.slice(location, location + length);
  const { data: rows = [] } = useQuery({
    queryKey: ["import rows", file.key, reading.options, wanted],
    queryFn: () => file.cells(reading.options, wanted),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const { columns: headers, mapping } = reading.outline;
  // The columns at fault, or that change, come first, where they show without scrolling.
  const marked = new Set(
    rows.flatMap(({ row }) => [...(errors.get(row) ?? []), ...(changes.get(row) ?? [])]).map(({ column }) => column),
  );
  const weight = (index: number): number => {
    if (mapping[index] === "code") return 0;
    return shown !== "all" && marked.has(headers[index] ?? "") ? 1 : 2;
  };
  const columns = [...headers.keys()]
    .filter(
      (index) => headers[index] && mapping[index] !== "stamp" && (mapping[index] !== "ignore" || shown === "skipped"),
    )
    .sort((a, b) => weight(a) - weight(b));

  function notesOf(row: number): ReactNode[] {
    if (outcomes.get(row) === "skipped") return [t(`skipped-${skipReasons.get(row) ?? "blank"}`)];
    const reasons = (errors.get(row) ?? []).map(({ message }) => <div key={message}>{withoutFlag(message)}</div>);
    const withoutColumn = (changes.get(row) ?? []).filter(({ column }) => !headers.includes(column));
    const following = withoutColumn.map((change) => (
      <div key={change.column}>
        {t("place", { place: change.column })}
        <OldAndNew {...change} />
      </div>
    ));
    return [...reasons, ...following];
  }
  const hasNotes = rows.some(({ row }) => notesOf(row).length > 0);

  function cell(row: number, index: number, text = ""): ReactElement {
    const isHere = ({ column }: { column: string | null }): boolean => column === headers[index];
    const change = changes.get(row)?.find(isHere);
    const error = errors.get(row)?.find(isHere);
    const warning = warnings.get(row)?.find(isHere);
    const mark = (error && "error") ?? (change && "change") ?? (warning && "warning");
    return (
      <td key={index} className={mark && `import-mark ${mark}`} title={warning ? withoutFlag(warning.message) : text}>
        {change ? <OldAndNew {...change} /> : text}
      </td>
    );
  }

  return (
    <div className="stack grow">
      <Scrolling className="panel grow import-scroll" key={page}>
        <HTMLTable className="import-rows" compact aria-label={t("rows")}>
          <thead>
            <tr>
              <th>{t("row")}</th>
              <th>{t("result")}</th>
              {hasNotes && <th>{t("notes")}</th>}
              {columns.map((index) => (
                <th key={index}>{headers[index]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ row, cells }) => (
              <tr key={row}>
                <th scope="row">{rowsName(preview.reconciliation.sheets, row)}</th>
                <td>
                  <Tag minimal intent={INTENTS[outcomes.get(row) ?? "created"]}>
                    {t(outcomes.get(row) ?? "created")}
                  </Tag>
                </td>
                {hasNotes && <td className="import-reason">{notesOf(row)}</td>}
                {columns.map((index) => cell(row, index, cells[index]))}
              </tr>
            ))}
          </tbody>
        </HTMLTable>
        {ids.length === 0 && <NonIdealState description={t("noSuchRows")} />}
      </Scrolling>
      <Pager page={page} total={ids.length} onPage={setPage} />
    </div>
  );
}
