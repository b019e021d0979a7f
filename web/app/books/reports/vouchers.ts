import type { BookList, Voucher, VoucherKind, VoucherLine } from "../../../common/books/reports.ts";
import { ofDepartment, reportPath } from "../paths.ts";
import { type Column, type Table, tableOf, withTotal } from "../table.ts";
import type { Period } from "./request.ts";
import type { Wording } from "./wording.ts";

const LISTS: Record<VoucherKind, BookList> = {
  additions: "added",
  depreciation: "charged",
  impairment: "impaired",
  disposals: "disposed",
  transfers: "moved",
};

type Entry = VoucherLine & Pick<Voucher, "month" | "date" | "number" | "kind">;

/** A row for each line, which repeats its voucher's date and number so that a spreadsheet can filter by them. */
export function voucherTable(vouchers: readonly Voucher[], period: Period, { t, words }: Wording): Table {
  const link = ({ kind, month, departmentId }: Entry): string => {
    const department = departmentId === null ? {} : ofDepartment(departmentId);
    return reportPath({ ...period, ...department, report: LISTS[kind], from: month, to: month });
  };
  const columns: Column<Entry>[] = [
    { header: words("date"), type: "date", value: (entry) => entry.date },
    { header: t("voucherNumber"), type: "number", value: (entry) => entry.number },
    { header: t("summary"), type: "text", value: (entry) => entry.summary },
    { header: t("accountCode"), type: "text", value: (entry) => entry.accountCode },
    { header: t("accountName"), type: "text", value: (entry) => entry.accountName },
    { header: t("departmentCode"), type: "text", value: (entry) => entry.departmentCode },
    {
      header: words("department"),
      type: "text",
      value: (entry) => entry.departmentName,
      departmentId: (entry) => entry.departmentId,
    },
    { header: t("debit"), type: "money", value: (entry) => entry.debit || null, link },
    { header: t("credit"), type: "money", value: (entry) => entry.credit || null, link },
  ];
  const entries = vouchers.flatMap(({ lines, ...voucher }) => lines.map((line) => ({ ...voucher, ...line })));
  return withTotal(tableOf(t("vouchers"), columns, entries), words("total"));
}
