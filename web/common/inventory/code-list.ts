// A file of codes or EPCs: a bare column with no header, or a reader's export with many columns.
import { readWorkbook } from "../spreadsheet/read-workbook.ts";
import { cellText, columnLetters } from "../spreadsheet/sheet.ts";

export interface CodeColumn {
  /** Its letters and first value. */
  readonly name: string;
  readonly codes: string[];
}

const HEADER = /^\*?(资产)?(编码|编号|条码|标签)|^(epc|rfid|(asset ?)?(code|tag)|barcode)\b[^\d]*$/i;

export function codesOfText(text: string): string[] {
  return text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
}

/** The columns of every sheet, the one with most known codes first. */
export async function readCodeColumns(bytes: Uint8Array, isKnown: (text: string) => boolean): Promise<CodeColumn[]> {
  const { sheets } = await readWorkbook(bytes);
  const columns = sheets.flatMap(({ name, rows }) => {
    const width = rows.reduce((widest, row) => Math.max(widest, row?.length ?? 0), 0);
    return Array.from({ length: width }, (_, column) => {
      const values = rows.flatMap((row) => cellText(row?.[column]).trim() || []);
      const header = values.slice(0, 20).findIndex((value) => HEADER.test(value) && !isKnown(value));
      const codes = values.slice(values.slice(0, header).some(isKnown) ? 0 : header + 1);
      const place = sheets.length > 1 ? `${name}!${columnLetters(column)}` : columnLetters(column);
      return {
        name: `${place}: ${values[Math.max(header, 0)]}`,
        codes,
        score: codes.filter(isKnown).length + (header >= 0 ? 0.5 : 0),
      };
    });
  });
  return columns.filter(({ codes }) => codes.length > 0).sort((a, b) => b.score - a.score);
}
