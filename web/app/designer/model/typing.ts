// What the keyboard does to the selected element's content.
import type { CommandContext, Edit } from "./document.ts";
import { type ContentElement, hasContent, isPicture, setProperties, targetsOf } from "./properties.ts";

export const TAB = "    ";

/** The one element or cell that takes typing, if there is one. */
export function typingTarget(edit: Edit): ContentElement | undefined {
  const [target, ...others] = targetsOf(edit);
  return target && others.length === 0 && hasContent(target) && !isPicture(target) ? target : undefined;
}

/** A bound element is typed as a pattern, with its columns in brackets. One of `columns` may have brackets of its own. */
export function textOf(element: ContentElement, columns: readonly string[] = []): string {
  const { content, contentType, dataColumnName: name } = element;
  if (contentType !== "column") return content;
  if (columns.includes(name)) return `[${name}]`;
  return name === "" || name.includes("[") ? name.replaceAll("\\n", "\n") : `[${name}]`;
}

/** The part of some text that the element accepts. */
export function accepted(target: ContentElement, text: string): string {
  if (target.kind !== "barcode" || target.contentType === "column") return text;
  // An input method may give full-width digits.
  if (target.symbology === "ean13" || target.symbology === "ean8") return text.normalize("NFKC").replace(/\D/g, "");
  return text;
}

export function setText(edit: Edit, text: string, around: CommandContext): Edit {
  const target = typingTarget(edit);
  if (!target) return edit;
  if (target.contentType !== "column") return setProperties(edit, { content: accepted(target, text) }, around);
  const dataColumnName = /^\[([^[\]]+)\]$/.exec(text)?.[1] ?? text.replaceAll("\n", "\\n");
  return setProperties(edit, { dataColumnName }, around);
}
