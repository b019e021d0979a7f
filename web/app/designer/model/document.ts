// The document as the designer holds it, and what is selected in it. Nothing here is ever changed in place.
import type { Defaults, ElementLayout, LabelDocument, LabelElement, Region } from "../../../common/labels/types.ts";
import type { Language } from "../../../common/language.ts";

/** An element of the label itself. The engine ignores `id`, and it is not saved. */
export type Item = LabelElement & { readonly id: number };
export type TableItem = Extract<Item, { kind: "table" }>;
export type Design = Omit<LabelDocument, "elements"> & { readonly elements: Item[] };

export interface Selection {
  readonly ids: readonly number[];
  /** Only when one table is selected. It never cuts through a merged cell. */
  readonly cells?: Region;
}

/** What a command takes and gives, and what undo brings back. */
export interface Edit {
  readonly design: Design;
  readonly selection: Selection;
}

/** The engine's answer about an element, with the element as it was when asked. */
export interface Measure {
  readonly item: Item;
  readonly layout: ElementLayout;
}
export type Measures = ReadonlyMap<number, Measure>;

/** What commands read besides the document. */
export interface CommandContext {
  readonly measures: Measures;
  readonly defaults: Defaults;
  readonly language: Language;
  /** The columns that an element can be bound to. */
  readonly columns: readonly string[];
  /** The first content of a 2D code. */
  readonly link: string;
}

export const NO_SELECTION: Selection = { ids: [] };

export const nextId = (design: Design): number => Math.max(0, ...design.elements.map(({ id }) => id)) + 1;

/** From the back to the front. */
export const paintOrder = (design: Design): Item[] => design.elements.toSorted((a, b) => a.zIndex - b.zIndex);

export const isLocked = (design: Design, item: Item): boolean => design.lockMovement || item.lockMovement;

export function selectedItems({ design, selection }: Edit): Item[] {
  return design.elements.filter(({ id }) => selection.ids.includes(id));
}

export function movableItems(edit: Edit): Item[] {
  return selectedItems(edit).filter((item) => item.kind !== "unknown" && !isLocked(edit.design, item));
}

export function onlyItem(edit: Edit): Item | undefined {
  return edit.selection.ids.length === 1 ? selectedItems(edit)[0] : undefined;
}

export function selectedTable(edit: Edit): TableItem | undefined {
  const item = onlyItem(edit);
  return item?.kind === "table" ? item : undefined;
}

export const select = (edit: Edit, ids: readonly number[]): Edit => ({ ...edit, selection: { ids } });

export function withElements(edit: Edit, elements: Item[]): Edit {
  const before = edit.design.elements;
  const same = elements.length === before.length && elements.every((item, index) => item === before[index]);
  return same ? edit : { ...edit, design: { ...edit.design, elements } };
}

/** Equal in content. Shared parts, such as a photograph, are compared by identity first. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const left = a as Record<string, unknown>;
  const right = b as Record<string, unknown>;
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => isSame(left[key], right[key]));
}
