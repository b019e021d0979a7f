import type { Editor } from "../state/editor.ts";
import { openFile } from "./open.ts";
import { addPicture } from "./pictures.ts";
import { loadSpreadsheet, SPREADSHEET_ENDINGS } from "./spreadsheet.ts";

/** A file that was dropped or pasted: a picture, a spreadsheet, or else a template. */
export function takeFile(editor: Editor, file: File): Promise<void> {
  if (file.type.startsWith("image/")) return addPicture(editor, "image", file);
  const isSpreadsheet = SPREADSHEET_ENDINGS.some((ending) => file.name.toLowerCase().endsWith(ending));
  return isSpreadsheet ? loadSpreadsheet(editor, file) : openFile(editor, file);
}
