import type { Editor } from "../state/editor.ts";
import { openFile } from "./open.ts";
import { addPicture } from "./pictures.ts";
import { loadSpreadsheet, SPREADSHEET_ENDINGS } from "./spreadsheet.ts";

/** These all go to the spreadsheet reader, which explains what to do with a kind that it cannot read. */
const SHEET_LIKE = [...SPREADSHEET_ENDINGS, ".xlsm", ".xlsb", ".et", ".ods"];

/** Files that were dropped or pasted: pictures, a spreadsheet, or else a template. */
export async function takeFiles(editor: Editor, files: readonly File[]): Promise<void> {
  if (editor.state.readOnly) return;
  for (const file of files) {
    if (file.type.startsWith("image/")) await addPicture(editor, "image", file);
    else if (SHEET_LIKE.some((ending) => file.name.toLowerCase().endsWith(ending))) await loadSpreadsheet(editor, file);
    else await openFile(editor, file);
  }
}
