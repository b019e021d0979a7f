import { withEmbeddedRows } from "../../../common/labels/index.ts";
import { bytesOf, pickFile } from "../../core/files.ts";
import { showSuccess } from "../../ui/feedback.tsx";
import { setLabel } from "../model/properties.ts";
import type { Editor } from "../state/editor.ts";
import { attempt, say } from "./text.ts";

export const SPREADSHEET_ENDINGS = [".xlsx", ".xls", ".ods", ".csv", ".tsv", ".txt"];
const MAX_DATA_MB = 12;

/** Puts a sheet's rows into the document. Asks for the file unless it is given. */
export function loadSpreadsheet(editor: Editor, given?: File, sheetName?: string): Promise<void> {
  return attempt(async () => {
    const file = given ?? (await pickFile(SPREADSHEET_ENDINGS.join()));
    if (!file) return;
    const tooMuch = new Error(say("tooMuchData", { name: file.name, limit: MAX_DATA_MB }));
    if (file.size > MAX_DATA_MB << 20) throw tooMuch;
    const { readTable } = await import("../../../common/spreadsheet/index.ts");
    const expectedColumns = editor.state.scene?.drawing.summary.columns;
    const table = await readTable(await bytesOf(file), { sheet: sheetName, expectedColumns });
    const { rows, columns, sheet, sheetNames } = table;
    if (rows.length === 0) throw new Error(say("noRows", { sheet }));
    const { dataFile, dataSheet } = withEmbeddedRows(editor.edit.design, rows, columns);
    if (new Blob([dataFile]).size > MAX_DATA_MB << 20) throw tooMuch;
    editor.apply((edit) => setLabel(edit, { dataFile, dataSheet }));
    editor.set({ workbook: { file, sheet, sheetNames }, source: undefined, page: 0, drawer: "data" });
    showSuccess(say("loadedRows", { count: rows.length, header: table.headerRow }));
  });
}
