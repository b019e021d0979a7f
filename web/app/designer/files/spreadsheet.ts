import { readEmbeddedData, withEmbeddedRows } from "../../../common/labels/index.ts";
import type { TableOptions } from "../../../common/spreadsheet/index.ts";
import { bytesOf, pickFile } from "../../core/files.ts";
import { showSuccess } from "../../ui/feedback.tsx";
import { setLabel } from "../model/properties.ts";
import type { Editor } from "../state/editor.ts";
import { attempt, say } from "./text.ts";

export const SPREADSHEET_ENDINGS = [".xlsx", ".xls", ".csv", ".tsv", ".txt"];
const MAX_DATA_MB = 12;

/** Puts a sheet's rows into the document. Asks for the file unless it is given. `headerRow` 0 means no header. */
export function loadSpreadsheet(editor: Editor, given?: File, options: TableOptions = {}): Promise<void> {
  return attempt(async () => {
    const chosen = given ?? (await pickFile(SPREADSHEET_ENDINGS.join()));
    if (!chosen) return;
    const tooMuch = new Error(say("tooMuchData", { name: chosen.name, limit: MAX_DATA_MB }));
    if (chosen.size > MAX_DATA_MB << 20) throw tooMuch;
    const { readTable } = await import("../../../common/spreadsheet/index.ts");
    const expectedColumns = editor.state.scene?.drawing.summary.columns;
    const bytes = await bytesOf(chosen);
    const { rows, columns, rowNumbers: _, ...how } = await readTable(bytes, { ...options, expectedColumns });
    if (rows.length === 0) throw new Error(say("noRows", { sheet: how.sheet }));
    const { dataFile, dataSheet } = withEmbeddedRows(editor.edit.design, rows, columns);
    if (new Blob([dataFile]).size > MAX_DATA_MB << 20) throw tooMuch;
    // Rows that could not be read back from the template are refused now.
    if ((await readEmbeddedData({ dataFile, dataSheet })).error) throw tooMuch;
    editor.apply((edit) => setLabel(edit, { dataFile, dataSheet }));
    // A copy, since the browser refuses to read a file again once it has changed on disk.
    const file = new File([bytes as Uint8Array<ArrayBuffer>], chosen.name);
    const readings = new Map(editor.state.readings).set(dataFile, { ...how, file });
    editor.set({ readings, source: undefined, page: 0, drawer: "data" });
    showSuccess(say(how.headerRow ? "loadedRows" : "loadedBareRows", { count: rows.length, header: how.headerRow }));
  });
}
