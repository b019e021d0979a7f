import type { Forecast } from "../../../common/books/reports.ts";
import { ofDepartment, reportPath } from "../paths.ts";
import { type Cell, type Column, sumOfYuan, type Table, type TableRow, tableOf } from "../table.ts";
import type { Period } from "./request.ts";
import type { Wording } from "./wording.ts";

/** The charge to come: by month, and by department and month. */
export function forecastTables(
  { months, departments, total }: Forecast,
  period: Period,
  { t, words }: Wording,
): Table[] {
  const monthColumns: Column<Forecast["months"][number]>[] = [
    { header: words("month"), type: "text", value: (row) => row.month },
    {
      header: words("charge"),
      type: "money",
      value: (row) => row.charge,
      link: ({ month }) => reportPath({ ...period, report: "charged", from: month, to: month }),
    },
    {
      header: words("closingNet"),
      type: "money",
      value: (row) => row.closingNet,
      link: ({ month }) => reportPath({ ...period, report: "closing", from: month, to: month }),
    },
  ];
  const byMonth = tableOf(t("forecast"), monthColumns, months);
  const totalRow: TableRow = {
    cells: [{ value: words("total") }, { value: total, link: reportPath({ ...period, report: "charged" }) }],
    look: "total",
  };

  const rowOfCharges = (name: Cell, charges: readonly number[], filter: Period): TableRow => ({
    cells: [
      name,
      ...months.map(({ month }, at) => ({
        value: charges[at],
        link: reportPath({ ...filter, report: "charged", from: month, to: month }),
      })),
      { value: sumOfYuan(charges), link: reportPath({ ...filter, report: "charged" }) },
    ],
  });
  const rows = departments.map(({ departmentId, departmentLabel, charges }) =>
    rowOfCharges({ value: departmentLabel || words("noDepartment"), departmentId }, charges, {
      ...period,
      ...ofDepartment(departmentId),
    }),
  );
  const sums = months.map(({ charge }) => charge);
  const headers = [...months.map(({ month }) => month), words("total")];
  const byDepartment: Table = {
    name: t("forecastByDepartment"),
    columns: [
      { header: words("department"), type: "text" },
      ...headers.map((header) => ({ header, type: "money" as const })),
    ],
    rows: [...rows, { ...rowOfCharges({ value: words("total") }, sums, period), look: "total" }],
    isWide: true,
  };
  return [{ ...byMonth, rows: [...byMonth.rows, totalRow] }, byDepartment];
}
