// Holds the open file, so that reading it again with other choices never freezes the page.
import { expose } from "comlink";
import { AppError } from "../../../common/api/errors.ts";
import type { Encoding } from "../../../common/decode-text.ts";
import { sampleCells } from "../../../common/import/layout.ts";
import type { ImportOptions } from "../../../common/import/options.ts";
import { readList } from "../../../common/import/read-list.ts";
import type { Outline } from "../../../common/import/read-register.ts";
import { rowNumberOf, sheetIndexOf } from "../../../common/import/row-ids.ts";
import { registerLayout } from "../../../common/import/sheets.ts";
import type { Message } from "../../../common/language.ts";
import { readWorkbook } from "../../../common/spreadsheet/read-workbook.ts";
import { cellText, type Workbook } from "../../../common/spreadsheet/sheet.ts";
import { leadingRows } from "../../../common/spreadsheet/table.ts";

export interface Inspection {
  outline: Outline;
  /** By column. */
  samples: string[][];
  /** The rows that could be the header. */
  headerRows: { row: number; text: string }[];
  rowNumbers: number[];
}

let bytes = new Uint8Array();
const workbooks = new Map<Encoding | undefined, Workbook>();

async function workbookIn(encoding: Encoding | undefined): Promise<Workbook> {
  const workbook = workbooks.get(encoding) ?? (await readWorkbook(bytes, encoding));
  workbooks.clear();
  workbooks.set(encoding, workbook);
  return workbook;
}

/** An error is returned, not thrown: a thrown one would reach the page in only one language. */
async function refusalOf(work: Promise<unknown>): Promise<Message | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    if (error instanceof AppError) return error.wording;
    throw error;
  }
}

const reader = {
  async load(file: Blob): Promise<void> {
    bytes = new Uint8Array(await file.arrayBuffer());
  },

  /** Why the file cannot be read, if it cannot. */
  check: (encoding?: Encoding) => refusalOf(workbookIn(encoding)),

  async inspect(options: ImportOptions): Promise<Inspection> {
    const workbook = await workbookIn(options.encoding);
    const { sheets, columns } = registerLayout(workbook, options);
    const [{ layout }] = sheets;
    const { outline, rowNumbers } = readList(workbook, options);
    const headerRows = leadingRows(layout.sheet).map((index) => ({
      row: index + 1,
      text: (layout.sheet.rows[index] ?? []).map(cellText).filter(Boolean).join(" | ").slice(0, 60),
    }));
    return {
      outline,
      rowNumbers,
      headerRows,
      samples: columns.map((_, place) => {
        const sheet = sheets.find(({ places }) => places.includes(place));
        const cells = sheet ? sampleCells(sheet.layout, sheet.places.indexOf(place), 50) : [];
        return [...new Set(cells)].slice(0, 3);
      }),
    };
  },

  /** Of rows by their ids, in the order of the register's columns. */
  async cells(options: ImportOptions, rows: number[]): Promise<{ row: number; cells: string[] }[]> {
    const { sheets } = registerLayout(await workbookIn(options.encoding), options);
    return rows.map((row) => {
      const sheet = sheets[sheetIndexOf(row)];
      const found = sheet?.layout.sheet.rows[rowNumberOf(row) - 1];
      const cells: string[] = [];
      for (const [column, place] of sheet?.places.entries() ?? []) cells[place] = cellText(found?.[column]);
      return { row, cells };
    });
  },
};

export type Reader = typeof reader;
expose(reader);
