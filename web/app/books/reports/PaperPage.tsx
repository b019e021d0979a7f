import "../../transactions/transactions.css";
import "../books.css";
import { Button } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { batchesOf } from "../../../common/batches.ts";
import { LIMITS } from "../../../common/limits.ts";
import { formatCount, formatMoment } from "../../core/format.ts";
import { useSession } from "../../core/session.ts";
import { useAddressFilters } from "../../ui/address.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { useCommonText } from "../../ui/text.ts";
import { reportPath } from "../paths.ts";
import { TableRows } from "../TableView.tsx";
import type { Table } from "../table.ts";
import { type About, aboutReport, authorText, periodText } from "./about.ts";
import { readReport } from "./load.ts";
import { REPORT_ADDRESS, type ReportRequest, requestOf } from "./request.ts";
import { useWording, type Wording } from "./wording.ts";

/** Of a wide table, beside its first. */
const COLUMNS_ON_A_SHEET = 8;
const MOST_COLUMNS_UPRIGHT = 6;

function partsOf(table: Table): Table[] {
  if (!table.isWide) return [table];
  const indexes = table.columns.map((_, at) => at).slice(1);
  return [...batchesOf(indexes, COLUMNS_ON_A_SHEET)].map((batch) => {
    const isKept = (_: unknown, at: number): boolean => at === 0 || batch.includes(at);
    const rows = table.rows.map((row) => ({ ...row, cells: row.cells.filter(isKept) }));
    return { ...table, columns: table.columns.filter(isKept), rows };
  });
}

interface Paper {
  readonly about: About[];
  readonly tables: Table[];
  readonly time: number;
}

async function readPaper(request: ReportRequest, wording: Wording, signal: AbortSignal): Promise<Paper> {
  const onProgress = (_: number, total: number): void => {
    if (total <= LIMITS.printedReportRows) return;
    throw new Error(
      wording.t("tooLongForPaper", { total: formatCount(total), limit: formatCount(LIMITS.printedReportRows) }),
    );
  };
  const reading = { wording, signal, onProgress };
  const report = await readReport(request, reading);
  const about = await aboutReport(request, report, reading);
  return { about, tables: report.tables.flatMap(partsOf), time: Date.now() };
}

export default function PaperPage(): ReactElement {
  const wording = useWording();
  const { t, words, language } = wording;
  const common = useCommonText();
  const { CompanyName } = useSession();
  const request = requestOf(useAddressFilters(REPORT_ADDRESS)[0]);
  const query = useQuery({
    queryKey: ["paper", request, language],
    queryFn: ({ signal }) => readPaper(request, wording, signal),
    gcTime: 0,
  });
  const isUpright = query.data?.tables.every(({ columns }) => columns.length <= MOST_COLUMNS_UPRIGHT);
  return (
    <>
      <div className="row slip-tools">
        <LinkButton to={reportPath(request)} text={common("back")} />
        {query.isSuccess && <Button intent="primary" icon={<Print />} text={words("print")} onClick={() => print()} />}
      </div>
      <Loaded query={query}>
        {({ about, tables, time }) => (
          <article className={isUpright ? "slip book-paper" : "slip book-paper book-landscape"}>
            <h1>{t(request.report)}</h1>
            <p>{CompanyName}</p>
            <dl className="book-about">
              {about.map(([name, value]) => (
                <div key={name + value}>
                  <dt className="muted">{name}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
            </dl>
            {tables.map((table, at) => (
              <table key={at}>
                <TableRows table={table} caption={`${table.name} · ${periodText(request, t)}`} />
              </table>
            ))}
            <div className="slip-signatures">
              <div>
                <p>{t("preparedBy")}</p>
                <small>{`${authorText(t)} · ${formatMoment(time)}`}</small>
              </div>
              <div>
                <p>{t("checkedBy")}</p>
              </div>
            </div>
          </article>
        )}
      </Loaded>
    </>
  );
}
