export { SpreadsheetError } from "./errors.ts";
export { readWorkbook } from "./read-workbook.ts";
export { readTable, type Table, type TableOptions } from "./table.ts";
export { type OutputColumn, type OutputRow, type OutputSheet, writeXlsx, XLSX_TYPE, XlsxWriter } from "./write-xlsx.ts";
