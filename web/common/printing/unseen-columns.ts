// A template may read a column without showing it: for the number of copies, or in an element that is not printed.
import { fold } from "../fold.ts";
import type { Label, LabelElement } from "../labels/types.ts";
import type { Bindings } from "./bindings.ts";

/** The texts by which an element can name a column. One that has an id may be shown by another, printed or not. */
function namingTexts(element: LabelElement, isInPrinted: boolean): string[] {
  const isPrinted = isInPrinted && element.printing;
  if (element.kind === "table") return element.cells.flatMap((cell) => namingTexts(cell, isPrinted));
  if (!("contentType" in element) || (!isPrinted && element.contentId.trim() === "")) return [];
  return [element.dataColumnName, element.contentId].map(fold);
}

/** In doubt a column counts as seen, as all do in a template that takes values by their position. */
export function unseenColumns({ document, columnPositions }: Label, bindings: Bindings): string[] {
  if (columnPositions.length > 0) return [];
  const texts = document.elements.flatMap((element) => namingTexts(element, true));
  return Object.keys(bindings).filter((column) => !texts.some((text) => text.includes(fold(column))));
}
